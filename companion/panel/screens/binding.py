"""Whom a portable panel belongs to: the whole table, or one seat."""

from functools import partial

from companion.engine.messages import Message
from companion.panel.context import Context
from companion.panel.screens.home import Home
from companion.panel.screens.sending import show_refusal
from companion.panel.widgets.ring import Item


def owners(ui: Context) -> list[Item]:
    """A seat that a phone or a bot holds keeps its secrets, so it isn't offered."""
    players = [player for player in ui.game.people if not ui.on_a_phone(player.seat)]
    seats = [
        (None, Message("panel.pad.table")),
        *((p.seat, Message.written(p.name)) for p in players),
    ]
    return [
        Item(label, partial(_bind, ui, seat), "tick" if seat == ui.seat else None)
        for seat, label in seats
    ]


async def _bind(ui: Context, seat: int | None) -> None:
    # From now on it shows that seat's secret, which the others have a right to know.
    if seat and seat != ui.seat and (refusal := (await ui.table.peek(seat, ui.via)).refusal):
        show_refusal(ui, refusal, partial(_bind, ui, seat))
        return
    ui.seat = seat
    ui.stack[0] = Home(ui)
    ui.go_home()
