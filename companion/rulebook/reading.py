"""A game's rulebook.toml, and the table's values in its texts."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import TypeAlias

import msgspec
from msgspec import Struct

from companion.game_files import game_files

ByLanguage: TypeAlias = dict[str, str]

_SLOT = re.compile(r"\{(\w+)(?::([^{}]*))?\}")


class HouseText(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What a house rule does.

    `asks` is ways in which people ask for it, each ending in "?". They are searched, and never
    shown. `near` is the ids of the articles to read next.
    """

    text: ByLanguage
    asks: ByLanguage = {}
    near: tuple[str, ...] = ()


class RuleText(HouseText, frozen=True, kw_only=True):
    """A numbered rule. The docs mark `board` with ▦ and `ours` with †, and link to `code`."""

    topic: str
    title: ByLanguage
    code: tuple[str, ...] = ()
    board: bool = False
    ours: bool = False


class Source(Struct, frozen=True, forbid_unknown_fields=True):
    """One file. `house_number` is the rule that a house rule with no neighbour comes under."""

    goal: str | None = None
    house_number: str = ""
    topics: dict[str, ByLanguage] = {}
    articles: dict[str, RuleText] = {}
    house_rules: dict[str, HouseText] = {}
    phrases: dict[str, ByLanguage] = {}


@cache
def source_of(game: str) -> Source:
    """With what all games share. A game with no file has only that."""
    paths = (path for path in game_files("rulebook.toml") if path.parent.name == game)
    own, common = next(map(_read, paths), Source()), _read(Path(__file__).with_name("common.toml"))
    return msgspec.structs.replace(
        own,
        topics=own.topics | common.topics,
        house_rules=common.house_rules | own.house_rules,
        phrases=common.phrases | own.phrases,
    )


def filled(text: str, values: Mapping[str, object]) -> str:
    """A slot is a value, a count with its noun, or the words for each of a value's choices.

    >>> filled("{n}; {n:life/lives}; {mood:good=yes|bad=no}", {"n": 1, "mood": "bad"})
    '1; 1 life; no'
    """

    def words(slot: re.Match[str]) -> str:
        value, forms = values[slot[1]], slot[2]
        if not forms:
            return str(value)
        if "=" in forms:
            return dict(form.split("=", 1) for form in forms.split("|")).get(str(value), "")
        return f"{value} {forms.split('/')[value != 1]}"

    return _SLOT.sub(words, text)


@cache
def _read(path: Path) -> Source:
    return msgspec.convert(tomllib.loads(path.read_text("utf-8")), Source)
