"""The bitmap fonts. Accented letters are put together from a letter and a mark."""

import unicodedata
from functools import lru_cache

from companion.panel.drawing.sprites import Sprite, from_rows, sheet, taller

UNKNOWN = "□"

_MARKS = {
    "\u0300": "grave",
    "\u0301": "acute",
    "\u0302": "circumflex",
    "\u0303": "tilde",
    "\u0308": "diaeresis",
    "\u0327": "cedilla",
}
_STAND_INS = {
    **dict.fromkeys("“”«»", '"'),
    **dict.fromkeys("‘’`´", "'"),
    **dict.fromkeys("–—−", "-"),
    **dict(zip("øØłŁđĐðÐ→←↑↓▶◀▲▼►◄", "oOlLdDdD▸◂▴▾▸◂▴▾▸◂", strict=True)),
    **{"ß": "ss", "æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "þ": "th", "Þ": "Th"},
}


def legible(text: str) -> str:
    """The text in letters that the fonts have: Łukasz is Lukasz, Σοφία stays, and 李 is □."""
    return text if text.isascii() and "`" not in text else "".join(map(_legible, text))


@lru_cache(maxsize=512)
def _legible(letter: str) -> str:
    known = sheet("small")
    if letter in known or letter.isspace():
        return letter
    if letter in _STAND_INS:
        return _STAND_INS[letter]
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if base.isascii() and len(marks) == 1 and marks[0] in _MARKS:
        return letter
    parts = unicodedata.normalize("NFKD", letter)
    plain = [part for part in parts if unicodedata.category(part) not in ("Mn", "Me", "Cf")]
    if all(part in known for part in plain):
        return "".join(plain)
    from companion.panel.drawing.other_alphabets import has_letter  # few tables need it

    return letter if has_letter(letter) else UNKNOWN


def has_accented_capital(text: str) -> bool:
    return any(letter.isupper() and unicodedata.decomposition(letter) for letter in text)


class Font:
    """Proportional, with one pixel between letters."""

    pages = 1
    # The row at which its capitals begin, headroom apart.
    top = 0
    _space = 2
    _sheet = "small"
    # The rows that a capital gives up to make room for its accent, and how far the accent rises.
    _spare_rows: tuple[int, ...] = (1, 5)
    _accent_rise = 0
    _capitals = 7

    def __init__(self, headroom: int = 0) -> None:
        # Rows added above the letters, where capitals have their accents and keep their height.
        self.headroom = headroom
        self._glyphs: dict[str, Sprite] = {}
        # Most of a picture's words were in the last one too.
        self.render = lru_cache(maxsize=256)(self._render)
        self.width = lru_cache(maxsize=1024)(self._width)

    def _render(self, text: str) -> Sprite:
        return tuple([column for letter in legible(text) for column in self._spaced(letter)][:-1])

    def _width(self, text: str) -> int:
        return max(sum([len(self._spaced(letter)) for letter in legible(text)]) - 1, 0)

    def _spaced(self, letter: str) -> Sprite:
        if letter not in self._glyphs:
            glyph = (0,) * self._space if letter.isspace() else self.glyph(letter)
            self._glyphs[letter] = (*glyph, 0)
        return self._glyphs[letter]

    def glyph(self, letter: str) -> Sprite:
        pictures = sheet(self._sheet)
        if letter in pictures:
            return self._lowered(from_rows(pictures[letter]))
        base, *marks = list(unicodedata.normalize("NFD", letter))
        if marks and base in pictures and marks[0] in _MARKS:
            return self._accented(base, _MARKS[marks[0]])
        from companion.panel.drawing.other_alphabets import outline_glyph

        return self._lowered(outline_glyph(letter, self._capitals))

    def _lowered(self, sprite: Sprite) -> Sprite:
        return tuple(column << self.headroom for column in sprite)

    def _accented(self, base: str, mark: str) -> Sprite:
        pictures = sheet(self._sheet)
        rows, accent = pictures["ı" if base == "i" else base], from_rows(pictures[mark])
        if base.isupper() and mark != "cedilla" and self.headroom:
            rows = ("." * len(rows[0]),) * self.headroom + rows
            accent = tuple(column >> self._accent_rise for column in accent)
        elif base.isupper() and mark != "cedilla":
            kept = (row for index, row in enumerate(rows) if index not in self._spare_rows)
            rows = ("." * len(rows[0]),) * len(self._spare_rows) + tuple(kept)
            accent = tuple(column >> self._accent_rise for column in accent)
        else:
            rows, accent = ("." * len(rows[0]),) * self.headroom + rows, self._lowered(accent)
        columns = [*from_rows(rows), *[0] * (len(accent) - len(rows[0]))]
        for place, column in enumerate(accent, (len(columns) - len(accent)) // 2):
            columns[place] |= column
        return tuple(columns)


class _Tall(Font):
    """The small font at twice the height, for a fact too long for the large one."""

    pages = 2

    def glyph(self, letter: str) -> Sprite:
        return taller(SMALL.glyph(letter))


class _Large(Font):
    pages = 2
    _space = 3
    _sheet = "large"
    _spare_rows = (5,)
    _accent_rise = 2
    _capitals = 12
    top = 2

    def glyph(self, letter: str) -> Sprite:
        base = unicodedata.normalize("NFD", letter)[0]
        if base in sheet("small") and base not in sheet(self._sheet):
            return self._lowered(TALL.glyph(letter))
        return super().glyph(letter)


SMALL, TALL, LARGE = Font(), _Tall(), _Large()
ROOMY, ROOMY_LARGE = Font(headroom=2), _Large(headroom=1)
