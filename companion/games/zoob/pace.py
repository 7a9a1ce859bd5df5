"""`pace=quick`: a landing need not be told, since the next player's roll passes over it."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.engine.call import Call
from companion.engine.errors import Illegal
from companion.engine.messages import Message
from companion.engine.options import Option, plain
from companion.games.zoob import catching_up, scene, turns
from companion.games.zoob.state import ZoobState


def roller(state: ZoobState) -> int | None:
    """The seat that may roll although the last roll's landing is still open."""
    return turns.next_to_roll(state) if state.quick and state.prompt == "land" else None


def roll(state: ZoobState, call: Call) -> ZoobState:
    if roller(state):
        state = turns.pass_turn(catching_up.moved_on(state), call)
    elif state.prompt == "land":
        raise Illegal("B4", "refusal.not_now", question=scene.scene(state).question)
    return turns.roll(state, call)


def options(state: ZoobState) -> Iterator[Option]:
    if seat := roller(state):
        label = Message("zoob.option.next_rolls", name=state.name(seat))
        yield replace(plain(seat, "roll", label, "die", faces=1), passes=True)
