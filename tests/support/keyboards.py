"""Number pads and keyboards on the simulated wire, with a clock that the test sets."""

import asyncio
from contextlib import closing, contextmanager

from companion.devices.keyboard.choosing import Claim
from companion.devices.keyboard.events import DOWN, KEYPAD, TOP_ROW, UP, Code
from companion.devices.keyboard.hub import KeyboardHub
from companion.devices.keyboard.layout import system_layout
from companion.devices.sim.inputs import SimulatedDevice, SimulatedInputs
from tests.support.clock import ManualClock

WHOLE_KEYBOARD = range(1, 128)
PAD = {digit: code for code, digit in KEYPAD.items()}
# Each key by what a US keyboard prints on it.
US = {digit: code for code, digit in TOP_ROW.items()} | {
    letter: code
    for first, row in ((16, "qwertyuiop[]\n"), (30, "asdfghjkl;'"), (44, "zxcvbnm,./"), (57, " "))
    for code, letter in enumerate(row, first)
}


class Listener:
    def __init__(self):
        self.has_digits = False
        self.heard, self.held, self.notices = [], [], []

    def key_down(self, key):
        self.heard.append(key)
        self.held.append(key)

    def key_up(self, key):
        self.held.remove(key)

    def typed(self, text):
        self.heard.append(text)

    def notify(self, notice):
        self.notices.append(notice.key)


class Sockets:
    """Plugs things in and presses their keys. The reader runs between any two events."""

    def __init__(self, inputs, clock):
        self.inputs, self.clock = inputs, clock

    async def wait(self, seconds):
        for _ in range(3):
            await asyncio.sleep(0)
        self.clock.advance(seconds)

    async def plug(self, *description, **more):
        self.inputs.plug(device := SimulatedDevice(self.clock, *description, **more))
        await self.wait(1)
        return device

    async def keyboard(self):
        return await self.plug("USB Keyboard", WHOLE_KEYBOARD)

    async def tap(self, device, *codes, hold=0.08, pause=0.6):
        for code in codes:
            device.key(code, DOWN)
            await self.wait(hold)
            device.key(code, UP)
            await self.wait(pause)

    async def type(self, device, text, hold=0.06, pause=0.06):
        for letter in text:
            if shift := letter.isupper() or letter == '"':
                device.key(Code.LEFTSHIFT, DOWN)
            await self.tap(device, US[letter.lower().replace('"', "'")], hold=hold, pause=pause)
            if shift:
                device.key(Code.LEFTSHIFT, UP)


@contextmanager
def hub_on_sockets(claim=None, layout=system_layout):
    clock, listener = ManualClock(), Listener()
    with (
        closing(SimulatedInputs()) as inputs,
        KeyboardHub(inputs, claim or Claim(), clock, listener, layout).serving(),
    ):
        yield Sockets(inputs, clock), listener
