"""What the table hands to its surfaces."""

from msgspec import Struct

from companion.engine.errors import Refusal
from companion.engine.events import Event
from companion.engine.house_rules import HouseRule, Value
from companion.engine.messages import Message
from companion.engine.view import View
from companion.storage.archive import GameSummary
from companion.table.records import Caller


class TableView(Struct, frozen=True, kw_only=True):
    """`game` is None before the first game. `log` is the last events, oldest first.

    `undo` and `redo` name the command that this caller could take back or do again.
    """

    rev: int
    number: int | None = None
    title: Message | None = None
    game: View | None = None
    house_rules: tuple[HouseRule, ...] = ()
    log: tuple[Event, ...] = ()
    undo: Message | None = None
    redo: Message | None = None
    warnings: tuple[Message, ...] = ()


class Answer(Struct, frozen=True):
    """`said` and `dice` are from commands that only show something."""

    view: TableView
    refusal: Refusal | None = None
    events: tuple[Event, ...] = ()
    said: tuple[Message, ...] = ()
    dice: tuple[int, ...] = ()


class Change(Struct, frozen=True):
    """LoggedCommand to every watcher once a command is saved."""

    rev: int
    caller: Caller
    events: tuple[Event, ...]


class GameOffer(Struct, frozen=True):
    """What set-up needs to know about one game. `remembered` rules are offered again."""

    id: str
    title: Message
    low: int
    high: int
    pawns: tuple[str, ...]
    house_rules: tuple[HouseRule, ...]
    defaults: dict[str, Value]
    remembered: dict[str, str]
    presets: dict[str, Message]
    packs: dict[str, Message]


class Lobby(Struct, frozen=True):
    """Everything for starting or resuming a game; the most recent first."""

    games: tuple[GameOffer, ...]
    stored: tuple[GameSummary, ...]
    recent_names: tuple[str, ...]
