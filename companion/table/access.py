"""Who may sit where: the codes that invite, and the tokens that hold a seat."""

import asyncio
import hashlib
import logging
import secrets
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Literal, TypeAlias

import msgspec
from msgspec.structs import replace

from companion.engine.errors import CompanionError
from companion.engine.line import name_key
from companion.engine.view import Player
from companion.storage.files import replacing
from companion.table.table import Table
from companion.table.views import Change

FILE_NAME = "phones.json"
MAX_SCREENS = 8
CODE_LENGTH = 6
_ENDINGS_KEPT = 64
# No two of these look alike on a small screen, and with no vowels they spell no word.
_CODE_LETTERS = "CDFHJKMNPRTVWXY34679"

Reach: TypeAlias = Literal["box", "lan", "hotspot"]
log = logging.getLogger(__name__)


class NotJoined(CompanionError):
    """The token is unknown, or its seat was freed."""


class WrongCode(CompanionError):
    """The box gave out no such code, or it has been used."""


class NoSuchSeat(CompanionError):
    """The running game has no such seat for a person."""


class SeatTaken(CompanionError):
    """Another phone holds the seat."""


class Guests(msgspec.Struct, frozen=True, kw_only=True):
    """The stored file. `seats` and `screens` hold hashes of tokens, never a token."""

    format: Literal[1] = 1
    game: int = 0
    names: tuple[str, ...] = ()
    seats: dict[str, int] = {}
    screens: tuple[str, ...] = ()
    reach: Reach = "box"
    wifi_password: str | None = None


