"""Small pictures, kept as text in sheets/ and in each game's art/icons.txt."""

from functools import cache
from pathlib import Path
from typing import TypeAlias

from companion.game_files import game_files

# One number for each column of pixels, with the top pixel in its lowest bit.
Sprite: TypeAlias = tuple[int, ...]

ICON_HEIGHT = 7
_BITS = str.maketrans(".#", "01")


@cache
def sheet(name: str, folder: Path = Path(__file__).parent / "sheets") -> dict[str, tuple[str, ...]]:
    """The rows of each picture of a sheet."""
    text = (folder / f"{name}.txt").read_text("utf-8")
    pictures: dict[str, tuple[str, ...]] = {}
    for block in text.split("\n\n")[1:]:
        names, *rows = (line.split() for line in block.splitlines())
        pictures.update(zip(names, zip(*rows, strict=True), strict=True))
    return pictures


def from_rows(rows: tuple[str, ...]) -> Sprite:
    columns = zip(*reversed(rows), strict=True)
    return tuple(int("".join(column).translate(_BITS), 2) for column in columns)


@cache
def icon(name: str | None) -> Sprite:
    """A shared icon or a game's. Empty for an unknown one, so that its label stands alone."""
    if not name or name in sheet("icons"):
        return from_rows(sheet("icons").get(name or "", ()))
    sheets = (sheet("icons", path.parent) for path in game_files("art/icons.txt"))
    return from_rows(next((own[name] for own in sheets if name in own), ()))


def taller(sprite: Sprite) -> Sprite:
    return tuple(int("".join(bit * 2 for bit in f"{column:b}"), 2) for column in sprite)


@cache
def doubled(sprite: Sprite) -> Sprite:
    return tuple(column for column in taller(sprite) for _ in range(2))


@cache
def upright(sprite: Sprite) -> Sprite:
    """A wide icon stood on its end."""
    return tuple(
        sum((column >> row & 1) << place for place, column in enumerate(sprite))
        for row in range(ICON_HEIGHT)
    )


@cache
def enlarged(name: str | None, room: int) -> Sprite:
    """An icon as large as fits a square, from its finer drawing `NAME@2` if it has one."""
    sprite = icon(f"{name}@2") or icon(name)
    while sprite and 2 * max(len(sprite), max(sprite).bit_length()) <= room:
        sprite = _smoothly_doubled(sprite)
    return sprite


def _smoothly_doubled(sprite: Sprite) -> Sprite:
    """Scale2x: a corner takes the colour of its two neighbours, where only those two agree."""
    doubled_columns = []
    for before, column, after in zip((0, *sprite), sprite, (*sprite[1:], 0), strict=False):
        above, below = column << 1, column >> 1
        for side, other in ((before, after), (after, before)):
            free = (above ^ below) & (side ^ other)
            top, bottom = (
                column & ~(same := free & ~(side ^ near)) | side & same for near in (above, below)
            )
            doubled_columns.append(_spread(top) | _spread(bottom) << 1)
    return tuple(doubled_columns)


def _spread(column: int) -> int:
    return int("0".join(f"{column:b}"), 2)
