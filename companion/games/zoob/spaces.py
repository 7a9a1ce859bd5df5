"""What each space does to the player who lands on it (B5 to B10)."""

from collections.abc import Callable

from companion.engine.call import Call
from companion.engine.errors import Illegal, Objection, Refusal
from companion.engine.messages import Message
from companion.games.zoob.building import reach_finish
from companion.games.zoob.state import COLOURS, ZoobState, a_piece
from companion.games.zoob.turns import pass_turn


def land(state: ZoobState, call: Call) -> ZoobState:
    space = SPACES[call.line.choice(Message("zoob.what.space"), SPACES)]
    return space(state.with_player(state.turn, resting_on=None), call)


def victims(state: ZoobState) -> list[int]:
    """The opponents who can be taken from or swapped with."""
    return [seat for seat in state.opponents(state.turn) if can_be_robbed(state, seat)]


def can_be_robbed(state: ZoobState, seat: int) -> bool:
    player = state.player(seat)
    return seat != state.turn and not player.safe and any(player.pieces)


def read_colour(call: Call) -> str:
    return call.line.choice(Message("zoob.what.colour"), COLOURS)


def _piece(state: ZoobState, call: Call) -> ZoobState:
    return on_piece(state, read_colour(call), call)


def on_piece(state: ZoobState, colour: str, call: Call) -> ZoobState:
    """Take a piece of the space's colour, if the box has one (B5)."""
    if state.left(colour):
        return _from_box(state, colour, call)
    call.announce(state, state.turn, "note", "zoob.event.none_left", piece=a_piece(colour))
    return pass_turn(state, call)


def _free(state: ZoobState, call: Call) -> ZoobState:
    """Take any piece from the box (B6)."""
    if not call.line:
        if state.box:
            raise Illegal("B6", "zoob.refusal.choose_colour")
        return in_vain(state, "free", call)
    colour = read_colour(call)
    if not state.left(colour):
        raise Illegal("B6", "zoob.refusal.none_left", piece=a_piece(colour))
    return _from_box(state, colour, call)


def _take(state: ZoobState, call: Call) -> ZoobState:
    """Take a piece from an opponent (B7)."""
    if call.line:
        return _rob(state, call.seat(state), "B7", call)
    if victims(state):
        raise Illegal("B7", "zoob.refusal.choose_victim")
    return in_vain(state, "take", call)


def _swap(state: ZoobState, call: Call) -> ZoobState:
    """Swap a piece with an opponent (B7)."""
    me = state.turn
    if not call.line:
        if victims(state) and state.player(me).colours():
            raise Illegal("B7", "zoob.refusal.choose_swap")
        return in_vain(state, "swap", call)
    mine, other, theirs = read_colour(call), call.seat(state), read_colour(call)
    call.refuse(
        _lacks(state, me, mine, "B7"),
        _off_limits(state, other, "B7"),
        _lacks(state, other, theirs, "B7"),
    )
    given, got = a_piece(mine), a_piece(theirs)
    call.tell(state, me, "gain", "zoob.event.swap", given=given, got=got, other=state.name(other))
    call.hurts(other)
    state = _hand_over(_hand_over(state, other, me, theirs), me, other, mine)
    return pass_turn(state, call)


def _start(state: ZoobState, call: Call) -> ZoobState:
    return on_start(state, call.seat(state), call)


def on_start(state: ZoobState, owner: int, call: Call) -> ZoobState:
    """B8: taking is allowed, not required."""
    return _rob(state, owner, "B8", call) if call.line else in_vain(state, "start", call, owner)


def _zoob(state: ZoobState, call: Call) -> ZoobState:
    """Rest on a ZOOB space, safe from others (B9)."""
    call.tell(state, state.turn, "note", "zoob.event.safe")
    return pass_turn(state.with_player(state.turn, resting_on="zoob"), call)


def in_vain(state: ZoobState, space: str, call: Call, owner: int | None = None) -> ZoobState:
    """A landing that gives nothing, and why."""
    if not (why := _why_nothing(state, space, owner)):
        return _nothing(state, call)
    other = state.name(owner or state.turn)
    call.announce(state, state.turn, "note", f"zoob.event.in_vain.{why}", other=other)
    return pass_turn(state, call)


def _why_nothing(state: ZoobState, space: str, owner: int | None) -> str | None:
    if space == "free":
        return "empty_box"
    if space == "swap" and not state.player(state.turn).colours():
        return "no_swap"
    if space in ("take", "swap"):
        holders = any(state.player(seat).colours() for seat in state.opponents(state.turn))
        return "all_safe" if holders else "no_pieces"
    if owner == state.turn:
        return "own_start"
    if owner is None or owner not in state.seats or can_be_robbed(state, owner):
        return None
    return "owner_safe" if state.player(owner).safe else "owner_empty"


def _nothing(state: ZoobState, call: Call) -> ZoobState:
    call.tell(state, state.turn, "note", "zoob.event.nothing")
    return pass_turn(state, call)


def _from_box(state: ZoobState, colour: str, call: Call) -> ZoobState:
    call.tell(state, state.turn, "gain", "zoob.event.piece", piece=a_piece(colour))
    return pass_turn(state.with_pieces(state.turn, colour, 1), call)


def _rob(state: ZoobState, victim: int, rule: str, call: Call) -> ZoobState:
    colour = read_colour(call)
    call.refuse(_off_limits(state, victim, rule), _lacks(state, victim, colour, rule))
    other = state.name(victim)
    call.tell(state, state.turn, "gain", "zoob.event.take", piece=a_piece(colour), other=other)
    call.hurts(victim)
    return pass_turn(_hand_over(state, victim, state.turn, colour), call)


def _hand_over(state: ZoobState, giver: int, taker: int, colour: str) -> ZoobState:
    return state.with_pieces(giver, colour, -1).with_pieces(taker, colour, 1)


def _off_limits(state: ZoobState, victim: int, rule: str) -> Refusal | None:
    if victim == state.turn:
        return Illegal(rule, "zoob.refusal.yourself")
    if space := state.player(victim).resting_on:
        rule = "B9" if space == "zoob" else "B10"
        return Objection(rule, f"zoob.refusal.safe_on_{space}", name=state.name(victim))
    return None


def _lacks(state: ZoobState, seat: int, colour: str, rule: str) -> Refusal | None:
    if state.player(seat).count(colour):
        return None
    return Illegal(rule, "zoob.refusal.lacks", name=state.name(seat), piece=a_piece(colour))


SPACES: dict[str, Callable[[ZoobState, Call], ZoobState]] = {
    "piece": _piece,
    "free": _free,
    "take": _take,
    "swap": _swap,
    "start": _start,
    "zoob": _zoob,
    "finish": reach_finish,
    "nothing": _nothing,
}
