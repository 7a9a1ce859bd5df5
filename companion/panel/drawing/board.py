"""A window on the board, around one square."""

from typing import NamedTuple

from msgspec.structs import replace

from companion.engine.display import Drawing, Marker, Space
from companion.engine.options import Point
from companion.panel.drawing.canvas import Canvas
from companion.panel.drawing.fonts import SMALL
from companion.panel.drawing.sprites import ICON_HEIGHT, Sprite, icon, upright
from companion.panel.ports import WIDTH

MAP_WIDTH = 57
MAP_LEFT = WIDTH - MAP_WIDTH

_SQUARE = 8
# Spots need room for their links, and for a piece's shape stood on end.
_SPOT = (12, 18)


class Preview(NamedTuple):
    """What the option under the cursor would do."""

    at: Point | None = None
    origin: Point | None = None
    stamp: str | None = None


def draw_board(canvas: Canvas, board: Drawing, preview: Preview, seat: int, rows: int) -> None:
    """At the top right. `seat` is drawn as a pawn, and the other players as their numbers."""
    window = _Window(board, preview, rows + 1)
    for one, other in board.links:
        window.link(one, other)
    spaces = {space.at: space for space in board.spaces} | _stamped(board, preview)
    markers: dict[Point, list[Marker]] = {}
    for marker in board.markers:
        markers.setdefault(marker.at, []).append(marker)
    for at, space in spaces.items():
        if window.shows(at):
            window.space(space, _picture(space, markers.get(at, []), seat))
    if preview.at:
        window.frame(preview.at, 1) if preview.stamp else window.light(preview.at)
    if preview.origin and preview.origin != preview.at:
        window.frame(preview.origin, 0)
    shown = (1 << rows) - 1
    canvas.place(tuple(column & shown for column in window.canvas.columns[:MAP_WIDTH]), MAP_LEFT, 0)


def _stamped(board: Drawing, preview: Preview) -> dict[Point, Space]:
    if not (preview.at and preview.stamp):
        return {}
    x, y = preview.at
    moved = (replace(s, at=(s.at[0] + x, s.at[1] + y)) for s in board.stamps[preview.stamp])
    return {space.at: space for space in moved}


def _picture(space: Space, markers: list[Marker], seat: int) -> Sprite:
    """A square has room for one thing, so it shows what matters most."""
    seats = [marker.seat for marker in markers if marker.seat]
    thing = next((marker.icon for marker in reversed(markers) if not marker.seat), None)
    if seats:
        pawn = icon("pawn") if seat in seats else SMALL.render(str(seats[0]))
        return (thing and icon(f"pawn-on-{thing}")) or pawn
    if thing:
        return icon(thing) or SMALL.render(thing[:1].upper())
    sprite = icon(space.icon) or icon(f"ground-{space.kind}") or icon("ground-spot")
    return upright(sprite) if len(sprite) > ICON_HEIGHT else sprite


class _Window:
    """Draws on a canvas of its own, so that nothing spills over the window's edge."""

    def __init__(self, board: Drawing, preview: Preview, height: int) -> None:
        self.canvas = Canvas()
        self._height = height
        self._across, self._down = _SPOT if board.links else (_SQUARE, _SQUARE)
        self._centre = preview.origin or board.focus
        target = preview.at or self._centre
        # The picture stays put for as long as the target is in it.
        if preview.stamp or not self.shows(target, margin=-1):
            self._centre = target

    def shows(self, at: Point, margin: int = 1) -> bool:
        x, y = self._corner(at)
        spare_x, spare_y = (self._across, self._down) if margin > 0 else (0, 0)
        return (
            -spare_x <= x <= MAP_WIDTH - self._across + spare_x
            and -spare_y <= y <= self._height - self._down + spare_y
        )

    def space(self, space: Space, picture: Sprite) -> None:
        x, y = self._corner(space.at)
        tall = max(max(picture).bit_length(), ICON_HEIGHT)
        left, top = x + (self._across + 1 - len(picture)) // 2, y + (self._down + 1 - tall) // 2
        if space.kind == "spot":
            self.canvas.clear(left - 1, top - 1, len(picture) + 2, tall + 2)
        self.canvas.sprite(picture, left, top)
        for side in space.walls + space.doors:
            self._side(x, y, side, is_door=side in space.doors)

    def link(self, one: Point, other: Point) -> None:
        if not (self.shows(one) or self.shows(other)):
            return
        (x, y), (to_x, to_y) = self._corner(one), self._corner(other)
        length = max(abs(to_x - x), abs(to_y - y), 1)
        for step in range(length + 1):
            left, top = x + (to_x - x) * step // length, y + (to_y - y) * step // length
            self.canvas.fill(left + self._across // 2, top + self._down // 2, 1, 1)

    def light(self, at: Point) -> None:
        x, y = self._corner(at)
        self.canvas.invert(x + 1, y + 1, self._across - 1, self._down - 1)

    def frame(self, at: Point, reach: int) -> None:
        x, y = self._corner((at[0] - reach, at[1] + reach))
        width, height = (2 * reach + 1) * self._across, (2 * reach + 1) * self._down
        self.canvas.box(x, y, width + 1, height + 1)

    def _side(self, x: int, y: int, side: str, is_door: bool) -> None:
        x, y = x + _SQUARE * (side == "E"), y + _SQUARE * (side == "S")
        for step in (0, 1, _SQUARE - 1, _SQUARE) if is_door else range(_SQUARE + 1):
            self.canvas.fill(x + step * (side in "NS"), y + step * (side in "EW"), 1, 1)

    def _corner(self, at: Point) -> Point:
        x = (MAP_WIDTH - self._across) // 2 + (at[0] - self._centre[0]) * self._across
        y = (self._height - self._down) // 2 - (at[1] - self._centre[1]) * self._down
        return x, y
