"""What an undo passes over: commands that were no part of the moves that it takes back."""

from typing import NamedTuple

from companion.engine.errors import Illegal, Refusal
from companion.engine.line import split
from companion.engine.referee import Outcome
from companion.engine.state import State
from companion.storage.archive import Archive
from companion.storage.codec import decode_events
from companion.storage.records import JournalEntry, StoredGame
from companion.table.position import verb_of
from companion.table.records import BOT

_OF_THE_TABLE = ("join", "rename", "order", "pawn", "rule")
_OF_A_SEAT = ("set", "add", "give", "leave")


class Kept(NamedTuple):
    """The commands that are done again after an undo, each with its outcome, and those lost."""

    again: list[tuple[JournalEntry, Outcome[State]]]
    lost: list[JournalEntry]


class Keeper:
    """Sorts one game's moves into those that an undo takes back and those that it keeps."""

    def __init__(self, archive: Archive, stored: StoredGame) -> None:
        self._archive, self._stored = archive, stored
        self._referee = archive.referees[stored.kind]

    def turn_start(self) -> int:
        """The move that began the turn in which a person last played."""
        moves = self._archive.journal.moves_back_from(self._stored.head)
        if not any(map(self._is_play, moves)):
            raise Illegal(None, "table.no_turn_to_undo")
        start = next(moves)
        for move in moves:
            if move.serial != start.serial:
                break
            start = move
        return start.rev

    def since(self, rev: int, after: int | None = None) -> Kept:
        """What was no part of a turn since the move `after`, done again on top of `rev`."""
        journal, moves = self._archive.journal, []
        for move in journal.moves_back_from(self._stored.head):
            if move.rev <= (after or rev):
                break
            moves.append(move)
        state, kept = self._archive.state_after(self._stored, journal.entry(rev)), Kept([], [])
        for move in filter(self._is_aside, reversed(moves)):
            if (outcome := self._again(state, move)) is None:
                kept.lost.append(move)
            elif outcome.events:
                kept.again.append((move, outcome))
                state = outcome.state
        return kept

    def _is_play(self, move: JournalEntry) -> bool:
        if move.via == BOT or move.parent is None:
            return False
        return _moves_the_game_on(move) or not self._is_aside(move)

    def _is_aside(self, move: JournalEntry) -> bool:
        """Whether it is about the company, a house rule, a secret card or another's counters."""
        verb, events = verb_of(move), decode_events(move.events)
        if verb in (*_OF_THE_TABLE, *self._referee.game.outside_turns):
            return True
        if verb not in _OF_A_SEAT or not move.parent or not events:
            return False
        first = events[0]
        if first.kind != "correction" or first.text.key == "event.set_turn":
            return False
        turn = self._state_before(move).turn
        return bool({first.seat, first.victim} - {None, turn})

    def _again(self, state: State, move: JournalEntry) -> Outcome[State] | None:
        """None unless it means there just what it meant when it was sent."""
        try:
            outcome = self._referee.judge(state, split(move.text), self._stored.seed, move.seat)
        except Refusal:
            return None
        if verb_of(move) in self._referee.game.outside_turns:
            return outcome
        events = decode_events(move.events)
        # What the player at turn gave or got may be just what the undo takes back.
        if verb_of(move) == "give" and state.turn in (events[0].seat, events[0].victim):
            return None
        return outcome if outcome.events == events and not _moves_the_game_on(move) else None

    def _state_before(self, move: JournalEntry) -> State:
        assert move.parent
        return self._archive.state_after(self._stored, self._archive.journal.entry(move.parent))


def _moves_the_game_on(move: JournalEntry) -> bool:
    return any(event.kind in ("turn", "win") for event in decode_events(move.events))
