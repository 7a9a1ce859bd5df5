"""When a panel shows a lesson: over the play screen only, and never over a die unseen."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from companion.panel.context import Context
from companion.panel.screens.home import Home
from companion.panel.timing import DIE_SEEN, LESSON_SEEN, Alarm
from companion.presenting.keys import Key
from companion.table.views import Change

if TYPE_CHECKING:
    from companion.panel.screens.lesson import LessonScreen
    from companion.presenting.teaching import DueLesson


class Teacher:
    """Keeps the lesson that is due on top of one panel's play screen."""

    def __init__(self, ui: Context, redraw: Callable[[], None]) -> None:
        self._ui = ui
        self._redraw = redraw
        self._shown: LessonScreen | None = None
        self._die_is_up = False
        self._offers_stop = False
        self._deaf_until = float("-inf")
        self.alarm = Alarm(ui.clock)

    @property
    def seconds_deaf(self) -> float:
        return max(self._deaf_until - self._ui.clock.time(), 0)

    def follow(self, change: Change) -> None:
        self._offers_stop = False
        self._die_is_up = self._ui.view.learner.on and any(event.roll for event in change.events)
        self.alarm.cancel()
        if self._die_is_up:
            self.alarm.set(DIE_SEEN, self._die_was_seen)

    def takes(self, pressed_at: float) -> bool:
        """Whether this press is a slip, or one that would act before a lesson has been told."""
        if pressed_at < self._deaf_until:
            return True
        if not (self._die_is_up and len(self._ui.stack) == 1 and self._due()):
            return False
        self._die_is_up = self._ui.guard.covers(pressed_at)
        return True

    def update(self) -> None:
        """Before each picture."""
        ui, shown = self._ui, self._shown
        if shown and shown not in ui.stack:
            shown = self._shown = None
        if not shown and (self._die_is_up or len(ui.stack) > 1):
            return
        due = self._due()
        if shown and due and shown.due.id == due.id:
            shown.due = due
            return
        if shown:
            ui.close(shown)
            self._shown = None
            self._hold()
        if due and not self._die_is_up and len(ui.stack) == 1:
            from companion.panel.screens.lesson import LessonScreen

            self._shown = LessonScreen(ui, due, self._went_on, self._offers_stop)
            ui.open(self._shown)
            self._hold()

    def _due(self) -> "DueLesson | None":
        ui = self._ui
        if not (ui.view.learner.on and isinstance(ui.stack[0], Home)):
            return None
        from companion.presenting.teaching import due  # the first screen needs none of it

        return next(due(ui.view), None)

    def _die_was_seen(self) -> None:
        self._die_is_up = False
        self._redraw()

    def _went_on(self, key: Key) -> None:
        self._offers_stop = key in ("back", "menu")
        self._hold()

    def _hold(self) -> None:
        self._deaf_until = self._ui.clock.time() + LESSON_SEEN
