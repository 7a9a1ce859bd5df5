"""Where a game stands in the journal, and which way undo leads from there."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from companion.engine.errors import Illegal, NotYours, Refusal
from companion.engine.events import Event
from companion.engine.messages import Message
from companion.engine.state import State
from companion.storage.codec import decode_events
from companion.storage.records import JournalEntry, StoredGame
from companion.table.records import BOT

LOG_EVENTS = 12


class Position(Struct, frozen=True):
    """Where a game stands. `undo` names a person's last command, and `redo` the last undone."""

    stored: StoredGame
    head: JournalEntry
    state: State
    log: tuple[Event, ...]
    latest: tuple[Event, ...]
    undo: Message | None
    redo: Message | None


def name_of(move: JournalEntry) -> Message:
    """A move is known by the first thing that it did."""
    told = (event.text for event in decode_events(move.events) if event.kind != "override")
    return next(told, Message.written(move.public))


def recent_events(moves: Iterator[JournalEntry]) -> tuple[Event, ...]:
    """`moves` runs backwards from the head."""
    backwards = (event for move in moves for event in reversed(decode_events(move.events)))
    return tuple(islice(backwards, LOG_EVENTS))[::-1]


def last_persons_move(moves: Iterator[JournalEntry]) -> JournalEntry | None:
    """Undo passes over bots' moves, which they would only make again."""
    return next((move for move in moves if move.via != BOT and move.parent is not None), None)


def turn_start(moves: Iterator[JournalEntry]) -> int:
    """The move that began the turn in which the last person's move was made."""
    last_persons_move(moves)
    start = next(moves)
    for move in moves:
        if move.serial != start.serial:
            break
        start = move
    return start.rev


def undo_refusal(position: Position, seat: int | None) -> Refusal | None:
    if position.undo is None:
        return Illegal(None, "table.nothing_to_undo")
    if seat is not None and (position.head.seat != seat or position.head.revealed):
        return NotYours("table.undo_is_the_tables")
    return None
