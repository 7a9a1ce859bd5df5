"""The box's hardware on simulated wires, with a listener in the place of a panel."""

import asyncio
import random
from contextlib import asynccontextmanager, closing

from PIL import Image, ImageDraw

from companion.box.settings.reading import read_settings
from companion.devices.hardware import BoxHardware
from companion.devices.sim.box import Simulation
from companion.devices.sim.wires import SimulatedWires
from tests.support.clock import ManualClock


class KeyListener:
    def __init__(self):
        self.heard = []
        self.notices = []

    def key_down(self, key):
        self.heard.append(f"{key} down")

    def key_up(self, key):
        self.heard.append(f"{key} up")

    def notify(self, notice):
        self.notices.append(notice)


class Rig(KeyListener):
    def __init__(self, settings):
        super().__init__()
        self.settings = read_settings(settings, "settings.toml", "en")
        self.clock = ManualClock()
        self.wires = SimulatedWires(self.settings.board, self.clock)
        self.cable = self.wires.cable
        self.hardware = BoxHardware(
            self.settings.board, self.wires, self.clock, self.settings.preferences
        )
        self.sim = Simulation(self.wires, self.hardware, self.clock, lambda: asyncio.sleep(0))

    async def wait(self, milliseconds):
        await asyncio.sleep(0)
        self.clock.advance(milliseconds / 1000)

    async def wiggle(self, pin, *milliseconds):
        """Flip the pin, wait so long, flip it again, and so on."""
        pin = self.wires.pin(pin)
        for wait in milliseconds:
            pin.drive_low() if pin.state else pin.drive_high()
            await self.wait(wait)

    async def show(self, frame):
        """Returns how many bytes it took."""
        before = self.cable.bytes_written
        self.hardware.show(frame)
        await self.hardware.sent()
        return self.cable.bytes_written - before

    def shows(self, frame):
        return self.sim.contrast() > 0 and self.sim.picture().tobytes() == frame.tobytes()


@asynccontextmanager
async def rig(settings="", connect=True):
    made = Rig(settings)
    with closing(made.wires), closing(made.hardware):
        if connect:
            made.hardware.connect(made)
        yield made


def scribble(seed, over=None):
    """A few random boxes, on a blank frame or on a copy of another."""
    chance = random.Random(seed)
    frame = over.copy() if over else Image.new("1", (128, 64))
    for _ in range(chance.randint(1, 6)):
        x, y = chance.randrange(128), chance.randrange(64)
        box = (x, y, x + chance.randrange(40), y + chance.randrange(30))
        ImageDraw.Draw(frame).rectangle(box, fill=chance.randrange(2), outline=1)
    return frame
