"""Bytes on the I2C wire over a recorded game, against sending the same frames whole."""

import asyncio

from benchmarks import Figure
from benchmarks._hobbyist import Hobbyist
from benchmarks._recording import PROFILE, record
from tests.support.hardware import rig
from tests.support.whole_games import GAMES


def measure() -> list[Figure]:
    return [asyncio.run(_bytes(game)) for game in GAMES]


async def _bytes(game: str) -> Figure:
    frames = [frame for press in await record(game) for frame in press.frames]
    hobbyist, ours = Hobbyist(), 0
    async with rig(f'profile = "{PROFILE}"') as box:
        for frame in frames:
            ours += await box.show(frame)  # waits for each, so that none is skipped
            hobbyist.draw(frame)
            assert box.shows(hobbyist.cable.controller.picture())
    whole = hobbyist.cable.bytes_written
    detail = f"{ours:,} bytes against {whole:,}, over {len(frames)} frames"
    return Figure(f"Display bytes: {game}", ours / whole, "× baseline", 0.33, detail=detail)
