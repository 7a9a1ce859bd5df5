"""A seat's secret: on a pad that is bound to it, or on the box for as long as blue is held."""

from functools import partial

from msgspec.structs import replace

from companion.engine.display import Badge, Secret
from companion.engine.messages import Message
from companion.engine.options import Option
from companion.engine.view import View
from companion.panel.branches import Branch, verbs
from companion.panel.context import Action, Context
from companion.panel.drawing.canvas import Canvas
from companion.panel.drawing.hints import draw_line
from companion.panel.ports import WIDTH
from companion.panel.screens.sending import choose, show_refusal
from companion.panel.screens.walk import Level, Walk
from companion.panel.widgets.menu import draw_large, draw_title
from companion.panel.widgets.ring import Item
from companion.presenting.keys import Key

# A key whose release was lost must not leave a secret on show.
LONGEST_LOOK = 30


def secret_item(ui: Context, seat: int) -> Item | None:
    """None unless this panel may show the seat's secret, and the box knows one."""
    game = ui.game
    if ui.seat is None and (ui.on_a_phone(seat) or seat in game.rules.bots):
        return None
    if ui.seat not in (None, seat) or game.player(seat).gone or game.rules.mode == "simple":
        return None
    # Whether a dealt hand is offered must not depend on what it holds.
    if game.rules.cards != "dealt" and not _was_entered(ui, seat):
        return None
    screen = HeldHand if ui.seat is None else Hand
    label = Message("panel.secret.of", name=game.player(seat).name)
    return Item(label, lambda: ui.open(screen(ui, seat)), "eye")


def _was_entered(ui: Context, seat: int) -> bool:
    """With real cards the box knows only what a secret form told it."""
    if not any(form.secret for form in ui.game.forms):
        return False
    secret = _seen_by(ui, seat).secret
    return bool(secret and secret.lines)


def _seen_by(ui: Context, seat: int) -> View:
    game = ui.table.view(seat).game
    assert game
    return game


class Hand(Walk):
    """Lists the secret's lines. Picking one that is a card offers what can be done with it."""

    def __init__(self, ui: Context, seat: int) -> None:
        super().__init__(ui)
        self.seat = seat
        self._seen = self._what_matters()
        secret, options = self._seen
        items = [self._line(line, options) for line in secret.lines] if secret else []
        listed = {option.command for item in items for option in item.options}
        items += map(self.item, verbs(o for o in options if o.command not in listed))
        self.enter(Level(secret.title if secret else Message("panel.secret.none"), items))

    def outdated(self) -> bool:
        return self._what_matters() != self._seen

    def _what_matters(self) -> tuple[Secret | None, list[Option]]:
        own, public = _seen_by(self.ui, self.seat), self.ui.table.view().game
        known = {option.command for option in public.options} if public else set()
        return own.secret, [option for option in own.options if option.command not in known]

    def _line(self, line: Badge, options: list[Option]) -> Item:
        uses = []
        for verb in verbs(options):
            for option in verb.options:
                labels = [step.label for step in option.path]
                if line.label in labels:
                    same = tuple(o for o in verb.options if line.label in [s.label for s in o.path])
                    branch = Branch(same, labels.index(line.label) + 1)
                    about = branch.only.label if branch.only else None
                    uses.append(replace(self.item(branch), label=verb.step.label, help=about))
                    break
        action = partial(self.enter, Level(line.label, uses)) if uses else None
        leads_to = tuple(option for use in uses for option in use.options)
        return Item(line.label, action, line.icon, line.help, options=leads_to)


class HeldHand(Hand):
    """Covered unless blue is down, so menu or red picks. Each look is logged."""

    pick_key = "menu"
    guarded = False
    shows_held_keys = True

    def __init__(self, ui: Context, seat: int) -> None:
        super().__init__(ui, seat)
        self._pick = partial(choose, ui, seat=seat)
        self._looking = False

    @property
    def uncovered(self) -> bool:
        return self._looking and "blue" in self.ui.held and not self.ui.on_a_phone(self.seat)

    def draw(self, canvas: Canvas) -> None:
        if self.uncovered:
            super().draw(canvas)
            return
        self._looking = False
        ui, name = self.ui, self.ui.game.player(self.seat).name
        draw_title(canvas, ui.say("panel.secret.only"))
        draw_large(canvas, ui.say(Message.written(name)), "eye", 0, 1, WIDTH)
        keys = ui.keys
        how = ui.say("panel.secret.how", blue=keys["blue"], next=keys["next"], menu=keys["menu"])
        canvas.paragraph(how, 0, 3, 4)
        draw_line(canvas, ui.hints(blue="panel.secret.hold", back="panel.back"))

    def action(self, key: Key) -> Action | None:
        if key == "blue":
            return self._look
        if self.uncovered:
            return super().action("menu" if key == "red" else key)
        return super().action(key) if key in ("prev", "next") else None

    def outdated(self) -> bool:
        return self.ui.on_a_phone(self.seat) or super().outdated()

    async def _look(self) -> None:
        ui = self.ui
        if ui.on_a_phone(self.seat):
            ui.close(self)
        elif refusal := (await ui.table.peek(self.seat, ui.via)).refusal:
            show_refusal(ui, refusal, self._reopen)
        else:
            self._looking = True
            ui.timeout.set(LONGEST_LOOK, self._cover)

    async def _reopen(self) -> None:
        self.ui.open(self)

    def _cover(self) -> None:
        self._looking = False
        self.ui.redraw()
