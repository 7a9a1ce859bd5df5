"""Finding intact rows in a damaged SQLite file and its WAL, page by page.

SQLite gives up at a bad header or a bad inner page, and ignores every WAL frame after a bad one.
This needs neither: a row is believed because its checksum holds. The layout of pages and records
is that of SQLite's "Database File Format".
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TypeAlias

from companion.storage.database import MAGIC, PAGE_SIZE
from companion.storage.files import JOURNAL, WAL
from companion.storage.rows import Row, is_intact

_TABLE_LEAF = b"\x0d"
_WAL_HEADER, _FRAME_HEADER = 32, 24
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}

# An open file, and an offset in it.
_Place: TypeAlias = tuple[int, int]


def carve(folder: Path) -> Iterator[Row]:
    """In the order of the files, so a row may come several times."""
    with ExitStack() as files:
        pages: list[tuple[int, _Place]] = []
        with suppress(OSError):
            file = files.enter_context((folder / JOURNAL).open("rb")).fileno()
            offsets = range(0, os.fstat(file).st_size, PAGE_SIZE)
            pages += [(number, (file, offset)) for number, offset in enumerate(offsets, 1)]
        with suppress(OSError):
            file = files.enter_context((folder / WAL).open("rb")).fileno()
            for offset in range(_WAL_HEADER, os.fstat(file).st_size, _FRAME_HEADER + PAGE_SIZE):
                number = int.from_bytes(_read((file, offset), 4))
                pages.append((number, (file, offset + _FRAME_HEADER)))
        carver = _Carver(dict(pages))
        for _, place in pages:
            yield from carver.rows(_read(place, PAGE_SIZE))


class _Carver:
    def __init__(self, newest: dict[int, _Place]) -> None:
        self._newest = newest
        first = _read(newest[1], 100) if 1 in newest else b""
        # Some builds of SQLite keep a few bytes at the end of each page for themselves.
        self._usable = PAGE_SIZE - (first[20] if first.startswith(MAGIC + b"\x10\0\2\2") else 0)

    def rows(self, page: bytes) -> Iterator[Row]:
        if not page.startswith(_TABLE_LEAF):
            return
        cells = min(int.from_bytes(page[3:5]), PAGE_SIZE // 8)
        for pointer in range(8, 8 + 2 * cells, 2):
            with suppress(ValueError, LookupError):
                row = self._cell(page, int.from_bytes(page[pointer : pointer + 2]))
                if is_intact(row):
                    yield row

    def _cell(self, page: bytes, at: int) -> Row:
        size, at = _varint(page, at)
        rowid, at = _varint(page, at)
        here = self._bytes_on_leaf(size)
        payload = bytearray(page[at : at + here])
        following, seen = page[at + here : at + here + 4], set()
        while len(payload) < size and following not in seen:
            seen.add(following)
            overflow = _read(self._newest[int.from_bytes(following)], self._usable)
            following = overflow[:4]
            payload += overflow[4:]
        first, *others = _record(bytes(payload[:size]))
        # An INTEGER PRIMARY KEY is stored as the row's id, with NULL in its place.
        return (rowid if first is None else first, *others)

    def _bytes_on_leaf(self, size: int) -> int:
        most, least = self._usable - 35, (self._usable - 12) * 32 // 255 - 23
        if size <= most:
            return size
        filling_pages = least + (size - least) % (self._usable - 4)
        return filling_pages if filling_pages <= most else least


def _record(payload: bytes) -> Iterator[object]:
    header_end, at = _varint(payload, 0)
    start = header_end
    while at < header_end:
        kind, at = _varint(payload, at)
        if kind in _CONSTANTS:
            yield _CONSTANTS[kind]
            continue
        size = (kind - 12) // 2 if kind >= 12 else _INTEGER_BYTES[kind]
        raw, start = payload[start : start + size], start + size
        if kind < 12:
            yield int.from_bytes(raw, signed=True)
        else:
            yield raw.decode() if kind % 2 else raw


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for place in range(at, at + 8):
        value = value << 7 | data[place] & 0x7F
        if data[place] < 0x80:
            return value, place + 1
    raise ValueError("no number of ours is this large")


def _read(place: _Place, size: int) -> bytes:
    """A bad sector, or the end of a file that was cut short, reads as zeros."""
    try:
        return os.pread(place[0], size, place[1]).ljust(size, b"\0")
    except OSError:
        return bytes(size)
