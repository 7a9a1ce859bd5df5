"""A list whose current item is large."""

from collections.abc import Callable

from companion.engine.messages import Message
from companion.panel.context import Context
from companion.panel.drawing.canvas import PAGE, Canvas
from companion.panel.drawing.fonts import LARGE, SMALL
from companion.panel.drawing.hints import LAST_PAGE, draw_line
from companion.panel.drawing.sprites import doubled, icon
from companion.panel.drawing.text import shorten, wrap
from companion.panel.ports import WIDTH
from companion.panel.widgets.ring import Item, Ring

_INDENT = 5
# The pages between the title and the hints, less the two of the current item.
_SPARE = LAST_PAGE - 1 - 2


class ListScreen(Ring):
    """A list of items. `build` is called for each picture, so it shows how things stand."""

    def __init__(
        self, ui: Context, title: Message, build: Callable[[], list[Item]], cursor: int = 0
    ) -> None:
        super().__init__(ui)
        self.title = title
        self._build = build
        self.cursor = cursor

    def items(self) -> list[Item]:
        return self._build()

    def draw(self, canvas: Canvas) -> None:
        items = self.items()
        item = self.current(items)
        if item is None or self.cursor is None:
            draw_title(canvas, self.ui.say(self.title))
            draw_line(canvas, self.ui.hints(back="panel.back"))
            return
        below = self._lines_below(item)
        # A long help takes the title's line too.
        page = int(len(below) <= _SPARE)
        if page:
            draw_title(canvas, self.ui.say(self.title), self.cursor, len(items))
        others = max(_SPARE - len(below), 0)
        # Turning whole pages changes only the two rows that the cursor leaves and enters.
        first = self.cursor - self.cursor % (others + 1)
        if any(other.help or other.value for other in items):
            first = max(min(self.cursor - others // 2, len(items) - 1 - others), 0)
        for index in range(first, min(first + others + 1, len(items))):
            if index == self.cursor:
                page = self._draw_current(canvas, item, below, page)
            else:
                self._draw_other(canvas, items[index], page)
                page += 1
        self.draw_hints(canvas, item)

    def draw_hints(self, canvas: Canvas, item: Item) -> None:
        back = "panel.back" if self is not self.ui.stack[0] else None
        does = item.does if item.action else None
        red = {"red": item.red[0]} if item.red else {}
        draw_line(canvas, self.ui.hints(blue=does, **red, back=back))

    def _lines_below(self, item: Item) -> tuple[str, ...]:
        texts = [item.help] if self._value_fits_beside(item) else [item.value, item.help]
        return wrap("\n".join(self.ui.say(text) for text in texts if text), WIDTH - _INDENT)

    def _value_fits_beside(self, item: Item) -> bool:
        texts = (self.ui.say(text) for text in (item.label, item.value) if text)
        picture = 2 * len(icon(item.icon)) + 2
        return _INDENT + picture + sum(LARGE.width(text) + 3 for text in texts) <= WIDTH

    def _draw_current(self, canvas: Canvas, item: Item, below: tuple[str, ...], page: int) -> int:
        end = WIDTH
        if item.value and self._value_fits_beside(item):
            end = canvas.right(self.ui.say(item.value), WIDTH, page, LARGE)
        draw_large(canvas, self.ui.say(item.label), item.icon, _INDENT, page, end)
        after = canvas.paragraph("\n".join(below), _INDENT, page + 2, _SPARE + 1)
        canvas.fill(0, page * PAGE + 1, 2, (after - page) * PAGE - 2)
        return after

    def _draw_other(self, canvas: Canvas, item: Item, page: int) -> None:
        canvas.fill(0, page * PAGE + 3, 2, 2)
        x = canvas.sprite(icon(item.icon), _INDENT, page * PAGE)
        x = canvas.text(shorten(self.ui.say(item.label), WIDTH - x), x, page)
        if item.value and x + SMALL.width(value := self.ui.say(item.value)) + 3 <= WIDTH:
            canvas.right(value, WIDTH, page)


def draw_title(
    canvas: Canvas, title: str, cursor: int = 0, count: int = 0, end: int = WIDTH
) -> None:
    """The top line, with the cursor's place in a list, and a dotted rule between them."""
    place = f"{cursor + 1}/{count}" if count > 1 else ""
    if SMALL.width(f"{title} {count}/{count}") < end:
        end = canvas.right(place, end, 0)
    x = canvas.text(shorten(title, end), 0, 0, end)
    canvas.sprite(tuple(0x08 * (1 - place % 2) for place in range(x + 1, end)), x + 1, 0)


def draw_large(canvas: Canvas, text: str, name: str | None, x: int, page: int, end: int) -> None:
    """A fact after its icon. Large letters matter more than the icon does."""
    picture = doubled(icon(name))
    if x + len(picture) + 2 + LARGE.width(text) <= end:
        x = canvas.sprite(picture, x, page * PAGE + 1)
    canvas.fact(text, x, page, end)


def submenu(
    ui: Context, label: Message, build: Callable[[], list[Item]], icon: str | None = None
) -> Item:
    return Item(label, lambda: ui.open(ListScreen(ui, label, build)), icon)
