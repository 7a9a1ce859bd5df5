"""Things to choose from, under a cursor that wraps round."""

from abc import abstractmethod
from functools import partial

from msgspec import Struct

from companion.engine.messages import Message
from companion.engine.options import Option
from companion.panel.context import Action, Screen
from companion.panel.drawing.board import Preview
from companion.presenting import sounds
from companion.presenting.keys import Key

CHOOSE = Message("panel.choose")


class Item(Struct, frozen=True):
    """`does` is the hint for the key that picks it, and `options` are those that it leads to."""

    label: Message
    action: Action | None
    icon: str | None = None
    help: Message | None = None
    value: Message | None = None
    does: Message = CHOOSE
    options: tuple[Option, ...] = ()
    preview: Preview | None = None
    # What the red key does while the cursor is here, and its hint.
    red: tuple[Message, Action] | None = None


class Ring(Screen):
    """With no `cursor`, next and prev go to the items on either side of `gap`."""

    cursor: int | None = 0
    gap = 0
    pick_key: Key = "blue"

    @abstractmethod
    def items(self) -> list[Item]: ...

    def current(self, items: list[Item]) -> Item | None:
        """The list may have shrunk since the cursor was put there."""
        if self.cursor is None or not items:
            return None
        self.cursor = min(self.cursor, len(items) - 1)
        return items[self.cursor]

    def action(self, key: Key) -> Action | None:
        if key in ("prev", "next"):
            return partial(self.move, 1 if key == "next" else -1)
        if key == self.pick_key:
            item = self.current(self.items())
            return item.action if item and item.action else self._nothing_there
        return None

    def move(self, step: int) -> None:
        if count := len(self.items()):
            self.cursor = (
                self.gap - (step < 0) if self.cursor is None else self.cursor + step
            ) % count

    def _nothing_there(self) -> None:
        self.ui.sound(sounds.REFUSED)
