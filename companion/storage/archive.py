"""The stored games, for reading."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from companion.engine.errors import Invalid
from companion.engine.game import Game
from companion.engine.messages import Message
from companion.engine.referee import Referee
from companion.engine.state import State
from companion.storage.codec import Codec
from companion.storage.reader import JournalReader
from companion.storage.records import JournalEntry, StoredGame

_LARGEST_NUMBER = 999_999_999


class GameSummary(Struct, frozen=True):
    """A stored game as a list shows it."""

    number: int
    title: Message
    names: tuple[str, ...]
    winner: int | None
    turns: int
    started: int
    date: str | None = None

    def standing(self) -> Message:
        if self.winner:
            return Message("table.won_by", name=self.names[self.winner - 1])
        return Message("table.at_turn", n=self.turns)

    def line(self) -> Message:
        return Message(
            "table.stored_game",
            number=self.number,
            game=self.title,
            names=self.names,
            standing=self.standing(),
        )


class Archive:
    """The stored games with their rules. One whose rules are not installed is passed over."""

    def __init__(self, journal: JournalReader, games: Mapping[str, Game[Any]]) -> None:
        self.journal = journal
        self.referees = {name: Referee(game) for name, game in games.items()}
        self.codec = Codec(journal.pack)

    def games(self, limit: int | None = None) -> list[StoredGame]:
        """The most recently touched first."""
        return [game for game in self.journal.games(limit) if game.kind in self.referees]

    def stored(self, number: int) -> StoredGame:
        stored = self.journal.game(number) if 0 < number <= _LARGEST_NUMBER else None
        if stored is None or stored.kind not in self.referees:
            raise Invalid("table.no_such_game", number=number)
        return stored

    def state_after(self, stored: StoredGame, move: JournalEntry) -> State:
        assert move.state
        try:
            state: State = self.codec.state(self.referees[stored.kind].game, move.state)
        except (ValueError, LookupError, TypeError) as error:
            raise Invalid("storage.cannot_show", number=stored.number) from error
        return state

    def state(self, stored: StoredGame) -> State:
        return self.state_after(stored, self.journal.entry(stored.head))

    def summarise(self, game: StoredGame) -> GameSummary:
        title = self.referees[game.kind].game.title
        return GameSummary(game.number, title, game.names, game.winner, game.serial, game.started)
