"""Back, on the game's own screen."""

from functools import partial

from msgspec.structs import replace

from companion.engine.messages import Message
from companion.panel.context import Context
from companion.panel.screens.walk import item_for, pick
from companion.panel.widgets.listing import ListScreen
from companion.panel.widgets.ring import Item
from companion.presenting.corrections import CATCH_UP, take_backs, tools


class Undo(ListScreen):
    """The last command by name, or the whole turn."""

    guarded = True

    def __init__(self, ui: Context) -> None:
        super().__init__(ui, Message("panel.undo.title"), self._offers)

    def _offers(self) -> list[Item]:
        why = "table.nothing_to_undo" if self.ui.seat is None else "table.undo_is_the_tables"
        items = [item_for(self.ui, choice) for choice in take_backs(self.ui.view)]
        items = items or [Item(Message("offer.undo.nothing"), None, help=Message(why))]
        if CATCH_UP not in tools(self.ui.game):
            return items
        return [
            replace(item, red=(CATCH_UP.label, partial(pick, self.ui, CATCH_UP))) for item in items
        ]
