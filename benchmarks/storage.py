"""Whether a long history slows anything, and how much room a game takes (docs/storage.md)."""

import asyncio
import time
from collections import defaultdict
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from benchmarks import Figure
from companion.storage.files import JOURNAL
from tests.support.desk import TABLE, play, seeded_table

_ROUNDS = 300
_QUIET_TURN = ("roll 3", "horde 1", "end")
# Commands in the current game, and games stored before it.
_FOLDERS = {"base": (480, 10), "history": (4800, 10), "stored games": (480, 100)}
_COMMANDS_A_STORED_GAME = 60
_SIX = "Alejandra Benjamín Cruz Daniela Esteban Francisca"
_FOUR = "Alejandra Benjamín Cruz Daniela"


def measure() -> list[Figure]:
    # Beside the checkout, since /tmp may be in memory.
    with TemporaryDirectory(prefix=".bench-", dir=Path(__file__).parent) as scratch:
        return [*asyncio.run(_speeds(Path(scratch))), *asyncio.run(_sizes(Path(scratch)))]


async def _speeds(scratch: Path) -> list[Figure]:
    """The three folders take turns, so that whatever else the machine does falls on all alike."""
    for name, (commands, games) in _FOLDERS.items():
        with seeded_table(scratch / name) as table:
            for length in [*[_COMMANDS_A_STORED_GAME] * games, commands]:
                await play(table, "new zombies Ana Ben", *islice(cycle(_QUIET_TURN), length))

    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    for _ in range(_ROUNDS):
        for name in _FOLDERS:
            began = time.perf_counter()
            with seeded_table(scratch / name) as table:
                table.view()
                times["Resuming at start-up", name].append(time.perf_counter() - began)
    with ExitStack() as tables:
        opened = {name: tables.enter_context(seeded_table(scratch / name)) for name in _FOLDERS}
        for _ in range(_ROUNDS):
            for name, table in opened.items():
                resume = f"resume {table.view().number}"
                for what, text in (
                    ("A command", "roll"),
                    ("An undo", "undo"),
                    ("`resume`", resume),
                ):
                    began = time.perf_counter()
                    await play(table, text)
                    times[what, name].append(time.perf_counter() - began)

    ms = {key: median(seconds) * 1000 for key, seconds in times.items()}
    return [
        Figure(
            f"{what}, with 10 times the {name}",
            ms[what, name] / ms[what, "base"],
            "×",
            at_most=1.2,
            detail=f"{ms[what, name]:.2f} ms against {ms[what, 'base']:.2f} ms",
        )
        for what in ("A command", "An undo", "`resume`", "Resuming at start-up")
        for name in list(_FOLDERS)[1:]
    ]


async def _sizes(scratch: Path) -> list[Figure]:
    """The largest of each kind of game, with a full table."""
    figures = []
    for board, limit in (("off", 0.5), ("on", 1)):
        sizes = {
            f"{game.split()[0]} {cards}": await _size(
                scratch / f"{game[:4]}-{cards}-{board}", f"new {game} cards={cards} map={board}"
            )
            for game in (f"zombies {_SIX} kills_to_win=99", f"zoob {_FOUR}")
            for cards in ("real", "dealt")
        }
        detail = ", ".join(f"{name} {size:.2f}" for name, size in sizes.items())
        name = f"A stored game of 500 commands, `map={board}`"
        figures.append(Figure(name, max(sizes.values()), "MiB", at_most=limit, detail=detail))
    return figures


async def _size(folder: Path, new: str) -> float:
    """The whole file, packs and indexes included. Each command has an id, as a phone's does."""
    chance = Random(1)
    with seeded_table(folder) as table:
        await play(table, new)
        while table.view().rev < 500:
            game = table.view().game
            options = [] if game.winner else table.view(game.actor).game.options
            aside = chance.random() < 0.1
            options = [option for option in options if option.aside == aside] or options
            command = chance.choice(options).command if options else "undo turn"
            caller = replace(TABLE, seat=game.actor) if options else TABLE
            answer = await table.send(command, caller, request=chance.randbytes(8).hex())
            assert not answer.refusal, command
    return (folder / JOURNAL).stat().st_size / 2**20
