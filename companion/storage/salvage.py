"""From whatever rows survive to a journal that holds together, and an account of the loss."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from companion.engine.messages import Message
from companion.engine.packs import Pack
from companion.storage.backups import backed_up_rows
from companion.storage.carving import carve
from companion.storage.codec import pack_digests
from companion.storage.reader import RevJump
from companion.storage.rev_file import RevFile
from companion.storage.rows import (
    Row,
    Rows,
    entry_row,
    is_entry,
    pack_row,
    read_entry,
    read_game,
)

# How far rev jumps, so that no surface mistakes a new view for one that it saw before the loss.
# With no rev file, nobody knows how high rev had been.
JUMP, BLIND_JUMP = 1000, 1_000_000

SparePacks = Callable[[], Iterable[Pack]]


def salvage(folder: Path, rev_file: RevFile | None, held: Rows, spare_packs: SparePacks) -> Rows:
    """`held` are rows that were never on the disk. `spare_packs` may stand in for lost ones."""
    found = Rows()
    for row in chain(carve(folder), backed_up_rows(folder), held.all()):
        # Later in a WAL may lie a command that a full disk refused, under a rev used again.
        if not (is_entry(row) and row[0] in found.entries):
            found.add([row])
    if rev_file and max(found.entries, default=0) == rev_file.rev + 1:
        del found.entries[rev_file.rev + 1]  # refused, or never acknowledged

    rows = Rows([*found.packs.values(), *found.memory.values()])
    for game in _by_game(found.without_erased()):
        if _has_packs(game, rows, spare_packs):
            rows.add(_relinked(game))

    jump = RevJump.among({key: value for key, value, _ in rows.memory.values()})
    last_rev = max([jump.rev, *rows.entries])
    known = rev_file or RevFile()
    jumped = max([last_rev, known.rev, *found.entries]) + (JUMP if rev_file else BLIND_JUMP)
    notices = tuple(notice.stored() for notice in _losses(rev_file, len(rows.entries), last_rev))
    rows.add([RevJump(jumped, max([jump.number, known.number, *found.games]), notices).row()])
    return rows


def _by_game(rows: Rows) -> Iterable[list[Row]]:
    games: dict[int, list[Row]] = {}
    for row in sorted(rows.entries.values()):
        games.setdefault(row[1], []).append(row)
    return games.values()


def _has_packs(game: list[Row], rows: Rows, spare_packs: SparePacks) -> bool:
    state = next((entry.state for entry in map(read_entry, game) if entry.state), None)
    if state is None:
        return False
    try:
        needed = set(pack_digests(state))
    except ValueError:
        return True  # a state that this version can't read is kept for one that can
    if not needed <= rows.packs.keys():
        rows.add(pack_row(pack) for pack in spare_packs() if pack.digest() in needed)
    return needed <= rows.packs.keys()


def _relinked(game: list[Row]) -> Iterator[Row]:
    """Whatever led to a lost move leads to the move before it, so undo steps over each gap."""
    entries = list(map(read_entry, game))
    moves = [entry.rev for entry in entries if entry.state]
    redoable: set[int | None] = {None}

    def surviving(rev: int | None) -> int | None:
        place = bisect_right(moves, rev or 0)
        return moves[place - 1] if place else None

    for entry, row in zip(entries, game, strict=True):
        if entry.rev < moves[0]:
            continue
        parent = surviving(entry.parent)
        if entry.kind == "undo" and parent == entry.parent and entry.earlier_undo in redoable:
            redoable.add(entry.rev)
        stored = read_game(row)
        stored = replace(
            stored,
            head=surviving(stored.head) or moves[0],
            last_undo=stored.last_undo if stored.last_undo in redoable else None,
        )
        yield entry_row(replace(entry, parent=parent), stored)


def _losses(rev_file: RevFile | None, recovered: int, last_rev: int) -> Iterator[Message]:
    if rev_file is None:
        yield Message("storage.lost.unknown" if recovered else "storage.lost.all")
        return
    lost = max(rev_file.saved + rev_file.unsaved - recovered, 0)
    latest = min(lost, max(rev_file.rev - last_rev, 0))
    if not lost:
        yield Message("storage.lost.nothing")
    elif not recovered:
        yield Message("storage.lost.all")
    else:
        if latest:
            yield Message("storage.lost.latest", n=latest)
        if lost > latest:
            yield Message("storage.lost.older", n=lost - latest)
