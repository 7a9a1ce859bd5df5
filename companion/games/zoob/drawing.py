"""The board as spaces and links, for any surface to draw."""

from functools import lru_cache

from companion.engine.display import Drawing, Marker, Space
from companion.engine.messages import Message
from companion.engine.options import Point
from companion.games.zoob.content import BoardSpace, ZoobPacks
from companion.games.zoob.state import ZoobState, colour_name


def drawing(state: ZoobState) -> Drawing:
    packs = state.packs
    pawns = {seat: packs.spaces[state.player(seat).at].point for seat in state.seats}
    markers = tuple(Marker(at, "pawn", seat) for seat, at in pawns.items())
    spaces, links = _spaces_and_links(packs)
    focus = packs.spaces[state.player(state.turn).at].point
    return Drawing(Message.written(packs.board_title), spaces, markers, focus, links)


def space_label(space: BoardSpace) -> Message:
    return colour_name(space.colour) if space.colour else Message(f"zoob.space.{space.kind}")


def space_icon(space: BoardSpace) -> str:
    return f"piece-{space.colour}" if space.colour else f"space-{space.kind}"


@lru_cache(maxsize=4)
def _spaces_and_links(
    packs: ZoobPacks,
) -> tuple[tuple[Space, ...], tuple[tuple[Point, Point], ...]]:
    spaces = tuple(
        Space(space.point, "spot", space_icon(space), space_label(space), seat=space.seat)
        for space in packs.spaces.values()
    )
    links = tuple(
        (packs.spaces[name].point, packs.spaces[other].point)
        for name, others in packs.ways.items()
        for other in others
        if name < other
    )
    return spaces, links
