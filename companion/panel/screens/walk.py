"""Picking a choice on the keys: its menus a level at a time, then its fields a screen each."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeAlias

from msgspec.structs import replace

from companion.engine.messages import Message
from companion.locales import common_names
from companion.panel.context import Action, Context, Screen
from companion.panel.drawing.board import MAP_LEFT, draw_board
from companion.panel.drawing.canvas import PAGE, Canvas
from companion.panel.drawing.fonts import SMALL
from companion.panel.drawing.hints import LAST_PAGE, draw_line
from companion.panel.drawing.text import shorten, wrap
from companion.panel.ports import WIDTH
from companion.panel.screens.reading import Reading
from companion.panel.screens.sending import send
from companion.panel.widgets.faces import FacePicker
from companion.panel.widgets.listing import ListScreen
from companion.panel.widgets.number import NumberPicker
from companion.panel.widgets.question import draw_question
from companion.panel.widgets.ring import CHANGE, CHOOSE, Item
from companion.panel.widgets.spelling import Speller
from companion.presenting.choices import Choice, Menu, commands, completed, confirmed
from companion.presenting.keys import Key
from companion.presenting.moments import player_icon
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
    inert = choice.command is None and not (choice.menu or choice.fetch or choice.kind)
    action = None if inert else action or partial(pick, ui, choice)
    does = choice.does or (CHANGE if choice.value else CHOOSE)
    picture = choice.icon or (player_icon(choice.seat) if choice.seat else None)
    return Item(choice.label, action, picture, about, choice.value, does, choice)


def pick(ui: Context, choice: Choice, done: Sender | None = None) -> Awaitable[object] | None:
    if choice.fetch:
        return _open_fetched(ui, choice.fetch)
    if choice.menu:
        ui.open(Walk(ui, choice.menu(), done))
    elif choice.faces:
        ui.open(FacePicker(ui, choice, done or partial(send, ui)))
    else:
        return _ask(ui, choice, done or partial(send, ui), ())
    return None


def ask_first(ui: Context, question: Message, action: Action) -> None:
    """The question of `confirmed`, for something that is no command."""

    def agreed(_: str) -> Awaitable[object] | None:
        ui.close(ui.stack[-1])
        ui.second_press.sent_a_command()
        return action()

    pick(ui, confirmed(Choice(question, ""), question), agreed)


async def _open_fetched(ui: Context, name: str) -> None:
    from companion.presenting.fetching import fetch  # the first screen needs none of these

    menu = await fetch(ui.table, name, ui.wording.words)
    if menu.text:
        neighbours = replace(menu, title=Message("rulebook.see_also"), trail=())
        ui.open(Reading(ui, menu, Walk(ui, neighbours)))
    else:
        ui.open(Walk(ui, menu))


def _ask(
    ui: Context, choice: Choice, done: Sender, answers: tuple[str, ...]
) -> Awaitable[object] | None:
    form, place = (ui.view.number, choice.command, choice.fields), len(answers)
    if place == len(choice.fields):
        if ui.second_press.hasty and answers:
            return None
        ui.entered.pop(form, None)
        return done(completed(choice, answers))
    field = choice.fields[place]
    # One number is quickly entered again, and must open on its present value.
    worth_keeping = len(choice.fields) > 1 or field.kind == "text"
    entered = ui.entered.setdefault(form, {}) if worth_keeping else {}

    def keep(word: object) -> None:
        entered[place] = str(word)

    def answer(word: object) -> Awaitable[object] | None:
        keep(word)
        return _ask(ui, choice, done, (*answers, str(word)))

    screen: Screen
    if field.kind == "number":
        start = entered.get(place) or (("0", *answers)[-1] if field.start is None else field.start)
        screen = NumberPicker(ui, choice.heading or choice.label, field, int(start), answer, keep)
    elif field.kind == "text":
        names = common_names(ui.wording.words.language) if field.label.key == "offer.name" else ()
        text = entered.get(place, field.chosen)
        screen = Speller(ui, field.high, text, answer, keep, field.label, names)
    else:
        field = replace(field, chosen=entered.get(place, field.chosen))
        screen = Walk(ui, field_menu(field, ui.view.game), answer)
    screen.unsent = worth_keeping
    ui.open(screen)
    return None


class Walk(ListScreen):
    """A menu as it stood when it was opened, and those under it. Back goes up one level.

    Without a `done` of its own it sends the command. It closes once one of its moves is illegal.
    """

    guarded = True

    def __init__(self, ui: Context, menu: Menu, done: Sender | None = None) -> None:
        super().__init__(ui, menu.title, lambda: self._items)
        self._done = done
        # The menus that lead here, each with the place of its cursor.
        self._above: list[tuple[Menu, int]] = []
        self._top, self._opened_in = menu, ui.view
        self._show(menu, menu.default or 0)

    def action(self, key: Key) -> Action | None:
        return self._go_up if key == "back" else super().action(key)

    def outdated(self) -> bool:
        then, now = self._opened_in.game, self.ui.view.game
        lost = (
            {o.command for o in then.options} - {o.command for o in now.options}
            if then and now
            else ()
        )
        return any(command in lost for command in commands(self._top.choices)) if lost else False

    def draw(self, canvas: Canvas) -> None:
        ui, item, game = self.ui, self.current(self._items), self.ui.view.game
        if item and self._menu.choices[0].kind == "back":
            answers = [ui.say(each.label) for each in self._items]
            draw_question(canvas, ui.say(self._menu.title), answers, self.cursor or 0)
            other = self._items[not self.cursor]
            draw_line(canvas, ui.hints(blue=item.label, next=other.label))
            return
        if not (item and item.preview.at and game and game.scene.board):
            super().draw(canvas)
            return
        draw_board(canvas, game.scene.board, item.preview, game.actor, LAST_PAGE * PAGE - 1)
        end = MAP_LEFT - 2
        canvas.text(shorten(self.ui.say(self._menu.title), end), 0, 0, end)
        canvas.fact(self.ui.say(item.label), 0, 1, end)
        lines = wrap(self.ui.say(item.help), end) if item.help else ()
        if len(lines) <= LAST_PAGE - 4:
            canvas.paragraph("\n".join(lines), 0, 3, LAST_PAGE - 4, end)
        canvas.text(f"◂ {(self.cursor or 0) + 1}/{len(self._items)} ▸", 0, LAST_PAGE - 1)
        self.draw_hints(canvas, item)

    def _go_up(self) -> None:
        if self._above:
            self._show(*self._above.pop())
        else:
            self.ui.close(self)

    def _show(self, menu: Menu, cursor: int) -> None:
        self._menu, self.cursor = menu, cursor
        self._items = [item_for(self.ui, c, partial(self._pick, c)) for c in menu.choices]
        # The steps taken so far, or as many of the last ones as fit.
        labels = [self.ui.say(label) for label in (*menu.trail, menu.title)]
        while len(labels) > 1 and SMALL.width(_THEN.join(labels)) > WIDTH:
            labels.pop(0)
        self.title = Message.written(_THEN.join(labels))

    def _pick(self, choice: Choice) -> Awaitable[object] | None:
        if choice.kind == "back":
            # A second press must not put the question away unread.
            if not self.ui.second_press.hasty:
                self._go_up()
            return None
        if choice.menu:
            self._above.append((self._menu, self.cursor or 0))
            self._show(choice.menu(), choice.menu().default or 0)
            return None
        if choice.kind and not self._done:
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

        if not choice.menu or choice.kind == "confirm":
            return pick(self.ui, choice, self._changed)
        self.ui.open(LiveMenu(self.ui, below, self._done, self if choice.command else None))
        return None

    def _changed(self, command: str) -> Awaitable[object] | None:
        # A command for the table may be refused, and then its form must still be there.
        if not (sending := self._done(command)):
            self.ui.back_to(self._owner)
        return sending
