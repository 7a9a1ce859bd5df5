"""The taps that a move takes on its own seat's phone, as the page lays out the JSON `offer`."""

import json

from companion.locales import Words
from companion.presenting import wire
from companion.table.table import Table
from tests.support.browser import way_to

_WORDS = Words("en")


def taps(table: Table, command: str) -> int:
    """One for each sheet that is opened, and one for the move. Scrolling is not counted."""
    game = table.view().game
    assert game
    seat = next(option.seat for option in game.options if option.command == command)
    offer = json.loads(wire.encode(wire.view_data(table.view(seat)), _WORDS))["offer"]
    offered = [*offer["moves"]["choices"], *offer["interruptions"], *offer["decisive"]]
    if not (way := way_to(offered, command)):
        raise ValueError(f"seat {seat}'s phone does not offer {command!r}")
    # Only a sheet shows a list in place, and never a question.
    in_place = [c for c in way[1:-1] if c.get("unfolded") and c.get("kind") != "confirm"]
    return len(way) - len(in_place)
