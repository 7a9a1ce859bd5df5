"""Sending a command, and what follows a refusal."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeAlias

from companion.engine.dice import FACES
from companion.engine.errors import Refusal, Stale, Unsaved
from companion.engine.messages import Message
from companion.engine.options import Option
from companion.panel.context import Context
from companion.panel.drawing.canvas import PAGE, Canvas
from companion.panel.drawing.dice import LARGE_DIE, die
from companion.panel.drawing.hints import draw_line
from companion.panel.drawing.strip import draw_strip
from companion.panel.ports import WIDTH
from companion.panel.timing import AFTER_ANOTHER_SURFACE
from companion.panel.widgets.menu import draw_title
from companion.panel.widgets.notice import Notice
from companion.panel.widgets.ring import Item, Ring
from companion.presenting import sounds
from companion.table.records import Caller

Retry: TypeAlias = Callable[[], Awaitable[object]]


async def send(ui: Context, command: str, seat: int | None = None) -> bool:
    """Do it and go back to the game, or say why not. A secret's owner sends it as `seat`."""
    answer = await ui.table.send(command, Caller(seat or ui.seat, ui.via), ui.view.rev)
    if answer.refusal is None:
        ui.go_home()
    elif not isinstance(answer.refusal, Stale):
        show_refusal(ui, answer.refusal, partial(send, ui, command, seat), command)
    return answer.refusal is None


async def choose(ui: Context, option: Option, seat: int | None = None) -> None:
    if option.faces and ui.game.rules.dice == "real":
        ui.open(FacePicker(ui, option, seat))
    else:
        await send(ui, option.command, seat)


def show_refusal(ui: Context, refusal: Refusal, retry: Retry, command: str = "") -> None:
    offer = None
    if command and ui.seat is None and refusal.may_overrule:
        offer = Item(Message("panel.anyway"), partial(send, ui, f"anyway {command}"))
    elif ui.seat is None and isinstance(refusal, Unsaved):
        offer = Item(Message("panel.play_unsaved"), partial(_play_on_unsaved, ui, retry))
    title = "panel.not_saved" if isinstance(refusal, Unsaved) else "panel.refused"
    ui.open(Notice(ui, Message(title), refusal.message, offer))
    ui.sound(sounds.REFUSED)
    if offer:
        # A double press must not take the offer unread.
        ui.guard.hold(AFTER_ANOTHER_SURFACE)


async def _play_on_unsaved(ui: Context, retry: Retry) -> None:
    if await send(ui, "unsaved"):
        await retry()


class FacePicker(Ring):
    """Asks what each real die shows. The box rolls those that it isn't told."""

    guarded = True

    def __init__(
        self, ui: Context, option: Option, seat: int | None, faces: tuple[int, ...] = ()
    ) -> None:
        super().__init__(ui)
        self._option = option
        self._seat = seat
        self._faces = faces
        self._rev = ui.view.rev
        # From the middle no face is more than three presses away, and a double press enters none.
        self.cursor, self.gap = None, len(FACES) // 2

    def items(self) -> list[Item]:
        faces = [Item(Message.written(str(face)), partial(self._tell, face)) for face in FACES]
        return [*faces, Item(Message("panel.face.box"), partial(self._send, self._faces))]

    def outdated(self) -> bool:
        return self.ui.view.rev != self._rev

    def draw(self, canvas: Canvas) -> None:
        ui, item = self.ui, self.current(self.items())
        draw_title(canvas, ui.say(self._option.label), len(self._faces), self._option.faces)
        face = 0 if self.cursor is None else self.cursor + 1
        canvas.sprite(die(face, hollow=self._option.red), WIDTH - LARGE_DIE, PAGE + 2)
        canvas.fact(ui.say(item.label if item else "panel.face.which"), 0, 2, WIDTH - LARGE_DIE - 2)
        draw_strip(canvas, [*(f"face-{face}" for face in FACES), "bot"], self.cursor, self.gap, 6)
        hints = ui.hints(blue="panel.ok", back="panel.back") if item else [ui.moving_hint()]
        draw_line(canvas, hints)

    async def _tell(self, face: int) -> None:
        faces = (*self._faces, face)
        if len(faces) < self._option.faces:
            self.ui.open(FacePicker(self.ui, self._option, self._seat, faces))
        else:
            await self._send(faces)

    async def _send(self, faces: tuple[int, ...]) -> None:
        await send(self.ui, " ".join([self._option.command, *map(str, faces)]), self._seat)
