"""Asking for the players' names, one after another."""

import shlex
from collections.abc import Awaitable, Callable
from functools import partial

from companion.engine.line import MAX_NAME, name_key
from companion.engine.messages import Message
from companion.locales import common_names
from companion.panel.context import Context
from companion.panel.widgets.notice import Notice
from companion.panel.widgets.spelling import Speller
from companion.presenting.setup import SetUp

# Where half-spelled names are kept, among the forms that weren't sent.
HALF_SPELLED = "names"


class Naming:
    """Each name leads to the next, and back to the last. An empty one after them all starts."""

    def __init__(self, ui: Context, set_up: SetUp, start: Callable[[], Awaitable[object]]) -> None:
        self._ui, self._set_up, self._start = ui, set_up, start

    def begin(self) -> Speller:
        """At the first seat with no name, which is where a stray key left off."""
        seats, named = range(1, self._set_up.game.seats.stop), self._set_up.draft.names
        return self._ask(next((seat for seat in seats if not named.get(seat)), seats[-1]))

    def _ask(self, seat: int) -> Speller:
        ui, set_up = self._ui, self._set_up
        kept = ui.entered.setdefault(HALF_SPELLED, {})
        known = (*set_up.recent_names, *common_names(ui.wording.words.language))
        taken, usual = self._others(seat), Message.written(set_up.default_names[seat - 1])
        speller = Speller(
            ui,
            MAX_NAME,
            kept.get(seat, set_up.draft.names.get(seat, "")),
            partial(self._named, seat),
            partial(kept.__setitem__, seat),
            Message("panel.who_is", pawn=set_up.pawn_names[seat - 1]),
            [name for name in known if name_key(name) not in taken],
            Message("panel.nobody_else") if seat > set_up.players else usual,
        )
        ui.open(speller)
        return speller

    def _others(self, seat: int) -> set[str]:
        return {name_key(name) for other, name in self._set_up.draft.names.items() if other != seat}

    def _named(self, seat: int, name: str) -> Awaitable[object] | None:
        ui, set_up, last = self._ui, self._set_up, self._ui.stack[-1]
        if name and name_key(name) in self._others(seat):
            ui.open(Notice(ui, Message("offer.name"), Message("refusal.name_twice", name=name)))
            return None
        if not name and seat > set_up.players:
            return self._start()
        set_up.edit(f"name {seat} {shlex.quote(name)}")
        ui.draft = set_up.draft
        ui.entered.get(HALF_SPELLED, {}).pop(seat, None)
        if seat == set_up.game.seats[-1]:
            return self._start()
        self._ask(seat + 1).typing = isinstance(last, Speller) and last.typing
        return None
