"""A board as text."""

import shutil
import textwrap
from collections import defaultdict

from companion.engine.display import Drawing
from companion.engine.options import Point
from companion.locales import Words
from companion.terminal.glyphs import glyphs

_DOORS = {"N": "^", "E": ">", "S": "v", "W": "<"}
_CELL = 3
_ROWS_AROUND_FOCUS = 9
# Spaces that are joined by links stand this many columns and lines apart.
_ACROSS, _DOWN = 5, 2


def draw_board(board: Drawing, words: Words) -> list[str]:
    # A cell shows the pawns first, and then the other things from the top down.
    markers: dict[Point, str] = defaultdict(str)
    pawns, known = [marker for marker in board.markers if marker.seat], glyphs("markers")
    for marker in pawns + [marker for marker in reversed(board.markers) if not marker.seat]:
        markers[marker.at] += str(marker.seat or known.get(marker.icon, marker.icon[0].upper()))
    is_track = any(space.kind == "spot" for space in board.spaces)
    lines = _track(board, markers, words) if is_track else _squares(board, markers)
    return [words(board.title), *lines, *([words(board.legend)] if board.legend else [])]


def _squares(board: Drawing, markers: dict[Point, str]) -> list[str]:
    """As much around the focus as fits the terminal, with the coordinates that commands use."""
    spaces, grounds = {space.at: space for space in board.spaces}, glyphs("ground")
    reach = max(shutil.get_terminal_size().columns // _CELL // 2 - 2, 3)
    xs = _near([x for x, _ in spaces], board.focus[0], reach)
    ys = _near([y for _, y in spaces], board.focus[1], _ROWS_AROUND_FOCUS)

    def cell(at: Point) -> str:
        kind, doors = (spaces[at].kind, spaces[at].doors) if at in spaces else ("", "")
        ground = grounds.get(kind, " " * _CELL)
        shown = (markers.get(at, "") + _DOORS.get(doors[:1], ""))[:_CELL]
        start = (_CELL - len(shown)) // 2
        return ground[:start] + shown + ground[start + len(shown) :]

    rows = (f"{y:>3} " + "".join(cell((x, y)) for x in xs) for y in reversed(ys))
    ruler = "    " + "".join(f"{x:>2} " if x > -10 else str(x) for x in xs)
    return [line.rstrip() for line in (*rows, ruler)]


def _track(board: Drawing, markers: dict[Point, str], words: Words) -> list[str]:
    labels = {space.at: words(space.label) if space.label else "" for space in board.spaces}
    xs, ys = (sorted({at[axis] for at in labels}) for axis in (0, 1))

    def place(at: Point) -> Point:
        return xs.index(at[0]) * _ACROSS + 1, ys[::-1].index(at[1]) * _DOWN

    right, bottom = place((xs[-1], ys[0]))
    canvas = [[" "] * (right + _ACROSS) for _ in range(bottom + 1)]
    for ends in board.links:
        (x0, y0), (x1, y1) = sorted(map(place, ends))
        stroke = "-" if y0 == y1 else "|" if x0 == x1 else "\\" if y1 > y0 else "/"
        steps = abs(y1 - y0) or x1 - x0
        for step in range(1, steps):
            canvas[y0 + (y1 - y0) * step // steps][x0 + (x1 - x0) * step // steps] = stroke
    codes = _codes([*filter(None, labels.values())])
    for at, label in labels.items():
        x, y = place(at)
        text = f"[{markers[at][:3]}]" if at in markers else codes.get(label, "o")
        start = x - (len(text) > 2)
        canvas[y][start : start + len(text)] = text

    lines = [f"{ys[-1 - y // _DOWN] if y % _DOWN == 0 else '':>3} " for y in range(len(canvas))]
    drawn = [(start + "".join(row)).rstrip() for start, row in zip(lines, canvas, strict=True)]
    ruler = " " + "".join(f"{x:>{_ACROSS}}" for x in xs)
    key = ", ".join(f"{code}\xa0{label}".replace(" ", "\xa0") for label, code in codes.items())
    return [*drawn, ruler, *(line.replace("\xa0", " ") for line in textwrap.wrap(key, 78))]


def _codes(labels: list[str]) -> dict[str, str]:
    """Two letters for each label, and no two alike while the letters last."""
    codes: dict[str, str] = {}
    for label in sorted(set(labels)):
        initials = [word[0] for word in label.split()[1:]]
        choices = [label[0] + letter for letter in (*initials, *label[1:]) if letter.isalnum()]
        codes[label] = next((code for code in choices if code not in codes.values()), label[0])
    return codes


def _near(values: list[int], centre: int, reach: int) -> range:
    return range(max(min(values), centre - reach), min(max(values), centre + reach) + 1)
