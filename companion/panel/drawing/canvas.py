"""One picture while it is being drawn."""

from functools import reduce
from operator import or_
from struct import pack

from PIL import Image

from companion.panel.drawing.fonts import LARGE, ROOMY, SMALL, TALL, Font
from companion.panel.drawing.sprites import Sprite
from companion.panel.drawing.text import shorten, wrap
from companion.panel.ports import HEIGHT, WIDTH

PAGE = 8
PAGES = HEIGHT // PAGE
_ALL_ROWS = (1 << HEIGHT) - 1


class Canvas:
    """Nothing is ever drawn past its room.

    `texts` is what the picture says, `large` what it says in large letters, and `cut` what
    had to be shortened or ran into something else.
    """

    def __init__(self) -> None:
        self.columns = [0] * WIDTH
        self.texts: list[str] = []
        self.large: list[str] = []
        self.cut: list[str] = []
        # Left, top, right and bottom of the lit pixels of all that was placed or written.
        self.boxes: list[tuple[int, int, int, int]] = []

    def image(self) -> Image.Image:
        data = pack(f"<{WIDTH}Q", *self.columns)
        sideways = Image.frombytes("1", (HEIGHT, WIDTH), data, "raw", "1;R")
        return sideways.transpose(Image.Transpose.TRANSPOSE)

    def sprite(self, sprite: Sprite, x: int, y: int) -> int:
        """Returns where the next thing may start."""
        columns, down, up = self.columns, max(y, 0), max(-y, 0)
        for place, column in enumerate(sprite, x):
            if column and 0 <= place < WIDTH:
                columns[place] |= column << down >> up & _ALL_ROWS
        return x + len(sprite) + 2 if sprite else x

    def place(self, sprite: Sprite, x: int, y: int) -> None:
        """A part of a screen that must touch no other."""
        if rows := reduce(or_, sprite, 0):
            top = (rows & -rows).bit_length() - 1
            self.boxes.append((x, y + top, x + len(sprite) - 1, y + rows.bit_length() - 1))
            self.sprite(sprite, x, y)

    def write(self, text: str, x: int, y: int, end: int = WIDTH, font: Font = ROOMY) -> None:
        """One line whose capitals begin at any row `y`."""
        shown = shorten(text, end - x, font)
        self.cut += [text] * (shown != text)
        self.texts += [shown] * bool(shown)
        self.large += [shown] * (font.pages > 1)
        self.place(font.render(shown), x, y - font.top - font.headroom)

    def fill(self, x: int, y: int, width: int, height: int) -> None:
        self.sprite(((1 << height) - 1,) * width, x, y)

    def box(self, x: int, y: int, width: int, height: int) -> None:
        whole, ends = (1 << height) - 1, 1 | 1 << (height - 1)
        self.sprite((whole, *[ends] * (width - 2), whole), x, y)

    def clear(self, x: int, y: int, width: int, height: int) -> None:
        self.fill(x, y, width, height)
        self.invert(x, y, width, height)

    def invert(self, x: int, y: int, width: int, height: int) -> None:
        rows = ((1 << max(y + height, 0)) - (1 << max(y, 0))) & _ALL_ROWS
        for place in range(max(x, 0), min(x + width, WIDTH)):
            self.columns[place] ^= rows

    def text(self, text: str, x: int, page: int, end: int = WIDTH, font: Font = SMALL) -> int:
        """One line between `x` and `end`. Returns where the next thing may start."""
        shown = shorten(text, end - x, font)
        sprite = font.render(shown)
        rows = ((1 << (font.pages * PAGE - 1)) - 1) << (page * PAGE)
        in_the_way = any(column & rows for column in self.columns[x : x + len(sprite)])
        if shown != text or in_the_way or x < 0 or page + font.pages > PAGES:
            self.cut.append(text)
        self.texts.append(shown)
        if font.pages > 1:
            self.large.append(shown)
        return self.sprite(sprite, x, page * PAGE)

    def right(self, text: str, end: int, page: int, font: Font = SMALL) -> int:
        """One line that stops at `end`. Returns where the thing before it must stop."""
        x = max(end - font.width(text), 0)
        self.text(text, x, page, end, font)
        return x - 3 if text else end

    def centred(self, text: str, page: int, font: Font = SMALL) -> None:
        self.text(text, max((WIDTH - font.width(text)) // 2, 0), page, WIDTH, font)

    def paragraph(self, text: str, x: int, page: int, pages: int, end: int = WIDTH) -> int:
        """Wrapped into at most `pages` lines. Returns the first page left free."""
        lines = list(wrap(text, end - x))
        if len(lines) > pages > 0:
            lines[pages - 1 :] = [" ".join(lines[pages - 1 :])]
        for offset, line in enumerate(lines[:pages]):
            self.text(line, x, page + offset, end)
        return page + min(len(lines), pages)

    def fact(self, text: str, x: int, page: int, end: int = WIDTH) -> None:
        """Two pages high, in the largest letters that fit."""
        for font in (LARGE, TALL):
            if font.width(text) <= end - x:
                self.text(text, x, page, end, font)
                return
        self.paragraph(text, x, page, 2, end)
