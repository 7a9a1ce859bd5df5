"""Who is being taught which game, and what they know. No game depends on this file."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from companion.storage.files import TEACHING, replacing

_MOST_LEARNERS = 100


class Learner(Struct, frozen=True):
    """The table, or one player at their own phone, in one game. `known` holds lessons' ids."""

    on: bool = False
    known: frozenset[str] = frozenset()


class Learners:
    """The data folder's learners. `all` is replaced whole, so another thread may read it."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / TEACHING
        self.all: dict[str, Learner] = {}
        with suppress(OSError, ValueError, RecursionError):
            self.all = msgspec.json.decode(self._path.read_bytes(), type=dict[str, Learner])

    def get(self, game: str, name: str | None) -> Learner:
        """With no name, the table."""
        return self.all.get(_key(game, name), Learner())

    def put(self, game: str, name: str | None, learner: Learner) -> None:
        """If the disk refuses, it is known until the box is switched off."""
        if learner == self.get(game, name):
            return
        others = [entry for entry in self.all.items() if entry[0] != _key(game, name)]
        self.all = dict([*others, (_key(game, name), learner)][-_MOST_LEARNERS:])
        with suppress(OSError), replacing(self._path) as draft:
            draft.write_bytes(msgspec.json.encode(self.all, order="deterministic"))


def _key(game: str, name: str | None) -> str:
    return game if name is None else f"{game} {name.casefold()}"
