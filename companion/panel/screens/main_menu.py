"""The menu key."""

from collections.abc import Iterator
from functools import partial

from companion.engine.messages import Message
from companion.panel.context import Context
from companion.panel.screens.binding import owners
from companion.panel.screens.free_dice import FreeDice
from companion.panel.screens.phones import Invite
from companion.panel.screens.scores import Scores
from companion.panel.screens.secrets import secret_item
from companion.panel.screens.sending import send
from companion.panel.screens.settings import ask_to_power_off, settings
from companion.panel.screens.setup import open_games, open_stored_games
from companion.panel.screens.walk import LiveMenu, item_for, pick
from companion.panel.widgets.listing import ListScreen, submenu
from companion.panel.widgets.notice import Notice
from companion.panel.widgets.ring import Item
from companion.presenting.choices import Choice
from companion.presenting.corrections import corrections, secret_forms
from companion.presenting.moves import interruptions


class MainMenu(ListScreen):
    """All that isn't on the play screen."""

    guarded = True

    def __init__(self, ui: Context) -> None:
        super().__init__(ui, Message("panel.menu"), lambda: [*_of_the_game(ui), *_of_the_box(ui)])


def _of_the_game(ui: Context) -> Iterator[Item]:
    if not (game := ui.view.game):
        return
    yield from (item_for(ui, choice) for choice in interruptions(game, ui.recent))
    if corrections(game, ui.view.house_rules).choices:
        menu = LiveMenu(ui, lambda: corrections(ui.game, ui.view.house_rules), partial(send, ui))
        yield Item(Message("panel.correct"), partial(ui.open, menu))
    if _secrets(ui):
        yield submenu(ui, Message("panel.secrets"), partial(_secrets, ui))
    yield Item(Message("panel.scores"), lambda: ui.open(Scores(ui)))


def _secrets(ui: Context) -> list[Item]:
    hands = (secret_item(ui, player.seat) for player in ui.game.players)
    return [*filter(None, hands), *(_unwatched(ui, form) for form in secret_forms(ui.game))]


def _unwatched(ui: Context, form: Choice) -> Item:
    """On a panel that everyone shares, the others are first told to look away."""
    if ui.seat is not None:
        return item_for(ui, form)
    ready = Item(Message("panel.secret.ready"), partial(pick, ui, form))
    title, text = Message("panel.secret.title"), Message("panel.secret.look_away")
    return Item(form.label, lambda: ui.open(Notice(ui, title, text, ready, "eye")))


def _of_the_box(ui: Context) -> Iterator[Item]:
    game, is_table = ui.view.game, ui.seat is None
    yield Item(Message("panel.dice"), lambda: ui.open(FreeDice(ui)))
    if game and is_table:
        yield Item(Message("panel.new_game"), partial(open_games, ui))
        yield Item(Message("panel.stored_games"), partial(open_stored_games, ui))
    if is_table and (phones := ui.phones):
        yield Item(Message("panel.phones"), lambda: ui.open(Invite(ui, phones)))
    if ui.portable and game and not game.winner:
        yield submenu(ui, Message("panel.pad"), partial(owners, ui))
    yield submenu(ui, Message("panel.settings"), partial(settings, ui))
    if is_table:
        yield Item(Message("panel.power_off"), partial(ask_to_power_off, ui))