class Access:
    """Gives phones their seats: a code buys a token. Tokens outlive a restart; codes don't."""

    def __init__(self, table: Table, folder: Path) -> None:
        self._table = table
        self._path = folder / FILE_NAME
        self._watchers: list[Callable[[], None]] = []
        self._screen_codes: list[str] = []
        self._saving: asyncio.Task[None] | None = None
        # Why each token ended, for its phone to be told.
        self._ended: dict[str, str] = {}
        self.seat_code = new_code()
        self.guests = self._in_running_game(_read(self._path))
        self._watching = ExitStack()
        self._watching.callback(table.watch(self._follow_game))

    async def close(self) -> None:
        self._watching.close()
        await self._saved()

    def watch(self, watcher: Callable[[], None]) -> Callable[[], None]:
        self._watchers.append(watcher)
        return lambda: self._watchers.remove(watcher)

    def joined(self) -> frozenset[int]:
        return frozenset(self.guests.seats.values())

    def seat_of(self, token: str) -> int | None:
        """None is a shared screen, which speaks for the table."""
        digest = _digest(token)
        if digest not in self.guests.seats and digest not in self.guests.screens:
            raise NotJoined(self._ended.get(digest, "web.not_joined"))
        return self.guests.seats.get(digest)

    def people(self) -> list[Player]:
        """The players who could use a phone."""
        return game.people if (game := self._table.view().game) else []

    def holders(self) -> list[Player]:
        """The players who have a phone. One who left keeps theirs until it is freed."""
        game, joined = self._table.view().game, self.joined()
        return [player for player in game.players if player.seat in joined] if game else []

    def new_screen_code(self) -> str:
        self._screen_codes = [*self._screen_codes, new_code()][-MAX_SCREENS:]
        return self._screen_codes[-1]

    def invited_as(self, typed: str) -> Literal["seat", "table"]:
        code = _as_code(typed).encode()
        if secrets.compare_digest(code, self.seat_code.encode()):
            return "seat"
        if any(secrets.compare_digest(code, known.encode()) for known in self._screen_codes):
            return "table"
        raise WrongCode("web.wrong_code")

    async def take_seat(self, code: str, seat: int) -> str:
        if self.invited_as(code) != "seat":
            raise NoSuchSeat("web.code_for_screen")
        names = {player.seat: player.name for player in self.people()}
        if seat not in names:
            raise NoSuchSeat("web.no_such_seat" if names else "web.no_game")
        if seat in self.joined():
            raise SeatTaken("web.seat_taken", name=names[seat])
        token = secrets.token_urlsafe(32)
        await self._keep(seats={**self.guests.seats, _digest(token): seat})
        return token

    async def add_screen(self, code: str) -> str:
        if self.invited_as(code) != "table":
            raise NoSuchSeat("web.code_for_seat")
        self._screen_codes.remove(_as_code(code))
        token = secrets.token_urlsafe(32)
        await self._keep(screens=(*self.guests.screens, _digest(token))[-MAX_SCREENS:])
        return token

    async def free(self, seat: int) -> None:
        self._note_ended([k for k, s in self.guests.seats.items() if s == seat], "web.lost.freed")
        await self._keep(seats={key: s for key, s in self.guests.seats.items() if s != seat})

    async def forget(self, token: str) -> None:
        digest, guests = _digest(token), self.guests
        await self._keep(
            seats={key: seat for key, seat in guests.seats.items() if key != digest},
            screens=tuple(key for key in guests.screens if key != digest),
        )

    async def shut_out(self) -> None:
        self._note_ended([*self.guests.seats, *self.guests.screens], "web.lost.shut_out")
        self.seat_code, self._screen_codes = new_code(), []
        await self._keep(seats={}, screens=(), reach="box", wifi_password=None)

    async def note_reach(self, reach: Reach, wifi_password: str | None) -> None:
        """Remember how phones get here, so that a restart can let them back in."""
        await self._keep(reach=reach, wifi_password=wifi_password)

    def _follow_game(self, _: Change) -> None:
        self._become(self._in_running_game(self.guests))

    def _in_running_game(self, guests: Guests) -> Guests:
        """In one game a seat keeps its number, and into another it follows its player's name."""
        view = self._table.view()
        number, players = view.number or 0, view.game.players if view.game else ()
        names = tuple(name_key(player.name) for player in players)
        if (number, names) == (guests.game, guests.names):
            return guests
        if number == guests.game:
            moved = {player.seat: player.seat for player in players}
        else:
            people = {name_key(player.name): player.seat for player in players if not player.bot}
            before = enumerate(map(name_key, guests.names), 1)
            moved = {old: people[name] for old, name in before if name in people}
        seats = {key: moved[seat] for key, seat in guests.seats.items() if seat in moved}
        return replace(guests, game=number, names=names, seats=seats)

    async def _keep(self, **changes: object) -> None:
        self._become(replace(self.guests, **changes))
        await self._saved()

    def _become(self, guests: Guests) -> None:
        before, self.guests = self.guests, guests
        self._note_ended(before.seats.keys() - guests.seats.keys(), "web.lost.game")
        self._note_ended({*before.screens} - {*guests.screens}, "web.lost.screen")
        # A table with no phones never writes the file.
        if guests == before or (guests.reach == before.reach and not _any_token(before, guests)):
            return
        self._saving = asyncio.create_task(self._save(self._saving))
        for watcher in list(self._watchers):
            watcher()

    def _note_ended(self, digests: Iterable[str], why: str) -> None:
        """The first reason given stands."""
        fresh = [(digest, why) for digest in digests if digest not in self._ended]
        self._ended = dict([*self._ended.items(), *fresh][-_ENDINGS_KEPT:])

    async def _saved(self) -> None:
        if self._saving:
            await asyncio.shield(self._saving)

    async def _save(self, earlier: asyncio.Task[None] | None) -> None:
        if earlier:
            await earlier
        try:
            await asyncio.to_thread(_write, self._path, self.guests)
        except OSError as error:
            log.warning("phones will have to join again after a restart: %s", error)


def new_code(length: int = CODE_LENGTH) -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(length))


def _as_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()


def _digest(token: str) -> str:
    # A token is 256 random bits, so a slow or salted hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()


def _any_token(*guests: Guests) -> bool:
    return any(each.seats or each.screens for each in guests)


def _read(path: Path) -> Guests:
    try:
        return msgspec.json.decode(path.read_bytes(), type=Guests)
    except FileNotFoundError:
        return Guests()
    except (OSError, ValueError, RecursionError) as error:
        log.warning("can't read %s, so phones must join again: %s", path, error)
        return Guests()


def _write(path: Path, guests: Guests) -> None:
    with replacing(path, 0o660) as draft:
        draft.write_bytes(msgspec.json.encode(guests))
