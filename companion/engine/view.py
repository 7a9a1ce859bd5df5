"""Everything that one caller may know about the running game."""

from msgspec import Struct

from companion.engine.dice import Roll
from companion.engine.display import Counter, Scene, Secret, Standing
from companion.engine.options import Form, Option
from companion.engine.packs import PackSet
from companion.engine.state import Rules


class Player(Struct, frozen=True):
    seat: int
    name: str
    pawn: str
    gone: bool
    counts: dict[str, int]
    standing: Standing


class View(Struct, frozen=True, kw_only=True):
    """`you` and `secret` are None for the table. `serial` counts the turns begun."""

    game: str
    rules: Rules
    packs: PackSet
    turn: int
    serial: int
    actor: int
    awaited: tuple[int, ...]
    prompt: str
    roll: Roll | None
    winner: int | None
    players: tuple[Player, ...]
    counters: tuple[Counter, ...]
    scene: Scene
    options: tuple[Option, ...]
    forms: tuple[Form, ...]
    you: int | None
    secret: Secret | None

    def player(self, seat: int) -> Player:
        return self.players[seat - 1]
