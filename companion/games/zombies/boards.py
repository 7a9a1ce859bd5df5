"""Which board a game is played on."""

from companion.games.zombies.board import BoardRules
from companion.games.zombies.cardboard import Cardboard
from companion.games.zombies.state import ZombiesState
from companion.games.zombies.town.board import TownBoard

BOARDS: dict[str, BoardRules] = {"off": Cardboard(), "on": TownBoard()}


def board_of(state: ZombiesState) -> BoardRules:
    return BOARDS[state.rules.map]
