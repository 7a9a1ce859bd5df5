"""What a key will do, after the key's printed name."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.panel.drawing.canvas import PAGE, PAGES, Canvas
from companion.panel.drawing.fonts import SMALL
from companion.panel.ports import WIDTH

LAST_PAGE = PAGES - 1
_GAP = 4


class Hint(NamedTuple):
    """A key and what it does. With no `key`, it says why no key does anything."""

    key: str
    does: str
    icon: str | None = None

    @property
    def indent(self) -> int:
        return SMALL.width(self.key) + 4 if self.key else 0

    @property
    def width(self) -> int:
        return self.indent + SMALL.width(self.does)


def key_cap(canvas: Canvas, name: str, x: int, page: int) -> int:
    """Dark letters on a lit ground. Returns where the next thing may start."""
    if not name:
        return x
    canvas.text(name, x + 1, page)
    width = SMALL.width(name) + 2
    canvas.invert(x, page * PAGE, width, PAGE)
    canvas.fill(x, page * PAGE - 1, width, 1)
    return x + width + 2


def draw_hint(canvas: Canvas, hint: Hint, x: int = 0, page: int = LAST_PAGE) -> None:
    canvas.text(hint.does, key_cap(canvas, hint.key, x, page), page)


def draw_line(canvas: Canvas, hints: Sequence[Hint]) -> None:
    """The last line: the first hint, and the second if there is room for it."""
    for hint in hints[:1]:
        draw_hint(canvas, hint)
    if len(hints) > 1 and share_a_line(hints[:2]):
        draw_hint(canvas, hints[1], WIDTH - hints[1].width)


def draw_over_the_hints(canvas: Canvas, text: str) -> None:
    """A passing remark, on a lit band."""
    top = LAST_PAGE * PAGE - 1
    canvas.clear(0, top - 1, WIDTH, PAGE + 2)
    canvas.centred(text, LAST_PAGE)
    canvas.invert(0, top, WIDTH, PAGE + 1)


def share_a_line(hints: Sequence[Hint]) -> bool:
    return sum(hint.width + _GAP for hint in hints) - _GAP <= WIDTH
