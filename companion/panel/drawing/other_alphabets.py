"""Letters that our own fonts lack, such as Cyrillic and Greek, drawn from Source Sans Pro."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from companion.panel.drawing.sprites import Sprite

# For each height of our capitals: the weight and size that match, and the rows above the baseline.
_MATCHES = {7: ("Regular", 10, 7), 12: ("Bold", 18, 14)}
_NEVER_A_LETTER = "\U0010ffff"


def has_letter(letter: str) -> bool:
    """A font draws all that it lacks as one and the same box."""
    return letter.isalpha() and outline_glyph(letter, 12) != outline_glyph(_NEVER_A_LETTER, 12)


@cache
def outline_glyph(letter: str, capitals: int) -> Sprite:
    """In the rows of our font whose capitals are this high."""
    weight, size, baseline = _MATCHES[capitals]
    rows = range(baseline + capitals // 6)
    picture = Image.new("1", (2 * size, len(rows)))
    ImageDraw.Draw(picture).text((2, baseline), letter, 1, _font(weight, size), "ls")
    left, _, right, _ = picture.getbbox() or (0, 0, 0, 0)
    return tuple(sum(bool(picture.getpixel((x, y))) << y for y in rows) for x in range(left, right))


@cache
def _font(weight: str, size: int) -> ImageFont.FreeTypeFont:
    package = find_spec("font_source_sans_pro")
    assert package
    return ImageFont.truetype(
        Path(str(package.origin)).parent / f"files/SourceSansPro-{weight}.otf", size
    )
