"""A player's faces, held against a fair die."""

from collections.abc import Iterable
from math import erfc, exp, pi, sqrt

from msgspec import Struct

from companion.engine.dice import FACES
from companion.engine.messages import Message
from companion.reports.history.transcript import Transcript

# The chi-squared test wants five of each face to be expected.
ENOUGH_ROLLS = 30
# Of all records of a fair die, this share is called unusual by each of the two tests.
UNUSUAL = 0.01
_FAIR_MEAN, _FAIR_VARIANCE = 3.5, 35 / 12


class DiceRecord(Struct, frozen=True):
    """How often each face from 1 to 6 came up."""

    faces: tuple[int, ...] = (0,) * len(FACES)

    @classmethod
    def of(cls, faces: Iterable[int]) -> "DiceRecord":
        return cls(tuple(map(list(faces).count, FACES)))

    def __add__(self, other: "DiceRecord") -> "DiceRecord":
        return DiceRecord(tuple(a + b for a, b in zip(self.faces, other.faces, strict=True)))

    @property
    def rolls(self) -> int:
        return sum(self.faces)

    @property
    def mean(self) -> float:
        pips = sum(face * count for face, count in zip(FACES, self.faces, strict=True))
        return pips / (self.rolls or 1)

    def chance_as_uneven(self) -> float:
        """The chance of a fair die being this uneven: chi-squared, 5 degrees of freedom."""
        expected = self.rolls / len(FACES)
        x = sum((count - expected) ** 2 for count in self.faces) / expected
        return erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3)

    def share_beaten(self) -> float:
        """The share of fair dice that, rolled as often, would have the lower total."""
        deviations = (self.mean - _FAIR_MEAN) / sqrt(_FAIR_VARIANCE / self.rolls)
        return erfc(-deviations / sqrt(2)) / 2

    def verdict(self) -> Message:
        if self.rolls < ENOUGH_ROLLS:
            return Message("history.dice.too_few")
        beaten = self.share_beaten()
        if min(beaten, 1 - beaten) < UNUSUAL / 2:
            return Message("history.dice.low" if beaten < 0.5 else "history.dice.high")
        if self.chance_as_uneven() < UNUSUAL:
            return Message("history.dice.uneven")
        return Message("history.dice.fair", percent=min(max(round(beaten * 100), 1), 99))

    def mean_text(self) -> Message:
        whole, tenths = divmod(round(self.mean * 10), 10)
        return Message("history.decimal", whole=whole, tenths=tenths)


def game_dice(transcript: Transcript, real: bool | None = None) -> tuple[DiceRecord, ...]:
    """Each seat's faces in one game. `real` picks only those of real dice, or only the box's.

    An undone roll doesn't count, since rolling again gave the same face.
    """
    rolls = [e.roll for e in transcript.standing_events() if e.roll and real in (None, e.roll.real)]
    seats = range(1, len(transcript.game.names) + 1)
    return tuple(DiceRecord.of(roll.face for roll in rolls if roll.seat == seat) for seat in seats)
