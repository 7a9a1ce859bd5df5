"""A panel that only notes what it is told, for tests of the link under it."""

import random

from PIL import Image

from companion.devices.pad.hub import PadTiming

QUICK = PadTiming(beat=0.02, patience=0.1)


class NotingPanel:
    def __init__(self, hardware, via="pad"):
        self.hardware, self.via = hardware, via
        self.events = []
        self.is_open = False

    def start(self):
        self.is_open = True

    def close(self):
        self.is_open = False

    def key_down(self, key):
        self.events.append(f"+{key}")

    def key_up(self, key):
        self.events.append(f"-{key}")


class NotingPanels(list):
    """A `make_panel` that keeps what it made."""

    def __call__(self, hardware, via):
        self.append(NotingPanel(hardware, via))
        return self[-1]


def speckles(seed):
    return Image.frombytes("1", (128, 64), random.Random(seed).randbytes(1024))
