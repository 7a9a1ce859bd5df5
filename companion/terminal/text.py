"""Columns and emphasis."""

import io
import os
import sys
import unicodedata
from collections.abc import Collection, Sequence


class Ink:
    """Emphasis, where the output is a terminal that wants it."""

    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled

    def bold(self, text: str) -> str:
        return self._styled(text, 1)

    def dim(self, text: str) -> str:
        return self._styled(text, 2)

    def alarm(self, text: str) -> str:
        return self._styled(text, 31)

    def _styled(self, text: str, code: int) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if self._enabled and text else text


def prepare_output() -> Ink:
    """A letter that the terminal's encoding lacks becomes "?", rather than an error."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return Ink(sys.stdout.isatty() and not plain)


def width(text: str) -> int:
    """In a terminal's cells."""
    spacing = (letter for letter in text if not unicodedata.combining(letter))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in spacing)


def columns(rows: Sequence[Sequence[str]], numbers: Collection[int] = ()) -> list[str]:
    """Rows of equal length, lined up. The columns in `numbers` are set to the right."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]

    def padded(index: int, cell: str) -> str:
        gap = " " * (widths[index] - width(cell))
        return gap + cell if index in numbers else cell + gap

    return ["  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in rows]
