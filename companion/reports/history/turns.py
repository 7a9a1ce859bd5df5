"""The last few turns of a game, and what each one gained."""

from collections import Counter
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from companion.engine.events import Event
from companion.storage.archive import Archive
from companion.storage.codec import decode_events

# Bounds the reading in a game whose turns never end.
_MOST_MOVES = 300


class PastTurn(NamedTuple):
    """What was played in one turn. `gains` is by seat and counter, and leaves corrections out."""

    serial: int
    seat: int
    events: list[Event]
    gains: Counter[tuple[int, str]]


def last_turns(archive: Archive, number: int, count: int) -> list[PastTurn]:
    """The newest first, along the moves that were not undone."""
    stored = archive.stored(number)
    game = archive.referees[stored.kind].game
    moves = islice(archive.journal.moves_back_from(stored.head), _MOST_MOVES)
    steps = pairwise((move, archive.state_after(stored, move)) for move in moves)
    turns = []
    # The move that ends a turn already stands in the next, so it counts for its parent's.
    for (serial, seat), played in islice(
        groupby(steps, lambda s: (s[1][1].serial, s[1][1].turn)), count
    ):
        turn = PastTurn(serial, seat, [], Counter())
        for (move, after), (_, before) in played:
            events = decode_events(move.events)
            turn.events[:0] = events
            for each in () if any(e.kind == "correction" for e in events) else before.seats:
                for field, now in game.counts(after, each).items():
                    turn.gains[each, field] += max(now - game.counts(before, each)[field], 0)
        turns.append(turn)
    return turns
