"""map=on: exact moves (B4), the short last one (B11), and spaces that act by themselves."""

from functools import lru_cache

from msgspec.structs import replace

from companion.engine.call import Call
from companion.engine.errors import Illegal
from companion.engine.messages import Message
from companion.games.zoob import spaces
from companion.games.zoob.building import missing
from companion.games.zoob.content import BoardSpace, ZoobPacks
from companion.games.zoob.state import ZoobState
from companion.games.zoob.turns import ask, pass_turn


def put_on_start(state: ZoobState, seats: list[int]) -> ZoobState:
    """Put each pawn on its START (B1)."""
    starts = {space.seat: name for name, space in state.packs.spaces.items() if space.seat}
    if not starts:
        raise Illegal("B1", "zoob.refusal.no_board")
    for seat in seats:
        state = state.with_player(seat, at=starts[seat])
    return state


def put_on_finish(state: ZoobState, seat: int) -> ZoobState:
    finishes = [name for name, space in state.packs.spaces.items() if space.kind == "finish"]
    return state if state.player(seat).at in finishes else state.with_player(seat, at=finishes[0])


@lru_cache(maxsize=2048)
def ends(packs: ZoobPacks, start: str, steps: int) -> tuple[str, ...]:
    """B4: where exactly that many steps can end, touching no space twice."""
    paths: list[tuple[str, ...]] = [(start,)]
    for _ in range(steps):
        paths = [(*path, to) for path in paths for to in packs.ways[path[-1]] if to not in path]
    return tuple(sorted({path[-1] for path in paths}))


def exact_moves(state: ZoobState) -> tuple[str, ...]:
    assert state.roll
    return ends(state.packs, state.player(state.turn).at, state.roll.face)


def short_moves(state: ZoobState) -> list[str]:
    """The FINISH spaces short of the roll (B11). Anyone may try, or it would tell a secret."""
    assert state.roll
    here, exact = state.player(state.turn).at, exact_moves(state)
    if state.denied or not any(state.player(state.turn).pieces):
        return []
    near = {name for steps in range(1, state.roll.face) for name in ends(state.packs, here, steps)}
    return sorted(n for n in near if state.packs.spaces[n].kind == "finish" and n not in exact)


def is_known_to_lack(state: ZoobState) -> bool:
    player = state.player(state.turn)
    return player.card is not None and any(missing(player, player.card))


def space_here(state: ZoobState) -> BoardSpace:
    return state.packs.spaces[state.player(state.turn).at]


def move(state: ZoobState, call: Call) -> ZoobState:
    seat, name = state.turn, call.line.choice(Message("zoob.what.space"), state.packs.spaces)
    short = name in short_moves(state)
    if short and is_known_to_lack(state):
        call.revealed = True
        call.announce(state, seat, "note", "zoob.event.denied")
        return replace(state, denied=True)
    if not short and name not in exact_moves(state):
        raise Illegal("B4", "zoob.refusal.not_exact", n=state.roll.face if state.roll else 0)
    state = _arrive(state.with_player(seat, at=name, resting_on=None), call)
    # Whoever took the short way said that they have all their pieces, so they can't wait.
    return replace(state, returning=True) if short and state.prompt == "claim" else state


def stay(state: ZoobState, call: Call) -> ZoobState:
    """† A player who can make no exact move stays put, as safe as they were."""
    if exact_moves(state):
        raise Illegal("B4", "zoob.refusal.must_move")
    call.announce(state, state.turn, "note", "zoob.event.stay")
    return pass_turn(state, call)


def choose(state: ZoobState, call: Call) -> ZoobState:
    """The part of a space's effect that the player decides."""
    space = space_here(state)
    if space.kind == "start":
        if call.seat(state) != space.seat:
            raise Illegal("B8", "zoob.refusal.not_their_start")
        return spaces.on_start(state, space.seat, call)
    return spaces.SPACES[space.kind](state, call)


def settle(state: ZoobState, call: Call) -> ZoobState:
    if state.prompt == "land":
        state = ask(state, "move")
    if state.prompt == "move" and not (exact_moves(state) or short_moves(state)):
        return stay(state, call)
    # A correction may have left nothing to choose.
    return _arrive(state, call) if state.prompt == "choose" and not _has_a_choice(state) else state


def put(state: ZoobState, call: Call) -> ZoobState:
    """Correct a pawn's place. The space has no effect, but its safety."""
    seat = call.seat(state)
    by_point = {" ".join(map(str, s.at)): name for name, s in state.packs.spaces.items()}
    words = " ".join(call.line.rest()).lower()
    name = by_point.get(words, words)
    if name not in state.packs.spaces:
        raise Illegal(None, "zoob.refusal.no_space")
    if state.prompt in ("choose", "claim") and seat == state.turn:
        state = ask(state, "move")
    kind = state.packs.spaces[name].kind
    call.tell(state, seat, "correction", "zoob.event.put", space=name)
    safe = "finish" if state.player(seat).building else kind if kind in ("zoob", "finish") else None
    return state.with_player(seat, at=name, resting_on=safe)


def _has_a_choice(state: ZoobState) -> bool:
    space, victims = space_here(state), spaces.victims(state)
    return {
        "free": state.box > 0,
        "take": bool(victims),
        "swap": bool(victims and state.player(state.turn).colours()),
        "start": space.seat in victims,
    }.get(space.kind, False)


def _arrive(state: ZoobState, call: Call) -> ZoobState:
    space = space_here(state)
    if space.colour:
        return spaces.on_piece(state, space.colour, call)
    if _has_a_choice(state):
        label = Message(f"zoob.space.{space.kind}")
        call.tell(state, state.turn, "note", "zoob.event.arrive", space=label)
        return ask(state, "choose")
    if space.kind in ("zoob", "finish"):
        return spaces.SPACES[space.kind](state, call)
    return spaces.in_vain(state, space.kind, call, space.seat)
