"""What a Zombies!!! pack may hold. docs/packs.md describes each key."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from companion.engine.schema import Id, Text

Instant: TypeAlias = Literal["gain", "kill", "reroll", "lose-item", "move-instead"]
OnBoard: TypeAlias = Literal[
    "send-home", "push", "move-zombies", "place-zombies", "fill-building", "double-building"
]
Lasting: TypeAlias = Literal[
    "fight-bonus",
    "move-bonus",
    "double-move",
    "halve-move",
    "no-move",
    "skip-turn",
    "no-fights",
    "no-horde",
    "steer",
    "keep-out",
]
Duration: TypeAlias = Literal["in-play", "turn", "move", "next-turn", "until-next-turn"]

_Count = Annotated[int, Meta(ge=0, le=9)]
_Face = Annotated[int, Meta(ge=1, le=6)]


class Effect(Struct, frozen=True, omit_defaults=True):
    """One thing that a card does: to the opponent whom it is aimed at, else to its player.

    States hold effects without their defaults, so a default never changes.
    """

    do: Literal[Instant, OnBoard, Lasting]
    amount: Annotated[int, Meta(ge=-20, le=20)] = 0
    counter: Literal["life", "bullets", "kills"] | None = None
    lasts: Duration | None = None
    rolls: _Count = 0
    stacks: bool = False
    one_building: bool = False
    avoid_players: bool = False
    # With dice, it happens only if one of them shows `at_most` or less.
    dice: _Count = 0
    at_most: _Face = 3


Effects: TypeAlias = Annotated[tuple[Effect, ...], Meta(max_length=8)]


class CardChoice(Struct, frozen=True, eq=False):
    """One way to play a card. Compared by identity, so that it can be a cache's key."""

    title: Text
    effects: Effects


class Card(Struct, frozen=True):
    """An event card. An item's `effects` begin when it is laid, and `use` discards it."""

    kind: Literal["item", "action"]
    title: Text
    help: Text | None = None
    short: Text | None = None
    copies: Annotated[int, Meta(ge=0, le=20)] = 2
    building: Id | None = None
    aimed: bool = False
    own_turn: bool = False
    costs_life: _Count = 0
    effects: Effects = ()
    choices: Annotated[dict[Id, CardChoice], Meta(max_length=4)] = {}
    use: Effects = ()


class Tile(Struct, frozen=True):
    """A map tile. `squares` is three rows from north to south, as in "BDB/rrr/..."."""

    title: Text
    squares: Annotated[str, Meta(max_length=11)]
    copies: Annotated[int, Meta(ge=0, le=20)] = 1
    role: Literal["start", "goal"] | None = None
    zombies: _Count = 0
    life: _Count = 0
    bullets: _Count = 0


class Breed(Struct, frozen=True):
    """A tougher kind of zombie."""

    title: Text
    hit_on: _Face
    help: Text


class Guts(Struct, frozen=True):
    """The tokens that set a hand's size: a fight's 6 wins one, and its 1 loses one."""

    start: _Count
    most: _Count


class Content(Struct, frozen=True):
    """The tables of one pack."""

    cards: Annotated[dict[Id, Card], Meta(max_length=1000)] = {}
    tiles: Annotated[dict[Id, Tile], Meta(max_length=100)] = {}
    breeds: Annotated[dict[Id, Breed], Meta(max_length=8)] = {}
    guts: Guts | None = None
