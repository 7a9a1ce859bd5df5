"""Cutting TOML into its headers and assignments, which tomllib gives no lines for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from companion.engine.messages import Message
from companion.packs.faults import MAX_NESTING, MAX_VALUES, UnreadableFile

# A string that is left open ends with its line, or with the file. Nothing here backtracks.
_TOKEN = re.compile(
    r"""
      "{3} (?: [^"\\] | \\. | "(?!"") )*+ "{0,5}
    | '{3} (?: [^'] | '(?!'') )*+ '{0,5}
    | " (?: [^"\\\n] | \\[^\n] )*+ "?
    | ' [^'\n]*+ '?
    | “ [^”"\n]*+ [”"]?
    | \# [^\n]*+
    | [^\s"'“\#\[\]{},=.]++
    | \S | \n
    """,
    re.VERBOSE | re.DOTALL,
)
# No line of a list looks like this, so the list above it was left open.
_FRESH_START = re.compile(r"[ \t]*+(?:[\w.-]++[ \t]*+=|\[\[?[a-z][\w.-]*+\]\]?[ \t]*+(?:[#\n]|\Z))")


@dataclass
class Statement:
    """A TOML header, or an assignment with its `key` and the line of each of its `items`."""

    line: int
    start: int
    text: str = ""
    key: str | None = None
    items: list[int] = field(default_factory=list)


def statements(text: str) -> Iterator[Statement]:
    """The statements of a text. Raises UnreadableFile for what would take tomllib long, or deep."""
    text += "\n"
    current: Statement | None = None
    depth, previous = 0, ""
    for line, token, start in _tokens(text):
        if token == "\n":
            if current and (depth <= 0 or _FRESH_START.match(text, start + 1)):
                current.text = text[current.start : start]
                yield current
                current, depth = None, 0
            continue
        current = current or Statement(line, start)
        if token == "=" and current.key is None:
            current.key = text[current.start : start]
        elif depth == 1 and previous in ("[", ",") and current.key and token != "]":
            current.items.append(line)
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if depth > MAX_NESTING:
            raise UnreadableFile(Message("pack.too_deep", limit=MAX_NESTING), line)
        previous = token
    if current:
        current.text = text[current.start :]
        yield current


def _tokens(text: str) -> Iterator[tuple[int, str, int]]:
    """Each token but the comments, with its line and offset."""
    line, dots, values = 1, 0, 0
    for match in _TOKEN.finditer(text):
        token = match[0]
        dots = 0 if token in ("\n", ",", "=") else dots + (token == ".")
        values += token in ("=", "[")
        if dots > MAX_NESTING:
            raise UnreadableFile(Message("pack.too_deep", limit=MAX_NESTING), line)
        if values > MAX_VALUES:
            raise UnreadableFile(Message("pack.too_many_values", limit=MAX_VALUES))
        if token[0] != "#":
            yield line, token, match.start()
        line += token.count("\n")
