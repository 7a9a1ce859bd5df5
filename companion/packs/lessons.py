"""Reading a game's lessons, which nothing does until somebody is being taught."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec

from companion.engine.lessons import Lesson
from companion.game_files import game_files


@cache
def lessons_of(game: str) -> dict[str, Lesson]:
    """By their ids, in the order of telling. The table has the shape of a pack's tables."""
    path = _file_of(game)
    tables = tomllib.loads(path.read_text("utf-8"))["lessons"] if path else {}
    return msgspec.convert(tables, dict[str, Lesson])


def has_lessons(game: str) -> bool:
    return _file_of(game) is not None


@cache
def _file_of(game: str) -> Path | None:
    return next((path for path in game_files("lessons.toml") if path.parent.name == game), None)
