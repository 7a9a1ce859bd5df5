"""Opening a data folder: as its only writer, or to read."""

import errno
import fcntl
import os
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from companion.engine.errors import CompanionError
from companion.games import installed_games
from companion.packs.library import PackLibrary
from companion.storage.archive import Archive
from companion.storage.database import Database
from companion.storage.files import JOURNAL, PACKS
from companion.storage.journal import Journal, was_used
from companion.storage.reader import Reader
from companion.storage.rev_file import read_rev_file
from companion.storage.rows import Damaged, Rows
from companion.storage.salvage import salvage
from companion.table.runner import GameRunner
from companion.table.table import Table

# Seconds to wait for a folder that `companion status` or the like holds for a moment.
PATIENCE = 1.5


class FolderInUse(CompanionError):
    """Another process holds the data folder's lock."""


@contextmanager
def open_table(
    folder: Path,
    new_seed: Callable[[], bytes] = lambda: secrets.token_bytes(16),
    patience: float = PATIENCE,
) -> Iterator[Table]:
    with lock_folder(folder, patience):
        library = PackLibrary(folder / PACKS, installed_games())
        with closing(Journal(folder, library.everything)) as journal:
            runner = GameRunner(journal, library, new_seed, time.time)
            with closing(Table(runner, secrets.choice)) as table:
                yield table


@contextmanager
def open_archive(folder: Path) -> Iterator[Archive]:
    """The stored games as they are now, beside a daemon or without one."""
    with open_snapshot(folder) as database:
        yield Archive(Reader(database), installed_games())


@contextmanager
def open_snapshot(folder: Path, *, verified: bool = False) -> Iterator[Database]:
    """A folder that nobody holds is first repaired, if it needs that."""
    with closing(_snapshot(folder, verified) if was_used(folder) else Database.empty()) as database:
        try:
            yield database
        except Damaged:
            # A file that has been touched is checked whole at the next start.
            with suppress(OSError):
                os.utime(folder / JOURNAL)
            raise


def _snapshot(folder: Path, verified: bool) -> Database:
    spare_packs = PackLibrary(folder / PACKS, installed_games()).everything
    with suppress(CompanionError), lock_folder(folder, patience=0):
        Journal(folder, spare_packs).close()
    rev_file = read_rev_file(folder)
    with suppress(Damaged), ExitStack() as unless_sound:
        database = unless_sound.enter_context(closing(Database.for_reading(folder / JOURNAL)))
        database.freeze()
        if verified:
            database.verify()
        if Reader(database).last_rev() >= (rev_file.saved_rev if rev_file else 0):
            unless_sound.pop_all()
            return database
    # A card that is failing can't be repaired, and that is when its games are wanted most.
    database = Database.empty()
    database.save(salvage(folder, rev_file, Rows(), spare_packs))
    return database


@contextmanager
def lock_folder(folder: Path, patience: float = PATIENCE) -> Iterator[None]:
    """The lock is on the folder itself, so a full or read-only disk can't refuse it."""
    try:
        _check_usable(folder)
        lock = os.open(folder, os.O_RDONLY)
    except OSError as error:
        cause = error.strerror or str(error)
        raise CompanionError("table.bad_folder", folder=str(folder), cause=cause) from error
    try:
        deadline = time.monotonic() + patience
        while not _take(lock):
            if time.monotonic() >= deadline:
                raise FolderInUse("table.folder_in_use", folder=str(folder))
            time.sleep(0.02)
        yield
    finally:
        os.close(lock)


def _take(lock: int) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _check_usable(folder: Path) -> None:
    """A wrongly chosen folder is refused. Games on a disk that has turned bad are still played."""
    folder.mkdir(parents=True, exist_ok=True)
    if (folder / JOURNAL).exists():
        if not os.access(folder, os.W_OK) and not os.statvfs(folder).f_flag & os.ST_RDONLY:
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        return
    probe = folder / ".probe"
    try:
        probe.touch()
        probe.unlink(missing_ok=True)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
