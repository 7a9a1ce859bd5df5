"""What pads cost the event loop while nobody plays. Needs MicroPython: tools/get-micropython."""

import asyncio
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import Figure
from companion.box.pads import serve_pads
from companion.devices.pad.usb import Usb
from tests.support.box import until
from tests.support.pads import NotingPanels
from tests.support.pico import MICROPYTHON, Pico

SECONDS = 10


def measure() -> list[Figure]:
    return asyncio.run(_measure())


async def _measure() -> list[Figure]:
    # This machine's own /dev is watched, but no Pico in it is disturbed.
    async with serve_pads(NotingPanels(), [], True, usb=Usb(picos=list)):
        figures = [await _idle("Idle, looking for pads")]
    if MICROPYTHON:
        panels = NotingPanels()
        with TemporaryDirectory() as folder, Pico(Path(folder, "pad")) as pico:
            async with serve_pads(panels, [pico.port], True, usb=Usb(picos=list)):
                await until(lambda: panels)
                figures.append(await _idle("Idle, looking for pads, with one plugged in"))
    return figures


async def _idle(name: str) -> Figure:
    await asyncio.sleep(1)
    before = time.thread_time()
    await asyncio.sleep(SECONDS)
    share = 100 * (time.thread_time() - before) / SECONDS
    return Figure(name, share, "% of a core", at_most=0.5, detail=f"the loop's time in {SECONDS} s")
