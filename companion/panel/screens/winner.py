"""The end of a game."""

from functools import partial
from random import Random

from companion.engine.messages import Message
from companion.panel.context import Context
from companion.panel.drawing.canvas import PAGE, Canvas
from companion.panel.drawing.fonts import LARGE, TALL
from companion.panel.drawing.hints import LAST_PAGE, draw_line
from companion.panel.drawing.sprites import doubled, icon
from companion.panel.drawing.text import short_names, shorten
from companion.panel.ports import WIDTH
from companion.panel.screens.setup import open_games
from companion.panel.screens.walk import item_for
from companion.panel.widgets.notice import Notice
from companion.panel.widgets.ring import Item, Ring
from companion.presenting.moves import moves

_SUMMARY_PAGE = 4


class Winner(Ring):
    """The name between trophies. Confetti falls, and leaves the summary in its place."""

    guarded = True

    def __init__(self, ui: Context) -> None:
        super().__init__(ui)
        self._summary: tuple[Message, ...] = ()
        ui.in_background(self._read_summary())

    def items(self) -> list[Item]:
        ui = self.ui
        lines = Message.written("\n".join(map(ui.say, self._summary)))
        label = Message("panel.summary")
        summary = Item(label, lambda: ui.open(Notice(ui, label, lines, icon="trophy")))
        if ui.seat is not None:
            return [summary]
        return [
            summary,
            *(item_for(ui, choice) for choice in moves(ui.game).choices),
            Item(Message("panel.new_game"), partial(open_games, ui)),
        ]

    def draw(self, canvas: Canvas) -> None:
        ui, game, trophy = self.ui, self.ui.game, doubled(icon("trophy"))
        canvas.centred(ui.say(game.scene.headline), 0)
        room = WIDTH - 2 * (len(trophy) + 3)
        name = short_names(ui.wording.names, room)[(game.winner or 1) - 1]
        canvas.centred(name, 1, LARGE if LARGE.width(name) <= room else TALL)
        for x in (0, WIDTH - len(trophy)):
            canvas.sprite(trophy, x, PAGE)
        wins = (event.text.params.get("how") for event in ui.view.log if event.kind == "win")
        if isinstance(how := next(wins, None), Message):
            canvas.centred(shorten(ui.say(how), WIDTH), 3)
        if ui.animation.frame is not None:
            _draw_confetti(canvas, ui.animation.frame)
        else:
            for page, line in zip(range(_SUMMARY_PAGE, LAST_PAGE), self._summary, strict=False):
                canvas.centred(shorten(ui.say(line), WIDTH), page)
        items = self.items()
        item = self.current(items)
        more = items[((self.cursor or 0) + 1) % len(items)].label if len(items) > 1 else None
        draw_line(canvas, ui.hints(blue=item.label if item else None, next=more))

    async def _read_summary(self) -> None:
        from companion.reports.history import summary  # only a finished game pays for this import

        if number := self.ui.view.number:
            self._summary = await self.ui.table.read(lambda archive: summary(archive, number))


def _draw_confetti(canvas: Canvas, frame: int) -> None:
    scatter, height = Random(0), (LAST_PAGE - _SUMMARY_PAGE) * PAGE - 3
    for x in range(2, WIDTH, 7):
        y = (scatter.randrange(height) + frame * scatter.randint(2, 4)) % height
        canvas.fill(x, _SUMMARY_PAGE * PAGE + y, 2, 2)
