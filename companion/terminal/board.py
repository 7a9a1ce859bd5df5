"""A board as text, from its JSON."""

import shutil
import textwrap
from collections import defaultdict

from companion.locales import Words
from companion.terminal.scoreboard import Data

Point = tuple[int, int]

_GROUND = {"street": " · ", "building": "░░░", "goal": "(·)"}
_DOORS = {"N": "^", "E": ">", "S": "v", "W": "<"}
_MARKS = {"zombie": "Z", "life": "♥", "bullet": "•"}
_CELL = 3
_ROWS_AROUND_FOCUS = 9
# Spaces that are joined by links stand this many columns and lines apart.
_ACROSS, _DOWN = 5, 2


def draw_board(board: Data, words: Words) -> list[str]:
    markers: dict[Point, str] = defaultdict(str)
    for marker in sorted(
        board["markers"], key=lambda marker: ("seat" not in marker, marker["icon"] != "zombie")
    ):
        glyph = marker.get("seat") or _MARKS.get(marker["icon"], marker["icon"][0].upper())
        markers[_point(marker["at"])] += str(glyph)
    spaces = {_point(space["at"]): space for space in board["spaces"]}
    if any(space["kind"] == "spot" for space in spaces.values()):
        return [board["title"], *_track(spaces, markers, board["links"])]
    key = words.say("terminal.board.key")
    return [board["title"], *_squares(spaces, markers, _point(board["focus"])), key]


def _squares(spaces: dict[Point, Data], markers: dict[Point, str], focus: Point) -> list[str]:
    """As much around the focus as fits the terminal, with the coordinates that commands use."""
    reach = max(shutil.get_terminal_size().columns // _CELL // 2 - 2, 3)
    xs = _near([x for x, _ in spaces], focus[0], reach)
    ys = _near([y for _, y in spaces], focus[1], _ROWS_AROUND_FOCUS)

    def cell(at: Point) -> str:
        space = spaces.get(at, {})
        ground = _GROUND.get(space.get("kind", ""), " " * _CELL)
        is_door = space.get("kind") == "building" and space.get("doors")
        shown = (markers.get(at, "") + (_DOORS[space["doors"][0]] if is_door else ""))[:_CELL]
        start = (_CELL - len(shown)) // 2
        return ground[:start] + shown + ground[start + len(shown) :]

    rows = (f"{y:>3} " + "".join(cell((x, y)) for x in xs) for y in reversed(ys))
    ruler = "    " + "".join(f"{x:>2} " if x > -10 else str(x) for x in xs)
    return [line.rstrip() for line in (*rows, ruler)]


def _track(
    spaces: dict[Point, Data], markers: dict[Point, str], links: list[list[list[int]]]
) -> list[str]:
    xs, ys = (sorted({at[axis] for at in spaces}) for axis in (0, 1))

    def place(at: Point) -> Point:
        return xs.index(at[0]) * _ACROSS + 1, ys[::-1].index(at[1]) * _DOWN

    right, bottom = place((xs[-1], ys[0]))
    canvas = [[" "] * (right + _ACROSS) for _ in range(bottom + 1)]
    for ends in links:
        (x0, y0), (x1, y1) = sorted(place(_point(end)) for end in ends)
        stroke = "-" if y0 == y1 else "|" if x0 == x1 else "\\" if y1 > y0 else "/"
        steps = abs(y1 - y0) or x1 - x0
        for step in range(1, steps):
            canvas[y0 + (y1 - y0) * step // steps][x0 + (x1 - x0) * step // steps] = stroke
    codes = _codes([space["label"] for space in spaces.values() if "label" in space])
    for at, space in spaces.items():
        x, y = place(at)
        text = f"[{markers[at][:3]}]" if at in markers else codes.get(space.get("label", ""), "o")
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


def _point(pair: list[int]) -> Point:
    return pair[0], pair[1]
