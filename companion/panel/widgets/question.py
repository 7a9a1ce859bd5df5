"""A question that is answered with no or yes."""

from collections.abc import Sequence

from companion.panel.drawing.canvas import PAGE, Canvas
from companion.panel.drawing.fonts import LARGE
from companion.panel.drawing.sprites import icon
from companion.panel.ports import WIDTH

_ANSWERS_PAGE = 4


def draw_question(canvas: Canvas, question: str, answers: Sequence[str], cursor: int) -> None:
    """The answers stand side by side, and the one under the cursor is lit."""
    canvas.paragraph(question, canvas.sprite(icon("warning"), 0, 0) + 1, 0, _ANSWERS_PAGE - 1)
    room = WIDTH // len(answers)
    for place, answer in enumerate(answers):
        left = place * room
        canvas.text(answer, left + (room - LARGE.width(answer)) // 2, _ANSWERS_PAGE, font=LARGE)
        frame = canvas.invert if place == cursor else canvas.box
        frame(left + 8, _ANSWERS_PAGE * PAGE - 2, room - 16, 2 * PAGE + 3)
