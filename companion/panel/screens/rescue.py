"""The last resort, when the game's own screen has a fault: a plain list of the options."""

from functools import partial

from companion.engine.messages import Message
from companion.panel.context import Context
from companion.panel.screens.sending import send
from companion.panel.screens.setup import open_games
from companion.panel.widgets.listing import ListScreen
from companion.panel.widgets.ring import Item


class Rescue(ListScreen):
    """It uses nothing but each command's text. The next change tries the real screen again."""

    guarded = True

    def __init__(self, ui: Context) -> None:
        super().__init__(ui, Message("panel.fault.rescue"), self._commands)

    def _commands(self) -> list[Item]:
        ui, game = self.ui, self.ui.view.game
        commands = [option.command for option in game.options] if game else []
        items = [Item(Message.written(text), partial(send, ui, text)) for text in commands]
        return items or [Item(Message("panel.new_game"), partial(open_games, ui))]
