"""Creation cards, FINISH and the building race (B3, B10 to B16)."""

from msgspec.structs import replace

from companion.engine.call import Call
from companion.engine.errors import Illegal, Objection
from companion.engine.line import as_name
from companion.engine.messages import Message, listed
from companion.engine.turns import win
from companion.games.zoob.state import (
    COLOURS,
    Counts,
    Creation,
    ZoobPlayer,
    ZoobState,
    a_piece,
    colour_name,
)
from companion.games.zoob.turns import ask, pass_turn

SAID_ALOUD = "-"


def missing(player: ZoobPlayer, card: Creation) -> Counts:
    return tuple(max(need - has, 0) for need, has in zip(card.needs, player.pieces, strict=True))


def tell_card(state: ZoobState, call: Call) -> ZoobState:
    """Tell the box a seat's secret card (B3)."""
    seat = call.own_seat(state)
    if state.dealt:
        raise Illegal("B3", "zoob.refusal.dealt")
    call.line.hide_rest()
    needs = tuple(call.line.number(colour_name(colour), 0, state.total) for colour in COLOURS)
    if not 1 <= sum(needs) <= state.total:
        raise Illegal("B3", "zoob.refusal.card_size", total=state.total)
    card = Creation(needs, call.line.takes("wild"))
    if card == state.player(seat).card:
        return state
    call.tell(state, seat, "card", "zoob.event.card")
    state = state.with_player(seat, card=card)
    claiming = state.prompt == "claim" and seat == state.turn
    return _settle_claim(replace(state, returning=False), card, call) if claiming else state


def reach_finish(state: ZoobState, call: Call) -> ZoobState:
    """Rest on FINISH, and claim to have every piece or wait (B10, B12, B13)."""
    seat, player = state.turn, state.player(state.turn)
    call.tell(state, seat, "note", "zoob.event.finish")
    state = state.with_player(seat, resting_on="finish")
    return _settle_claim(state, player.card, call) if player.card else ask(state, "claim")


def _settle_claim(state: ZoobState, card: Creation, call: Call) -> ZoobState:
    """Start building or wait, by the known card, with nothing asked."""
    seat, player = state.turn, state.player(state.turn)
    call.revealed = True
    if any(missing(player, card)):
        return wait(state, call)
    extras = tuple(has - need for has, need in zip(player.pieces, card.needs, strict=True))
    tell_to_put_back(state, seat, extras, call)
    return ready(state.with_player(seat, pieces=card.needs), call)


def tell_to_put_back(state: ZoobState, seat: int, pieces: Counts, call: Call) -> None:
    counts = zip(COLOURS, pieces, strict=True)
    if some := [Message(f"zoob.some.{colour}", n=n) for colour, n in counts if n]:
        call.announce(state, seat, "note", "zoob.event.put_back", pieces=listed(some))


def give_back(state: ZoobState, call: Call) -> ZoobState:
    """Return a spare piece before building (B12)."""
    seat, colour = state.turn, call.line.choice(Message("zoob.what.colour"), COLOURS)
    if not state.player(seat).count(colour):
        raise Illegal("B12", "zoob.refusal.lacks", name=state.name(seat), piece=a_piece(colour))
    call.tell(state, seat, "note", "zoob.event.return", piece=a_piece(colour))
    return replace(state.with_pieces(seat, colour, -1), returning=True)


def ready(state: ZoobState, call: Call) -> ZoobState:
    """Start building, and take no more turns (B12, B14)."""
    if not any(state.player(state.turn).pieces):
        call.refuse(Objection("B12", "zoob.refusal.no_pieces", name=state.name(state.turn)))
    call.announce(state, state.turn, "gain", "zoob.event.building")
    return pass_turn(state.with_player(state.turn, building=True, resting_on="finish"), call)


def may_wait(state: ZoobState) -> bool:
    """Not after putting a piece back, unless that left nothing to build with (B12)."""
    return not (state.returning and any(state.player(state.turn).pieces))


def wait(state: ZoobState, call: Call) -> ZoobState:
    """Stay on FINISH without building (B13)."""
    if not may_wait(state):
        raise Illegal("B12", "zoob.refusal.too_late_to_wait")
    call.announce(state, state.turn, "note", "zoob.event.wait")
    return pass_turn(state, call)


def built(state: ZoobState, call: Call) -> ZoobState:
    """Win with the finished creation, which needs a name if its card is wild (B15, B16)."""
    seat = call.own_seat(state)
    player = state.player(seat)
    if not player.building:
        raise Illegal("B15", "zoob.refusal.not_building", name=state.name(seat))
    name = as_name(" ".join(call.line.rest())) if call.line else None
    if name is None and player.card and player.card.wild:
        raise Illegal("B16", "zoob.refusal.name_it")
    if name is None or name == SAID_ALOUD:
        return win(state, seat, Message("zoob.win.built"), call)
    return win(state, seat, Message("zoob.win.built_named", creation=name), call)
