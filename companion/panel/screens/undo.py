"""Back, on the game's own screen."""

from companion.engine.messages import Message
from companion.panel.context import Context
from companion.panel.screens.walk import item_for
from companion.panel.widgets.listing import ListScreen
from companion.panel.widgets.ring import Item
from companion.presenting.corrections import take_backs


class Undo(ListScreen):
    """The last command by name, or the whole turn."""

    guarded = True

    def __init__(self, ui: Context) -> None:
        super().__init__(ui, Message("panel.undo.title"), self._offers)

    def _offers(self) -> list[Item]:
        why = "table.nothing_to_undo" if self.ui.seat is None else "table.undo_is_the_tables"
        items = [item_for(self.ui, choice) for choice in take_backs(self.ui.view)]
        return items or [Item(Message("offer.undo.nothing"), None, help=Message(why))]
