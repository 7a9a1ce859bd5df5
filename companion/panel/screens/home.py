"""The game's own screen: whose turn it is, the die, and what blue will do."""

from collections.abc import Iterator, Sequence

from companion.engine.dice import Roll
from companion.engine.events import Event
from companion.engine.messages import Message
from companion.engine.view import Player
from companion.panel.context import Action, Context
from companion.panel.drawing.board import MAP_LEFT, Preview, draw_board
from companion.panel.drawing.canvas import PAGE, PAGES, Canvas
from companion.panel.drawing.dice import LARGE_DIE, die, tumbling
from companion.panel.drawing.fonts import SMALL
from companion.panel.drawing.hints import (
    LAST_PAGE,
    Hint,
    draw_all,
    draw_line,
    key_cap,
    share_a_line,
)
from companion.panel.drawing.scoreboard import Scoreboard
from companion.panel.drawing.sprites import ICON_HEIGHT, icon
from companion.panel.drawing.strip import draw_strip, strip_pages
from companion.panel.drawing.text import fit, short_names, shorten
from companion.panel.ports import WIDTH
from companion.panel.screens.prompt import prompt_items
from companion.panel.widgets.listing import draw_large
from companion.panel.widgets.ring import Item, Ring
from companion.presenting import news
from companion.presenting.keys import Key
from companion.presenting.moves import decisive

_FIRST_NOTE = 3
_DIE_PAGES = 4
_MAP_PAGES = 5
_NAME_ROOM = 30


