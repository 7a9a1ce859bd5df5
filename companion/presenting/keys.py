"""The names of the box's keys."""

from typing import Literal, TypeAlias, get_args

Key: TypeAlias = Literal["blue", "red", "prev", "next", "back", "view", "menu"]
KEYS: tuple[Key, ...] = get_args(Key)
