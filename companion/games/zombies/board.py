"""What the rules need to know about space. Cardboard and the town each answer in their way."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any

from companion.engine.call import Call
from companion.engine.display import Drawing
from companion.engine.errors import Refusal
from companion.engine.game import Verb
from companion.engine.messages import Message
from companion.engine.options import Form, Option
from companion.games.zombies.state import PlayedCard, ZombiesState


class BoardRules(ABC):
    """The rules that depend on where the board is: on the table, or in the box."""

    # The commands that only this board has, or has in a form of its own.
    verbs: Mapping[str, Verb[ZombiesState]]
    # Whether the players must count what a card kills.
    asks_for_counts: bool

    def set_up(self, state: ZombiesState, call: Call) -> ZombiesState:
        return state

    @abstractmethod
    def settle(self, state: ZombiesState, call: Call) -> ZombiesState:
        """Take one step that needs no player; the same state if there is none."""

    @abstractmethod
    def options(self, state: ZombiesState, room: int) -> Iterator[Option]:
        """Its commands at this prompt. More than `room` of them are asked in two steps."""

    @abstractmethod
    def card_part(self, state: ZombiesState, playing: PlayedCard, call: Call) -> ZombiesState:
        """Do, or ask for, the card's first effect, which needs the board; then the others."""

    def horde_refusal(self, state: ZombiesState) -> Refusal | None:
        """Why the move can't end here."""
        return None

    def is_inside(self, state: ZombiesState, seat: int, building: str) -> bool:
        """Whether the seat's pawn is in that building (Z25)."""
        return True

    def reminders(self, state: ZombiesState) -> Iterator[Message]:
        return iter(())

    def forms(self, state: ZombiesState) -> Iterator[Form]:
        return iter(())

    def fields(self, state: ZombiesState) -> dict[str, Any]:
        return {}

    def player_fields(self, state: ZombiesState, seat: int) -> dict[str, Any]:
        return {}

    def drawing(self, state: ZombiesState) -> Drawing | None:
        return None

    def check(self, state: ZombiesState) -> None:  # noqa: B027 (cardboard can't be checked)
        """Raise BrokenInvariant if the board can't be so."""
