"""The box's screen, keys, buzzer and light, the same on a Pi and in the simulation."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING

from PIL import Image

from companion.devices.board import BoardProfile
from companion.devices.display.driver import Driver, Look
from companion.devices.display.links import ControlPins, link_to
from companion.devices.display.pages import BLANK, to_pages, upside_down
from companion.devices.display.screen import Screen
from companion.devices.signals import Signals
from companion.devices.wires import Wires
from companion.engine.errors import CompanionError
from companion.panel.ports import Clock, Glow, Preferences
from companion.presenting.keys import Key
from companion.presenting.sounds import Tone

if TYPE_CHECKING:
    from companion.devices.keypad import Listener

CONTRASTS = {1: 16, 2: 56, 3: 112, 4: 180, 5: 255}  # by brightness
_DIMMING = 8


class BoxHardware:
    """A panel's PanelHardware. The screen works at once; the other pins do after `connect`.

    `on_sent` is called on the loop each time that the display was written to.
    """

    def __init__(
        self, board: BoardProfile, wires: Wires, clock: Clock, preferences: Preferences
    ) -> None:
        self.board = board
        self.on_sent: Callable[[], None] = lambda: None
        self._wires, self._clock = wires, clock
        self._preferences = preferences
        self._picture: bytes | None = None
        self._glow: Glow = "bright"
        self._parts = ExitStack()
        with _claiming_pins():
            pins = self._parts.enter_context(closing(ControlPins(board.display, wires)))
        driver = Driver(board.display.controller, link_to(board.display, wires, pins), clock.time)
        self._screen = self._parts.enter_context(closing(Screen(driver, lambda: self.on_sent())))
        self._signals = self._parts.enter_context(closing(Signals(clock)))

    def connect(self, listener: "Listener") -> None:
        """Take the pins of the keys, buzzer and light. gpiozero is slow to import."""
        from companion.devices.keypad import Keypad

        with _claiming_pins():
            factory = self._wires.pins()
            keypad = Keypad(self.board, factory, self._clock, listener, self.key_at, self._name_of)
            self._parts.enter_context(closing(keypad))
            self._signals.connect(self.board, factory)

    def close(self) -> None:
        """Clear the screen and free the pins."""
        self._parts.close()

    def apply(self, preferences: Preferences) -> None:
        self._preferences = preferences
        if not preferences.sound:
            self._signals.play(())
        self._update_screen()

    def key_at(self, pin: int) -> Key:
        return self.board.keys_by_pin(self._preferences.rotation)[pin]

    async def sent(self) -> None:
        """Wait until the latest frame is on the display, or has failed to get there."""
        await self._screen.sent()

    def key_names(self, language: str) -> Mapping[Key, str]:
        return self.board.key_names(language)

    def show(self, frame: Image.Image) -> None:
        self._picture = to_pages(frame)
        self._update_screen()

    def glow(self, glow: Glow) -> None:
        self._glow = glow
        self._update_screen()

    def play(self, tones: Sequence[Tone]) -> None:
        self._signals.play(tones if self._preferences.sound else ())

    def light(self, lit: bool) -> None:
        self._signals.light(lit)

    def _name_of(self, key: Key) -> str:
        return self.key_names(self._preferences.language)[key]

    def _update_screen(self) -> None:
        if self._picture is None:
            return
        turned = self.board.display.upside_down != bool(self._preferences.rotation)
        picture = upside_down(self._picture) if turned else self._picture
        contrast = CONTRASTS[self._preferences.brightness]
        looks = {"bright": Look(picture, contrast), "dim": Look(picture, contrast // _DIMMING)}
        self._screen.show(looks.get(self._glow, Look(BLANK, 0)))


@contextmanager
def _claiming_pins() -> Iterator[None]:
    try:
        yield
    except CompanionError:
        raise
    except Exception as error:  # each GPIO library has errors of its own
        raise CompanionError("box.pins_failed", cause=str(error)) from error
