"""How states and events are written in the journal."""

import zlib
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from companion.engine.events import Event
from companion.engine.game import Game, S
from companion.engine.messages import Message
from companion.engine.packs import Pack, PackSet
from companion.engine.state import State

# The first byte of stored states and events. A change that old states can't be read into raises
# it, and adds a step to `Codec.state` that rewrites the old JSON.
STATE_FORMAT = 1
# Typical JSON, which deflate refers to instead of spelling it out in every row. Stored rows mean
# nothing without these very bytes, so the file never changes. It is compressed to keep editors
# and changes of line endings away from it.
_DICTIONARY = zlib.decompress(Path(__file__).with_name("dictionary-1.zlib").read_bytes())
_RAW_DEFLATE = -zlib.MAX_WBITS


def _store(value: object) -> object:
    if isinstance(value, Message):
        return value.stored()
    if isinstance(value, PackSet):
        return value.digests
    raise NotImplementedError(type(value))


_encoder = msgspec.json.Encoder(enc_hook=_store)
_events = msgspec.json.Decoder(tuple[Event, ...], dec_hook=lambda _, raw: Message.restored(raw))


def encode_state(state: State) -> bytes:
    return _packed(_encoder.encode(state))


def pack_digests(stored: bytes) -> list[str]:
    """The packs that a stored state needs, whatever its game."""
    return list(msgspec.json.decode(_unpacked(stored))["kit"])


def encode_events(events: tuple[Event, ...]) -> bytes:
    return _packed(_encoder.encode(events))


def decode_events(stored: bytes) -> tuple[Event, ...]:
    return _events.decode(_unpacked(stored))


def _packed(text: bytes) -> bytes:
    packer = zlib.compressobj(wbits=_RAW_DEFLATE, zdict=_DICTIONARY)
    return bytes([STATE_FORMAT]) + packer.compress(text) + packer.flush()


def _unpacked(stored: bytes) -> bytes:
    if stored[0] != STATE_FORMAT:
        raise ValueError(f"unknown state format {stored[0]}")
    try:
        return zlib.decompressobj(_RAW_DEFLATE, _DICTIONARY).decompress(stored[1:])
    except zlib.error as error:
        raise ValueError(error) from error


class Codec:
    """Reads stored states, finding their packs by digest."""

    def __init__(self, find_pack: Callable[[str], Pack]) -> None:
        self._find_pack = find_pack
        self._pack_set = lru_cache(maxsize=4)(self._build_pack_set)

    def state(self, game: Game[S], stored: bytes) -> S:
        text = _unpacked(stored)
        return msgspec.json.decode(text, type=game.state_type, dec_hook=self._restore)

    def shared(self, packs: PackSet) -> PackSet:
        """The one equal set that stored states use. Its packs must be in the journal."""
        kind: Any = type(packs)  # mypy takes a class that defines __hash__ to be unhashable itself
        return self._pack_set(kind, packs.digests)

    def _restore(self, kind: Any, raw: Any) -> object:
        return Message.restored(raw) if kind is Message else self._pack_set(kind, tuple(raw))

    def _build_pack_set(self, kind: type[PackSet], digests: tuple[str, ...]) -> PackSet:
        return kind(tuple(map(self._find_pack, digests)))
