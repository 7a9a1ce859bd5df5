"""Which key a player who knows the box would press next. It only looks; it sends nothing."""

from collections.abc import Callable
from typing import cast

from msgspec.structs import replace

from companion.panel.widgets.ring import Item, Ring
from companion.presenting.choices import commands
from companion.presenting.keys import Digit, Key
from companion.presenting.tree import Tree


def key_towards(ring: Ring, wanted: Callable[[Item], bool]) -> Key | None:
    """The next key on the shortest way to picking a wanted item. None if there is none."""
    items = ring.items()
    places = [place for place, item in enumerate(items) if wanted(item)]
    if not places:
        return None
    if ring.cursor in places:
        return "blue"
    before, after = (ring.gap - 1, ring.gap) if ring.cursor is None else (ring.cursor,) * 2
    forwards = min((place - after) % len(items) for place in places)
    backwards = min((before - place) % len(items) for place in places)
    return "next" if forwards <= backwards else "prev"


def key_for(ring: Ring, command: str, has_red: bool = True) -> Key | None:
    """The next key on the shortest way to sending one of the view's options."""
    items, cursor = ring.items(), ring.cursor
    first = next((item for item in items if _leads_to(item, command)), None)
    if has_red and first and first.choice and first.choice.red and ring is ring.ui.stack[0]:
        return "next" if "red" in ring.shortcuts() else "red"
    ways: list[tuple[int, Key]] = []
    try:
        for step in sorted(range(-len(items), len(items)), key=lambda n: (abs(n), n < 0)):
            start = ring.gap - (step > 0) if cursor is None else cursor
            ring.cursor = (start + step) % len(items) if step else cursor
            picks = [(0, key, items[place]) for key, place in ring.places().items()]
            # A shortcut costs a second pick, in the list that it opens.
            picks += [(1, key, item) for key, item in ring.shortcuts().items()]
            ways += [
                (abs(step) + more, "next" if step > 0 else "prev" if step else key)
                for more, key, item in picks
                if _leads_to(item, command)
            ]
            if ways and min(ways)[0] <= abs(step):
                break
    finally:
        ring.cursor = cursor
    return min(ways, key=lambda way: way[0])[1] if ways else None


def digit_for(ring: Ring, command: str) -> Digit | None:
    """The next digit of the item that leads to an option, if it has any."""
    tree = Tree(ring.ui.view.game)
    found = [
        item.digits[0]
        for item in ring.by_digits()
        if item.digits and item.choice
        if _leads_to(replace(item, choice=tree.unskipped(item.choice)), command)
    ]
    # A seat's own digit is nearer than the verb's, and is the last of the two.
    return cast(Digit, found[-1]) if found else None


def _leads_to(item: Item, command: str) -> bool:
    choice = item.choice
    if choice is None or not command.startswith(choice.command or ""):
        return False
    return command in commands([choice])
