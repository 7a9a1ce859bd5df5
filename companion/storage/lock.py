"""The lock that gives a data folder one writer."""

import errno
import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.engine.errors import CompanionError
from companion.storage.files import JOURNAL

# Seconds to wait for a folder that `companion status` or the like holds for a moment.
PATIENCE = 1.5


class FolderInUse(CompanionError):
    """Another process holds the data folder's lock."""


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
