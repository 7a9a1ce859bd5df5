"""Picking a choice on the keys: its menus a level at a time, then its fields a screen each."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeAlias

from companion.engine.messages import Message
from companion.panel.context import Action, Context
from companion.panel.drawing.board import MAP_LEFT, draw_board
from companion.panel.drawing.canvas import Canvas
from companion.panel.drawing.fonts import SMALL
from companion.panel.drawing.hints import LAST_PAGE
from companion.panel.drawing.text import shorten, wrap
from companion.panel.ports import WIDTH
from companion.panel.screens.sending import send
from companion.panel.widgets.faces import FacePicker
from companion.panel.widgets.listing import ListScreen
from companion.panel.widgets.number import NumberPicker
from companion.panel.widgets.ring import CHANGE, CHOOSE, Item
from companion.panel.widgets.spelling import Speller
from companion.presenting.choices import Choice, Menu, commands, completed
from companion.presenting.corrections import objections
from companion.presenting.keys import Key
from companion.presenting.tree import field_menu

# What is done with a command once it is complete.
Sender: TypeAlias = Callable[[str], Awaitable[object] | None]
_THEN = " ▸ "
_WORDS_REMEMBERED = 30


def item_for(ui: Context, choice: Choice, action: Action | None = None) -> Item:
    """Without an `action` of its own, it leads to sending the choice's command."""
    about = choice.advice or choice.help or choice.sentence
    if choice.kind == "group" and choice.menu:
        lines = wrap(", ".join(ui.say(each.label) for each in choice.menu().choices), WIDTH - 12)
        about = Message.written(" ".join(lines[:2]) + "…" * (len(lines) > 2))
    inert = choice.command is None and not choice.menu and not choice.kind
    action = None if inert else action or partial(pick, ui, choice)
    does = choice.does or (CHANGE if choice.value else CHOOSE)
    return Item(choice.label, action, choice.icon, about, choice.value, does, choice)


def pick(ui: Context, choice: Choice, done: Sender | None = None) -> Awaitable[object] | None:
    if choice.kind == "objections":
        ui.open(Walk(ui, objections(ui.game, ui.table.objections()), partial(send, ui)))
    elif choice.menu:
        ui.open(Walk(ui, choice.menu(), done))
    elif choice.faces:
        ui.open(FacePicker(ui, choice, done or partial(send, ui)))
    else:
        return _ask(ui, choice, done or partial(send, ui), ())
    return None


def _ask(
    ui: Context, choice: Choice, done: Sender, answers: tuple[str, ...]
) -> Awaitable[object] | None:
    if len(answers) == len(choice.fields):
        return done(completed(choice, answers))
    field = choice.fields[len(answers)]

    def answer(word: object) -> Awaitable[object] | None:
        return _ask(ui, choice, done, (*answers, str(word)))

    if field.kind == "number":
        start = int(("0", *answers)[-1]) if field.start is None else field.start
        ui.open(NumberPicker(ui, choice.heading or choice.label, field, start, answer))
    elif field.kind == "text":
        ui.open(Speller(ui, field.high, answer))
    else:
        ui.open(Walk(ui, field_menu(field, ui.game), answer))
    return None


class Walk(ListScreen):
    """A menu as it stood when it was opened, and those under it. Back goes up one level.

    Without a `done` of its own it sends a move, and closes once one of its moves is illegal.
    """

    guarded = True

    def __init__(self, ui: Context, menu: Menu, done: Sender | None = None) -> None:
        super().__init__(ui, menu.title, lambda: self._items)
        self._done = done
        # The menus that lead here, each with the place of its cursor.
        self._above: list[tuple[Menu, int]] = []
        self._top = menu
        self._show(menu, menu.default or 0)

    def action(self, key: Key) -> Action | None:
        if key == "back" and self._above:
            return lambda: self._show(*self._above.pop())
        return super().action(key)

    def outdated(self) -> bool:
        legal = {option.command for option in self.ui.game.options}
        return not self._done and not legal.issuperset(commands(self._top.choices))

    def draw(self, canvas: Canvas) -> None:
        item, game = self.current(self._items), self.ui.game
        if not (item and item.preview.at and game.scene.board):
            super().draw(canvas)
            return
        draw_board(canvas, game.scene.board, item.preview, game.actor, LAST_PAGE)
        end = MAP_LEFT - 2
        canvas.text(shorten(self.ui.say(self._menu.title), end), 0, 0, end)
        canvas.fact(self.ui.say(item.label), 0, 1, end)
        lines = wrap(self.ui.say(item.help), end) if item.help else ()
        if len(lines) <= LAST_PAGE - 4:
            canvas.paragraph("\n".join(lines), 0, 3, LAST_PAGE - 4, end)
        canvas.text(f"◂ {(self.cursor or 0) + 1}/{len(self._items)} ▸", 0, LAST_PAGE - 1)
        self.draw_hints(canvas, item)

    def _show(self, menu: Menu, cursor: int) -> None:
        self._menu, self.cursor = menu, cursor
        self._items = [item_for(self.ui, c, partial(self._pick, c)) for c in menu.choices]
        # The steps taken so far, or as many of the last ones as fit.
        labels = [self.ui.say(label) for label in (*menu.trail, menu.title)]
        while len(labels) > 1 and SMALL.width(_THEN.join(labels)) > WIDTH:
            labels.pop(0)
        self.title = Message.written(_THEN.join(labels))

    def _pick(self, choice: Choice) -> Awaitable[object] | None:
        if choice.menu:
            self._above.append((self._menu, self.cursor or 0))
            self._show(choice.menu(), choice.menu().default or 0)
            return None
        if not self._done:
            words = (choice.command or "").split()
            self.ui.recent[:] = list(dict.fromkeys(words + self.ui.recent))[:_WORDS_REMEMBERED]
        return pick(self.ui, choice, self._done)


class LiveMenu(ListScreen):
    """A menu of things to change, which is built anew for each picture.

    Once something is changed, the cursor is back at it, in the `owner`'s list or in this one.
    """

    def __init__(
        self, ui: Context, build: Callable[[], Menu], done: Sender, owner: "LiveMenu | None" = None
    ) -> None:
        super().__init__(ui, build().title, self._listed, build().default or 0)
        self._menu, self._done, self._owner = build, done, owner or self

    def _listed(self) -> list[Item]:
        return [item_for(self.ui, c, partial(self._pick, c)) for c in self._menu().choices]

    def _pick(self, choice: Choice) -> Awaitable[object] | None:
        def below() -> Menu:
            now = (c.menu() for c in self._menu().choices if c.label == choice.label and c.menu)
            return next(now, Menu(choice.label, (), None))

        if not choice.menu:
            return pick(self.ui, choice, self._changed)
        self.ui.open(LiveMenu(self.ui, below, self._done, self if choice.command else None))
        return None

    def _changed(self, command: str) -> Awaitable[object] | None:
        # A command for the table may be refused, and then its form must still be there.
        if not (sending := self._done(command)):
            self.ui.back_to(self._owner)
        return sending
