"""`make soak`: faults, at length. Each part has `FULL`, and `run(size, seed, scratch) -> str`."""

from random import Random
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]

PARTS = ("kills", "syncs", "disks", "crowd", "fuzz")
NEW_GAMES = (
    "new zoob Ana Ben",
    "new zombies Ana Ben",
    "new zoob Ana Ben cards=dealt",
    "new zombies Ana Ben cards=dealt packs=corps,school",
    "new zoob Ana Ben cards=dealt map=on",
    "new zombies Ana Ben cards=dealt map=on",
)


class Unavailable(Exception):
    """This machine lacks something that a part needs."""


def next_command(view: Json, chance: Random) -> str:
    """What a table might send next, given the JSON view."""
    if view["game"] is None or view["winner"] or not view["options"]:
        return chance.choice(NEW_GAMES)
    if chance.random() < 0.1:
        return chance.choice(("undo", "undo", "redo"))
    options = view["options"]
    return str(chance.choice(options if chance.random() < 0.3 else options[:2])["command"])
