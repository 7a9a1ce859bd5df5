"""Sending a command, and what follows a refusal."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeAlias

from companion.engine.errors import Refusal, Stale, Unsaved
from companion.engine.messages import Message
from companion.panel.context import Context
from companion.panel.timing import AFTER_ANOTHER_SURFACE
from companion.panel.widgets.notice import Notice
from companion.panel.widgets.ring import Item
from companion.presenting import sounds
from companion.presenting.choices import Choice, confirmed
from companion.presenting.help_choices import article_choice
from companion.presenting.remedies import Remedy, remedy
from companion.table.records import Caller

Retry: TypeAlias = Callable[[], Awaitable[object]]


async def send(ui: Context, command: str, seat: int | None = None) -> bool:
    """Do it and go back to the game, or say why not. A secret's owner sends it as `seat`."""
    if ui.second_press.hasty:
        return False
    ui.second_press.sent_a_command()
    return await step(ui, command, seat)


async def step(ui: Context, command: str, seat: int | None = None) -> bool:
    """As `send`, for a counter, whose key may come as fast as it likes."""
    answer = await ui.table.send(
        command, Caller(seat or ui.seat, ui.via), ui.view.rev, careful=True
    )
    if answer.refusal is None:
        ui.go_home()
        if answer.said:
            ui.open(
                Notice(
                    ui, Message("panel.notice"), Message("offer.list", all=answer.said), icon="tick"
                )
            )
    elif not isinstance(answer.refusal, Stale):
        show_refusal(ui, answer.refusal, partial(send, ui, command, seat), command)
    return answer.refusal is None


def show_refusal(ui: Context, refusal: Refusal, retry: Retry, command: str = "") -> None:
    async def take(found: Remedy) -> None:
        if await send(ui, found.command) and found.retry:
            await retry()

    def ask(found: Remedy) -> None:
        from companion.panel.screens.walk import pick  # which itself sends commands

        pick(ui, confirmed(Choice(found.label, found.command), Message("offer.anyway.sure")))

    found = remedy(refusal, command, ui.seat)
    # Overruling bends the game, so it takes more than the Blue that is pressed to read on.
    offer = (
        Item(found.label, partial(ask if refusal.may_overrule else take, found)) if found else None
    )
    title = "panel.not_saved" if isinstance(refusal, Unsaved) else "panel.refused"
    ui.open(Notice(ui, Message(title), refusal.message, offer, why=_why(ui, refusal)))
    ui.sound(sounds.REFUSED)
    if offer:
        # A double press must not take the offer unread.
        ui.guard.hold(AFTER_ANOTHER_SURFACE)


def _why(ui: Context, refusal: Refusal) -> Item | None:
    from companion.panel.screens.walk import item_for  # which itself sends commands

    return item_for(ui, article_choice(refusal.rule)) if refusal.rule else None
