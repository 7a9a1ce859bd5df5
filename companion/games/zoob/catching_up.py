"""What the table may put right in ZOOB: whose turn it is, who is safe or building, who plays."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.engine.call import Call
from companion.engine.errors import Illegal
from companion.engine.messages import Message
from companion.engine.options import Field, Form, Step
from companion.games.zoob import board, building, dealing, spaces, turns
from companion.games.zoob.state import ZoobPlayer, ZoobState

FLAGS = ("safe", "building")


def next_up(state: ZoobState) -> int | None:
    held_up = state.prompt == "claim" and not building.may_wait(state)
    return None if held_up else turns.next_to_roll(state)


def close_turn(state: ZoobState, call: Call) -> ZoobState:
    if state.prompt == "race":
        raise Illegal("B14", "zoob.refusal.race")
    if state.prompt == "claim":
        return building.wait(state, call)
    if state.prompt == "land":
        return spaces.SPACES["nothing"](moved_on(state), call)
    call.tell(state, state.turn, "note", "zoob.event.end")
    return turns.pass_turn(state, call)


def moved_on(state: ZoobState) -> ZoobState:
    """Whoever has rolled has left their space, even if the box never hears where to (B9)."""
    rolled = state.pending and state.pending[-1].prompt == "land"
    return state.with_player(state.turn, resting_on=None) if rolled else state


def set_flag(state: ZoobState, seat: int, flag: str, on: bool, call: Call) -> ZoobState:
    player = state.player(seat)
    if getattr(player, flag) == on:
        return state
    if flag == "safe" and player.building:
        raise Illegal("B10", "zoob.refusal.safe_on_finish", name=state.name(seat))
    call.announce(state, seat, "correction", f"zoob.event.set_{flag}_{on:d}")
    if flag == "safe":
        return state.with_player(seat, resting_on="zoob" if on else None)
    state = state.with_player(seat, building=on, resting_on="finish")
    if on and state.rules.map == "on":
        state = board.put_on_finish(state, seat)
    if on and seat == state.turn and not state.simple:
        return turns.pass_turn(state, call)
    return _out_of_the_race(state, seat, call)


def flag_forms(state: ZoobState) -> Iterator[Form]:
    """One form, whose choices are the changes that can be made."""
    steps = []
    for seat in state.order:
        player = state.player(seat)
        for flag in ("building",) if player.building else FLAGS:
            on = int(not getattr(player, flag))
            label = Message(f"zoob.form.{flag}_{on}", name=state.name(seat))
            steps.append(Step("word", f"{seat} {flag} {on}", label, flag))
    changes = Field("choice", Message("zoob.form.what"), tuple(steps))
    yield Form("set", Message("zoob.form.flags"), (changes,))


def player_joined(state: ZoobState, seat: int, call: Call) -> ZoobState:
    """As at set-up (B1). Whoever comes back keeps the card that they were dealt."""
    card = state.player(seat).card if state.dealt and seat <= len(state.players) else None
    players = (*state.players[: seat - 1], ZoobPlayer(card=card), *state.players[seat:])
    state = replace(state, players=players)
    if state.dealt and card is None:
        state = dealing.deal_one(state, seat, call)
    if state.rules.map == "on":
        state = board.put_on_start(state, [seat])
    return _out_of_the_race(state, seat, call)


def _out_of_the_race(state: ZoobState, seat: int, call: Call) -> ZoobState:
    """A race has no turns, so the one seat that isn't building rolls at once (B14)."""
    return turns.begin_turn(state, seat, call) if state.prompt == "race" else state