class Home(Ring):
    """The play screen: words on the left, and the die or the board on the right.

    One is built for each state, with the last command's `events`. If the one `before` it had
    the cursor on a counter, it stays there for the next press.
    """

    guarded = True

    def __init__(
        self, ui: Context, events: Sequence[Event] = (), before: "Home | None" = None
    ) -> None:
        super().__init__(ui)
        self._events = events
        self._items, self._gap = prompt_items(ui)
        self.gap = self._gap or 0
        self._rest = self.cursor = 0 if self._gap is None else None
        self._moment = (ui.view.number, ui.game.serial, ui.game.prompt, ui.game.actor)
        self._last_picture: list[int] = before._last_picture if before else [0] * WIDTH
        if before and before._moment == self._moment:
            item = before.current(before.items())
            self.cursor = before.cursor if item and item.red else self.cursor

    def items(self) -> list[Item]:
        return self._items

    def unsaid(self) -> list[Message]:
        """What must not be missed, if this picture has no room for it."""
        canvas = Canvas()
        if urgent := news.urgent(self._events):
            self._draw_still(canvas)
        shown = "".join(canvas.texts).replace(" ", "")
        return [text for text in urgent if self.ui.say(text).replace(" ", "") not in shown]

    def shown_again(self) -> None:
        """The same two keys must always do the same, so the cursor doesn't stay where it was."""
        self.cursor = self._rest

    def action(self, key: Key) -> Action | None:
        if key == "red":
            red = self._red()
            return red[1] if red else None
        return super().action(key)

    def draw(self, canvas: Canvas) -> None:
        frame, roll = self.ui.animation.frame, self.ui.game.roll
        if frame is None or roll is None:
            self._draw_still(canvas)
            self._last_picture = canvas.columns
            return
        # Only the die moves: nothing gives its face away, and little goes down the wire.
        canvas.columns = list(self._last_picture)
        canvas.clear(WIDTH - LARGE_DIE - 2, 0, LARGE_DIE + 2, _DIE_PAGES * PAGE)
        _draw_die(canvas, roll, tumbling(roll.face, frame))

    def _draw_still(self, canvas: Canvas) -> None:
        ui, game = self.ui, self.ui.game
        moved = self.cursor is not None and self.cursor != self._rest
        item = self.current(self._items)
        hints = self._hints(item, moved)
        if game.scene.scoreboard_first and not (moved or news.urgent(self._events)):
            board = Scoreboard(game, ui.wording.names, ui.wording)
            if 2 + board.pages <= PAGES:
                self._draw_between_turns(canvas, board, hints)
                return
        floor = draw_all(canvas, hints)
        end, picture_pages = self._draw_picture(canvas, item, floor)
        self._draw_headings(canvas, item if moved else None, end)
        widths = [end if page < picture_pages else WIDTH for page in range(_FIRST_NOTE, floor)]
        self._draw_below(canvas, item, moved, widths, max(picture_pages, _FIRST_NOTE))

    def _red(self) -> tuple[Message, Action] | None:
        if (item := self.current(self._items)) and item.red:
            return item.red
        shortcuts = (item for item in self._items if item.choice and item.choice.red)
        return next(((item.label, item.action) for item in shortcuts if item.action), None)

    def _hints(self, item: Item | None, moved: bool) -> list[Hint]:
        ui, red = self.ui, self._red()
        if item is None and (not self._items or news.is_waiting(ui.game)):
            return [Hint("", ui.say("panel.waiting"))]
        if item is None:
            return [ui.moving_hint(), *ui.hints(red=red and red[0])]
        if red and red[0] == item.label and not moved:
            red = None
        hints = ui.hints(blue=item.does if moved else item.label, red=red and red[0])
        if len(hints) == 1 and len(self._items) > 1 and self._gap is None:
            more = hints + ui.hints(next="panel.more")
            return more if share_a_line(more) else hints
        return hints

    def _draw_between_turns(self, canvas: Canvas, board: Scoreboard, hints: list[Hint]) -> None:
        end = WIDTH
        if 2 + board.pages <= LAST_PAGE:
            draw_line(canvas, hints)
            spare = 2 + board.pages < LAST_PAGE
            if spare and self.ui.view.warnings:
                self._draw_warning(canvas, LAST_PAGE - 1, WIDTH)
            elif spare and (supply := self.ui.game.scene.supply):
                canvas.centred(self.ui.say(supply), LAST_PAGE - 1)
        else:
            # With every line taken, the hint stands beside the name.
            key, does = hints[0]
            end = WIDTH - min(max(SMALL.width(key) + 2, SMALL.width(does)), WIDTH // 2)
            key_cap(canvas, key, end, 0)
            canvas.text(does, end, 1)
        self._draw_name_large(canvas, 0, end - 3)
        board.draw(canvas, 2)
        if self.ui.view.warnings:
            canvas.sprite(icon("warning"), 0, 2 * PAGE)

    def _draw_picture(self, canvas: Canvas, item: Item | None, floor: int) -> tuple[int, int]:
        """The board or the die. Returns where the words beside it must end, and its height."""
        game = self.ui.game
        board, roll = game.scene.board, game.roll
        just_rolled = self.cursor == self._rest and any(
            e.roll == roll for e in self._events if e.roll
        )
        if board and not just_rolled:
            pages = min(_MAP_PAGES, floor)
            draw_board(canvas, board, item.preview if item else Preview(), game.actor, pages)
            return MAP_LEFT - 2, pages
        if roll is None:
            return WIDTH, 0
        _draw_die(canvas, roll, roll.face)
        return WIDTH - LARGE_DIE - 2, _DIE_PAGES

    def _draw_headings(self, canvas: Canvas, item: Item | None, end: int) -> None:
        ui, game = self.ui, self.ui.game
        player = game.player(game.actor)
        if game.roll is None and item is None and len(game.awaited) < 2:
            headline = ui.say(game.scene.headline)
            room = self._draw_counters(canvas, player, end, SMALL.width(headline))
            canvas.text(headline, 0, 0, room)
            self._draw_name_large(canvas, 1, end)
            return
        x = canvas.sprite(icon("flag" if player.standing.near_win else None), 0, 0)
        longest = max(map(SMALL.width, ui.wording.names))
        room = self._draw_counters(canvas, player, end, x + min(longest, _NAME_ROOM))
        canvas.text(short_names(ui.wording.names, room - x)[player.seat - 1], x, 0, room)
        if item:
            label = " ".join(ui.say(text) for text in (item.label, item.value) if text)
            draw_large(canvas, label, item.icon, 0, 1, end)
        else:
            canvas.fact(ui.say(game.scene.headline), 0, 1, end)

    def _draw_name_large(self, canvas: Canvas, page: int, end: int) -> None:
        player = self.ui.game.player(self.ui.game.actor)
        name = short_names(self.ui.wording.names, end)[player.seat - 1]
        draw_large(canvas, name, "flag" if player.standing.near_win else "pawn", 0, page, end)

    def _draw_counters(self, canvas: Canvas, player: Player, end: int, keep: int) -> int:
        """On the top line, leaving `keep` pixels on its left. Returns the room that is left."""
        counters = [counter for counter in self.ui.game.counters if counter.main]
        if not all(0 < len(icon(counter.icon)) <= ICON_HEIGHT for counter in counters):
            return end
        cells = [(icon(c.icon), str(player.counts[c.field])) for c in counters]
        while (width := sum(len(i) + SMALL.width(n) + 4 for i, n in cells)) > max(end - keep, 0):
            cells.pop()
        x = end - width + 3
        for picture, count in cells:
            x = canvas.text(count, canvas.sprite(picture, x, 0) - 1, 0) + 1
        return end - width

    def _draw_below(
        self, canvas: Canvas, item: Item | None, moved: bool, widths: list[int], highest: int
    ) -> None:
        """The notes, and the strip of icons, which gives way to them until the cursor moves."""
        notes = [self.ui.say(note) for note in self._notes(item, moved)]
        page = _FIRST_NOTE
        if self.ui.view.warnings and widths:
            self._draw_warning(canvas, page, widths[0])
            page, widths = page + 1, widths[1:]
        icons = [other.icon for other in self._items]
        beside = widths[: max(len(widths) - strip_pages(icons), 0)]
        has_room = page + len(beside) >= highest and len(widths) >= strip_pages(icons)
        wanted = moved or self._gap is not None or fit(notes, beside) == fit(notes, widths)
        if len(icons) > (self._gap is None) and has_room and wanted:
            widths = beside
            draw_strip(canvas, icons, self.cursor, self._gap, page + len(beside))
        for offset, line in enumerate(fit(notes, widths)):
            canvas.text(line, 0, page + offset, widths[offset])

    def _notes(self, item: Item | None, moved: bool) -> list[Message]:
        if moved and item and item.help:
            return [item.help]
        roll = self.ui.game.roll
        total = roll.sum() if roll else None
        urgent = news.urgent(self._events)
        notes = [*urgent, *filter(None, [total]), *self._advice(item)]
        notes += news.notes(self.ui.game, self._events)
        # These are under the menu key, so the screen says that they are there.
        labels = tuple(choice.label for choice in decisive(self.ui.game) if choice.icon == "flag")
        where = Message("panel.advice", key=self.ui.keys["menu"], advice=labels)
        return [*notes[:-1], where, *notes[-1:]] if labels else notes

    def _advice(self, item: Item | None) -> Iterator[Message]:
        """On what blue and red would do."""
        for other in self._items:
            if other.choice and (hint := other.choice.advice):
                key: Key = "blue" if other is item else "red"
                if key in self.ui.keys and (other is item or other.choice.red):
                    yield Message("panel.advice", key=self.ui.keys[key], advice=hint)

    def _draw_warning(self, canvas: Canvas, page: int, end: int) -> None:
        x = canvas.sprite(icon("warning"), 0, page * PAGE)
        canvas.text(shorten(self.ui.say(self.ui.view.warnings[0]), end - x), x, page, end)


def _draw_die(canvas: Canvas, roll: Roll, face: int) -> None:
    canvas.sprite(die(face, hollow=roll.die == "red"), WIDTH - LARGE_DIE, 0)
