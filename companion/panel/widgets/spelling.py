"""Spelling a name with the keys: first a row, then a letter of it."""

from collections.abc import Awaitable, Callable
from functools import partial

from companion.panel.context import Action, Context, Screen
from companion.panel.drawing.canvas import PAGE, Canvas
from companion.panel.drawing.fonts import LARGE, SMALL
from companion.panel.drawing.hints import draw_line
from companion.panel.ports import WIDTH
from companion.presenting.keys import Digit, Key

ROWS = ("ABCDEFGHI", "JKLMNÑOPQ", "RSTUVWXYZ", "ÁÉÍÓÚÜ -'", "1234567890")
# The place after the last row ends the name.
DONE = len(ROWS)
_LEFT, _PITCH = 6, 9


class Speller(Screen):
    """Each word gets its capital by itself. Back rubs out a letter."""

    def __init__(
        self,
        ui: Context,
        longest: int,
        text: str,
        done: Callable[[str], Awaitable[object] | None],
        changed: Callable[[str], None],
    ) -> None:
        super().__init__(ui)
        self._longest = longest
        self._done, self._changed = done, changed
        self.text = text
        self.row = 0
        self.column: int | None = None

    def draw(self, canvas: Canvas) -> None:
        tail = self.text
        while LARGE.width(tail) > WIDTH - 9:
            tail = tail[1:]
        x = canvas.text(tail, 0, 0, font=LARGE)
        canvas.fill(x, 2 * PAGE - 4, 6, 2)
        for page, letters in enumerate(ROWS, 2):
            for column, letter in enumerate(letters.replace(" ", "_")):
                canvas.text(letter, _LEFT + column * _PITCH + (8 - SMALL.width(letter)) // 2, page)
        end = canvas.right(self.ui.say("panel.spell.done"), WIDTH, 4)
        if self.row == DONE:
            canvas.text("▸", end - 2, 4)
        else:
            canvas.text("▸", 0, 2 + self.row)
        if self.column is not None:
            canvas.invert(_LEFT + self.column * _PITCH, (2 + self.row) * PAGE - 1, 8, PAGE + 1)
        draw_line(canvas, self.ui.hints(blue=self._blue_does(), back=self._back_does()))

    def action(self, key: Key) -> Action | None:
        if key in ("prev", "next"):
            return partial(self._move, 1 if key == "next" else -1)
        if key == "menu" or (key == "blue" and self.row == DONE):
            name = self.text.strip()
            return partial(self._done, name) if name else partial(self.ui.close, self)
        if key == "blue":
            return self._pick
        return self._rub_out if key == "back" and (self.text or self.column is not None) else None

    def digit(self, digit: Digit) -> Action:
        return self.typed(digit)

    def typed(self, text: str) -> Action:
        return partial(self._type, text)

    def _type(self, text: str) -> None:
        """The cursor goes to Done, so that Enter ends the name."""
        self.row, self.column = DONE, None
        for letter in text:
            starts_a_word = self.text[-1:] in ("", " ", "-", "'")
            self.text = (self.text + (letter.upper() if starts_a_word else letter)).lstrip()
        self.text = self.text[: self._longest]
        self._changed(self.text)

    def _blue_does(self) -> str:
        if self.row == DONE:
            return "panel.spell.done"
        return "panel.spell.row" if self.column is None else "panel.spell.letter"

    def _back_does(self) -> str:
        return "panel.spell.rub_out" if self.text and self.column is None else "panel.back"

    def _move(self, step: int) -> None:
        if self.column is None:
            self.row = (self.row + step) % (DONE + 1)
        else:
            self.column = (self.column + step) % len(ROWS[self.row])

    def _pick(self) -> None:
        if self.column is None:
            self.column = 0
            return
        letter, self.column = ROWS[self.row][self.column], None
        starts_a_word = self.text[-1:] in ("", " ", "-", "'")
        self.text = (self.text + (letter if starts_a_word else letter.lower())).lstrip()
        self.text = self.text[: self._longest]
        self._changed(self.text)

    def _rub_out(self) -> None:
        if self.column is None:
            self.text = self.text[:-1]
            self._changed(self.text)
        self.column = None
