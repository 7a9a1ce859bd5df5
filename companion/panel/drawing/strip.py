"""A row of icons, one for each thing that the cursor can reach."""

from collections.abc import Sequence

from companion.panel.drawing.canvas import PAGE, Canvas
from companion.panel.drawing.sprites import ICON_HEIGHT, Sprite, icon, upright
from companion.panel.ports import WIDTH

_CELL = 9


def is_tall(icons: Sequence[str | None]) -> bool:
    """A wide icon is stood on end."""
    return any(len(icon(name)) > ICON_HEIGHT for name in icons)


def draw_strip(
    canvas: Canvas,
    icons: Sequence[str | None],
    cursor: int | None,
    gap: int | None,
    y: int,
    room: int = 0,
) -> int:
    """Spread over `room`, or else close up at the left. Returns where it ends.

    With a `gap`, a question mark stands there until the cursor leaves it.
    """
    tall = is_tall(icons)
    height = 2 * PAGE - 1 if tall else ICON_HEIGHT
    cells = [_narrow(icon(name) or icon("dot")) for name in icons]
    place = cursor
    if gap is not None:
        cells.insert(gap, icon("question") if cursor is None else ())
        place = gap if cursor is None else cursor + (cursor >= gap)
    most = WIDTH // _CELL
    first = (place or 0) // most * most
    cells = cells[first : first + most]
    pitch = min(room // len(cells), _CELL + 4) if room else _CELL
    left = (room - pitch * len(cells)) // 2 if room else 0
    strip = Canvas()
    for index, cell in enumerate(cells):
        x = left + index * pitch
        drop = (height - ICON_HEIGHT) // 2 if max(cell, default=0) < 1 << PAGE else 0
        strip.sprite(cell, x + (_CELL - len(cell)) // 2, 1 + drop)
        if cursor is not None and first + index == place:
            strip.invert(x, tall, _CELL, height + 2 - tall)
    end = left + pitch * len(cells)
    canvas.place(tuple(strip.columns[:end]), 0, y - 1)
    return end


def _narrow(sprite: Sprite) -> Sprite:
    return upright(sprite) if len(sprite) > ICON_HEIGHT else sprite
