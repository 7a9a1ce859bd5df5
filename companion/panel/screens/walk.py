"""Choosing one of many options, argument by argument: take, then Ben, then red."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from companion.engine.messages import Message
from companion.engine.options import Option, Point
from companion.panel.branches import Branch
from companion.panel.context import Action, Context
from companion.panel.drawing.board import MAP_LEFT, Preview, draw_board
from companion.panel.drawing.canvas import Canvas
from companion.panel.drawing.fonts import SMALL
from companion.panel.drawing.hints import LAST_PAGE
from companion.panel.drawing.text import shorten, wrap
from companion.panel.ports import WIDTH
from companion.panel.screens.sending import choose
from companion.panel.widgets.menu import Menu
from companion.panel.widgets.ring import Item
from companion.presenting.keys import Key

Pick: TypeAlias = Callable[[Option], Awaitable[object] | None]

# A longer list is shown in groups, after a few likely and recent entries.
LONG_LIST = 9
_MANY_SQUARES = 14
_IN_FRONT = 2
_RECENT = 1
_THEN = " ▸ "


class Level(NamedTuple):
    title: Message
    items: list[Item]
    cursor: int = 0


class Walk(Menu):
    """Back goes up one level. Without a `pick` of its own, it sends the option that is chosen."""

    guarded = True

    def __init__(self, ui: Context, pick: Pick | None = None) -> None:
        super().__init__(ui, Message.written(""), lambda: self._levels[-1].items)
        self._levels: list[Level] = []
        self._pick = pick

    def enter(self, level: Level) -> None:
        if self._levels:
            self._levels[-1] = self._levels[-1]._replace(cursor=self.cursor or 0)
        self._levels.append(level)
        self.title, self.cursor = level.title, level.cursor

    def follow(self, branch: Branch) -> Awaitable[object] | None:
        """Go down to the branch's next real choice, or pick the one option that it has."""
        if option := branch.only:
            return (self._pick or self._send)(option)
        branch = branch.past_single_choices()
        self.offer(branch, self._trail(branch))
        return None

    def offer(self, branch: Branch, title: Message) -> None:
        """List the branch's forks, even if it has only one."""
        self.enter(self._level(title, branch))

    def item(self, branch: Branch) -> Item:
        return item_for(branch, partial(self.follow, branch))

    def action(self, key: Key) -> Action | None:
        return self._go_up if key == "back" and len(self._levels) > 1 else super().action(key)

    def outdated(self) -> bool:
        if self._pick:
            return False
        legal = {option.command for option in self.ui.game.options}
        return any(o.command not in legal for item in self._levels[0].items for o in item.options)

    def draw(self, canvas: Canvas) -> None:
        items, game = self.items(), self.ui.game
        item = self.current(items)
        if not (item and item.preview and game.scene.board):
            super().draw(canvas)
            return
        draw_board(canvas, game.scene.board, item.preview, game.actor, LAST_PAGE)
        end = MAP_LEFT - 2
        canvas.text(shorten(self.ui.say(self.title).split(_THEN)[-1], end), 0, 0, end)
        canvas.fact(self.ui.say(item.label), 0, 1, end)
        lines = wrap(self.ui.say(item.help), end) if item.help else ()
        if len(lines) <= LAST_PAGE - 4:
            canvas.paragraph("\n".join(lines), 0, 3, LAST_PAGE - 4, end)
        canvas.text(f"◂ {(self.cursor or 0) + 1}/{len(items)} ▸", 0, LAST_PAGE - 1)
        self.draw_hints(canvas, item)

    async def _send(self, option: Option) -> None:
        ui = self.ui
        for step in option.path:
            if step.group:
                ui.recent[:] = list(dict.fromkeys([step.value, *ui.recent]))[:LONG_LIST]
        await choose(ui, option)

    def _go_up(self) -> None:
        self._levels.pop()
        self.title, _, self.cursor = self._levels[-1]

    def _trail(self, branch: Branch) -> Message:
        """The steps taken so far, or as many of the last ones as fit."""
        labels = [self.ui.say(step.label) for step in branch.options[0].path[: branch.depth]]
        while len(labels) > 1 and SMALL.width(_THEN.join(labels)) > WIDTH:
            labels.pop(0)
        return Message.written(_THEN.join(labels))

    def _level(self, title: Message, branch: Branch) -> Level:
        forks = branch.forks()
        if len(forks) > LONG_LIST and all(fork.step.group for fork in forks):
            return Level(title, self._grouped(forks))
        if len(forks) > _MANY_SQUARES and all(fork.step.kind == "square" for fork in forks):
            return self._by_column(title, forks)
        forks.sort(key=lambda fork: not fork.step.likely)
        return Level(title, [self._fork(branch, fork) for fork in forks])

    def _fork(self, branch: Branch, fork: Branch) -> Item:
        if fork.depth > branch.depth:
            return self.item(fork)
        # The command is complete here, though others go on.
        return replace(self.item(fork), label=Message("panel.no_more"), icon=None)

    def _grouped(self, forks: list[Branch]) -> list[Item]:
        by_value = {fork.step.value: fork for fork in forks}
        likely = [value for value, fork in by_value.items() if fork.step.likely]
        recent = [value for value in self.ui.recent if value in by_value][:_RECENT]
        front = list(dict.fromkeys(likely + recent))[:_IN_FRONT]
        groups: dict[Message | None, list[Item]] = {}
        for fork in forks:
            groups.setdefault(fork.step.group, []).append(self.item(fork))
        return [self.item(by_value[value]) for value in front] + [
            self._heading(Level(group, items), self._contents(items))
            for group, items in groups.items()
            if group
        ]

    def _contents(self, items: list[Item]) -> Message:
        lines = wrap(", ".join(self.ui.say(item.label) for item in items), WIDTH - 12)
        return Message.written(" ".join(lines[:2]) + "…" * (len(lines) > 2))

    def _by_column(self, title: Message, forks: list[Branch]) -> Level:
        """First a column of the board and then a square of it, both starting near the focus."""
        board = self.ui.game.scene.board
        x, y = board.focus if board else (0, 0)
        moves_one_of_many = len({fork.options[0].origin for fork in forks}) > 1

        def place(fork: Branch) -> Point:
            option = fork.options[0]
            return (option.origin if moves_one_of_many else option.at) or (0, 0)

        columns: dict[int, list[Branch]] = {}
        for fork in sorted(forks, key=lambda fork: (place(fork)[0], -place(fork)[1])):
            columns.setdefault(place(fork)[0], []).append(fork)
        headings = []
        for squares in columns.values():
            items = [self.item(square) for square in squares]
            nearest = _nearest([place(square)[1] for square in squares], y)
            heading = self._heading(
                Level(Message("panel.column", x=squares[0].step.value.split()[0]), items, nearest),
                None,
            )
            headings.append(
                items[0] if len(items) == 1 else replace(heading, preview=items[nearest].preview)
            )
        return Level(title, headings, _nearest(list(columns), x))

    def _heading(self, level: Level, about: Message | None) -> Item:
        options = tuple(option for item in level.items for option in item.options)
        return Item(level.title, partial(self.enter, level), help=about, options=options)


def open_branch(ui: Context, branch: Branch) -> Awaitable[object] | None:
    walk = Walk(ui)
    if not branch.only:
        ui.open(walk)
    return walk.follow(branch)


def item_for(branch: Branch, action: Action) -> Item:
    """Where picking it would send a command at once, its help says which."""
    step, about = branch.step, branch.step.help
    if option := branch.only:
        skipped = option.path[branch.depth :]
        about = option.hint or about or (option.label if skipped else None)
    return Item(
        step.label, action, step.icon, about, options=branch.options, preview=_preview(branch)
    )


def _preview(branch: Branch) -> Preview | None:
    """What the branch's options have in common on the board."""
    first = branch.options[0]
    if first.at and all(option.at == first.at for option in branch.options):
        return Preview(first.at, first.origin, first.stamp)
    if first.origin and all(option.origin == first.origin for option in branch.options):
        return Preview(first.origin)
    if first.stamp and branch.step.kind == "tile":
        return Preview(first.at, None, first.stamp)
    return None


def _nearest(places: Sequence[int], target: int) -> int:
    return min(range(len(places)), key=lambda index: abs(places[index] - target))
