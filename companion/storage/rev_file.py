"""What the journal should hold, kept outside it: SQLite drops a damaged WAL without a word."""

import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from companion.storage.files import JOURNAL, REV_FILE

# One sector, overwritten in place: it can't be torn, and a full disk still takes it.
_SIZE = 512


class RevFile(Struct, frozen=True, kw_only=True):
    """The journal's witness. `rev` is the last one shown, and `saved_rev` the last on the disk.

    `saved` and `unsaved` count commands, and `number` is the highest of a game. While the file
    still has this `stamp`, nothing but our own finished writes has touched it.
    """

    format: Literal[1] = 1
    rev: int = 0
    saved_rev: int = 0
    saved: int = 0
    unsaved: int = 0
    number: int = 0
    stamp: tuple[int, ...] = ()


def stamp_of(folder: Path) -> tuple[int, ...]:
    with suppress(OSError):
        status = (folder / JOURNAL).stat()
        return (status.st_size, status.st_mtime_ns)
    return (0, 0)


def read_rev_file(folder: Path) -> RevFile | None:
    """None if it is missing or damaged."""
    with suppress(OSError, ValueError), (folder / REV_FILE).open("rb") as file:
        checksum, text = file.read(_SIZE).split(maxsplit=1)
        if int(checksum, 16) == zlib.crc32(text.rstrip()):
            return msgspec.json.decode(text, type=RevFile)
    return None


def write_rev_file(folder: Path, rev_file: RevFile) -> None:
    """The file is only a witness, so failing to write it fails no command."""
    text = msgspec.json.encode(rev_file)
    line = (b"%08x %s" % (zlib.crc32(text), text)).ljust(_SIZE - 1) + b"\n"
    with suppress(OSError):
        descriptor = os.open(folder / REV_FILE, os.O_WRONLY | os.O_CREAT, 0o666)
        try:
            os.write(descriptor, line)
            getattr(os, "fdatasync", os.fsync)(descriptor)
        finally:
            os.close(descriptor)
