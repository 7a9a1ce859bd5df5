"""Finding Picos by their USB id."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

MICROPYTHON_PICO = (0x2E8A, 0x0005)

_PREFIXES = ("ttyACM", "cu.usbmodem")


class UsbPort(NamedTuple):
    """A port from the moment it appears until it goes: plugged in again, it has a new inode."""

    path: str
    inode: int


def pico_ports() -> list[str]:
    """Any of these runs MicroPython. Only a handshake tells whether it is a pad."""
    from serial.tools.list_ports import comports

    return sorted(port.device for port in comports() if (port.vid, port.pid) == MICROPYTHON_PICO)


class Usb(NamedTuple):
    """Where to look for pads."""

    devices: Path = Path("/dev")
    picos: Callable[[], list[str]] = pico_ports

    def plugs(self) -> frozenset[UsbPort]:
        """Every USB modem port. Unlike `picos`, this is cheap enough to ask each second."""
        with os.scandir(self.devices) as entries:
            return frozenset(
                UsbPort(entry.path, entry.inode())
                for entry in entries
                if entry.name.startswith(_PREFIXES)
            )
