"""Things to choose from, under a cursor that wraps round."""

from abc import abstractmethod
from functools import partial

from msgspec import Struct

from companion.engine.messages import Message
from companion.panel.context import Action, Screen
from companion.panel.drawing.board import Preview
from companion.presenting import sounds
from companion.presenting.choices import Choice
from companion.presenting.keys import Key

CHOOSE, CHANGE = Message("panel.choose"), Message("panel.change")


class Item(Struct, frozen=True):
    """One place of the cursor. `does` is the hint for the key that picks it."""

    label: Message
    action: Action | None
    icon: str | None = None
    help: Message | None = None
    value: Message | None = None
    does: Message = CHOOSE
    choice: Choice | None = None
    # What the red key does while the cursor is here, and its hint.
    red: tuple[Message, Action] | None = None

    @property
    def preview(self) -> Preview:
        choice = self.choice
        return Preview(choice.at, choice.origin, choice.stamp) if choice else Preview()


class Ring(Screen):
    """A screen of items. With no `cursor`, next and prev go to either side of `gap`."""

    cursor: int | None = 0
    gap = 0

    @abstractmethod
    def items(self) -> list[Item]: ...

    def current(self, items: list[Item]) -> Item | None:
        """The list may have shrunk since the cursor was put there."""
        if self.cursor is None or not items:
            return None
        self.cursor = min(self.cursor, len(items) - 1)
        return items[self.cursor]

    def action(self, key: Key) -> Action | None:
        if key in ("prev", "next"):
            return partial(self.move, 1 if key == "next" else -1)
        if key == "blue":
            item = self.current(self.items())
            return item.action if item and item.action else self._nothing_there
        if key == "red" and (item := self.current(self.items())) and item.red:
            return item.red[1]
        return None

    def move(self, step: int) -> None:
        if count := len(self.items()):
            self.cursor = (
                self.gap - (step < 0) if self.cursor is None else self.cursor + step
            ) % count

    def _nothing_there(self) -> None:
        self.ui.sound(sounds.REFUSED)
