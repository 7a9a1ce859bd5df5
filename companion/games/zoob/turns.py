"""Rolling and passing the turn (B1, B4, B14)."""

from msgspec.structs import replace

from companion.engine.call import Call
from companion.engine.state import Decision
from companion.engine.turns import open_turn
from companion.games.zoob.state import ZoobState


def ask(state: ZoobState, prompt: str) -> ZoobState:
    return replace(state, pending=(Decision(prompt, state.turn),), returning=False, denied=False)


def begin_turn(state: ZoobState, seat: int, call: Call) -> ZoobState:
    return ask(open_turn(state, seat, call), "roll")


def next_to_roll(state: ZoobState) -> int | None:
    return next((s for s in state.seats_after(state.turn) if not state.player(s).building), None)


def pass_turn(state: ZoobState, call: Call) -> ZoobState:
    """B14: builders take no more turns, and once all are building it is a race."""
    if seat := next_to_roll(state):
        return begin_turn(state, seat, call)
    turn = state.turn if state.turn in state.seats else state.seats[0]
    return ask(replace(state, turn=turn, roll=None), "race")


def roll(state: ZoobState, call: Call) -> ZoobState:
    rolled = call.roll(state, state.turn, "move")
    call.tell_roll(state, rolled, "event.roll")
    return ask(replace(state, roll=rolled), "land")
