"""A list in which Red and View pick too, each in its own part, so that all is near."""

from collections.abc import Sequence
from typing import TypeVar

from companion.panel.context import Context
from companion.panel.drawing.canvas import PAGE, Canvas
from companion.panel.drawing.fonts import SMALL
from companion.panel.drawing.hints import LAST_PAGE, Hint, draw_line, key_cap
from companion.panel.drawing.sprites import icon
from companion.panel.drawing.text import shorten, wrap
from companion.panel.ports import WIDTH
from companion.panel.widgets.listing import draw_digits, draw_large, draw_title
from companion.panel.widgets.ring import Item
from companion.presenting.keys import Key

T = TypeVar("T")
_INDENT = 5


def spare_keys(ui: Context) -> list[Key]:
    keys: tuple[Key, ...] = ("red", "view")
    return [key for key in keys if key in ui.keys]


def offsets(keys: Sequence[Key], count: int) -> dict[Key, int]:
    """How far past the cursor each spare key picks. They divide the list evenly."""
    keys = keys[: count - 1]
    return {key: -(-count * part // (len(keys) + 1)) for part, key in enumerate(keys, 1)}


def by_reach(things: Sequence[T], keys: Sequence[Key]) -> list[T]:
    """Laid out so that the first ones are those that the keys reach soonest."""
    count, ahead = len(things), (0, *offsets(keys, len(things)).values())
    steps = sorted(range(-count, count), key=lambda step: (abs(step), step < 0))
    places = list(dict.fromkeys((step + n) % count for step in steps for n in ahead))
    return [things[places.index(place)] for place in range(count)]


def draw_parts(
    canvas: Canvas, ui: Context, title: str, rows: dict[Key, tuple[Item, str]], place: int, of: int
) -> None:
    """A row for each key with its item and that item's digits, and the help of the cursor's."""
    first = rows["blue"][0]
    help_lines = wrap(ui.say(first.help), WIDTH - _INDENT) if first.help else ()
    spare = LAST_PAGE + 1 - len(rows) - len(help_lines)
    # A long help takes the large letters' room, then the title's, and last the hints'.
    page = int(spare >= 2)
    if page:
        draw_title(canvas, title, place, of if of > len(rows) else 0)
    left = max(SMALL.width(ui.keys[key]) for key in rows) + 4
    for key, (item, digits) in rows.items():
        label = ui.say(item.label)
        key_cap(canvas, ui.keys[key], 0, page)
        end = draw_digits(canvas, digits, page)
        if not help_lines or (item is first and spare >= 3):
            draw_large(canvas, label, item.icon, left, page, end)
            page += 1
        else:
            x = canvas.sprite(icon(item.icon), left, page * PAGE)
            canvas.text(shorten(label, end - x), x, page, end)
        page += 1
        if item is first and help_lines:
            room = len(help_lines) + min(spare, 0)
            page = canvas.paragraph("\n".join(help_lines), _INDENT, page, room)
    if spare >= 1:
        more = [ui.moving_hint()._replace(does=ui.say("panel.more"))] * (of > len(rows))
        hints: list[Hint] = [*more, *ui.hints(back="panel.back")]
        draw_line(canvas, hints)
