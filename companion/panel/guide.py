"""Which key a player who knows the box would press next. It only looks; it sends nothing."""

from collections.abc import Callable

from companion.panel.widgets.ring import Item, Ring
from companion.presenting.choices import commands
from companion.presenting.keys import Key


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
    """The next key on the way to sending one of the view's options."""

    def leads_there(item: Item) -> bool:
        return item.choice is not None and command in commands([item.choice])

    first = next(filter(leads_there, ring.items()), None)
    if has_red and first and first.choice and first.choice.red and ring is ring.ui.stack[0]:
        return "red"
    # A likely card is also in its group, which is never the quicker way.
    return key_towards(
        ring, lambda item: first is not None and item.label == first.label and leads_there(item)
    )
