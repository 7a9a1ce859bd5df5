"""The names of the box's keys."""

from typing import Literal, TypeAlias, TypeGuard, get_args

Key: TypeAlias = Literal["blue", "red", "prev", "next", "back", "view", "menu"]
KEYS: tuple[Key, ...] = get_args(Key)

# A number pad's, which pick an item at once.
Digit: TypeAlias = Literal["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"]
DIGITS: tuple[Digit, ...] = get_args(Digit)


def is_digit(key: str) -> TypeGuard[Digit]:
    return key in DIGITS
