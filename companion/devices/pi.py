"""A real Raspberry Pi's pins, buses and power."""

import asyncio
import fcntl
import logging
import os
import struct
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from companion.devices.wires import I2CBus, PinFactory, SPIBus
from companion.engine.errors import CompanionError

ROOT = Path("/")
POWER_OFF = ("systemctl", "--no-ask-password", "poweroff")

# The header's chip is found by its label, since its number changes with the model and kernel.
_HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
# From linux/gpio.h: gpiochip_info and gpio_v2_line_info, and the requests that fill them.
_CHIP_INFO, _GET_CHIP_INFO = struct.Struct("32s32sI"), 0x8044B401
_LINE_INFO, _GET_LINE_INFO = struct.Struct("32s32sIIQ176x"), 0xC100B405
_LINE_IS_USED = 1

log = logging.getLogger(__name__)


def pi_model(root: Path = ROOT) -> str | None:
    """Such as "Raspberry Pi Zero 2 W Rev 1.0", or None on any other machine."""
    for file in ("proc/device-tree/model", "sys/firmware/devicetree/base/model", "proc/cpuinfo"):
        try:
            text = (root / file).read_text(errors="replace")
        except OSError:
            continue
        if (start := text.find("Raspberry Pi")) >= 0:
            return text[start:].splitlines()[0].rstrip("\0")
    return None


class Chip(NamedTuple):
    """The kernel's GPIO device for the 40-pin header."""

    path: Path

    @property
    def number(self) -> int:
        return int(self.path.name.removeprefix("gpiochip"))

    def user_of(self, pin: int) -> str | None:
        """The driver or program that holds a pin. Asking disturbs nothing."""
        asked = _LINE_INFO.pack(b"", b"", pin, 0, 0)
        _, user, _, _, flags = _LINE_INFO.unpack(_ask(self.path, _GET_LINE_INFO, asked))
        return (_text(user) or "kernel") if flags & _LINE_IS_USED else None


def header_chip(root: Path = ROOT) -> Chip:
    refused = None
    # A Pi 5 also has gpiochip4 as a link to the real one, for older programs.
    for path in sorted({path.resolve() for path in root.glob("dev/gpiochip[0-9]*")}):
        try:
            _, label, _ = _CHIP_INFO.unpack(_ask(path, _GET_CHIP_INFO, bytes(_CHIP_INFO.size)))
        except PermissionError:
            refused = path
        except OSError:
            continue
        else:
            if _text(label) in _HEADER_LABELS:
                return Chip(path)
    if refused:
        raise CompanionError("box.gpio_refused", file=str(refused))
    raise CompanionError("box.no_gpio_chip")


class Backend(NamedTuple):
    """A GPIO library that can be used here. `passed_over` says why lgpio couldn't be."""

    name: str
    passed_over: str | None = None


def find_backend() -> Backend:
    """lgpio, else whatever offers RPi.GPIO's interface. gpiozero's own search falls back further,
    to back ends that see no key on today's kernels, and only warns."""
    if (lgpio := _fault_in("lgpio", "gpiochip_open")) is None:
        return Backend("lgpio")
    if (rpi_gpio := _fault_in("RPi.GPIO", "setmode")) is None:
        return Backend("RPi.GPIO", lgpio)
    raise CompanionError("box.no_gpio_library", lgpio=lgpio, rpi_gpio=rpi_gpio)


class PiWires:
    """The wires of a real Pi. Each library is imported when it is first needed."""

    def __init__(self, root: Path = ROOT, power_off: Sequence[str] = POWER_OFF) -> None:
        self._root = root
        self._power_off = power_off
        self._factory: PinFactory = None

    def pins(self) -> PinFactory:
        if self._factory is None:
            backend = find_backend()
            if backend.name == "lgpio":
                from gpiozero.pins.lgpio import LGPIOFactory

                self._factory = LGPIOFactory(chip=header_chip(self._root).number)
            else:
                from gpiozero.pins.rpigpio import RPiGPIOFactory

                log.warning("using RPi.GPIO, since lgpio can't be used: %s", backend.passed_over)
                self._factory = RPiGPIOFactory()
        return self._factory

    def i2c(self, port: int) -> I2CBus:
        from smbus2 import SMBus

        bus: I2CBus = SMBus(port)
        return bus

    def spi(self) -> SPIBus:
        from spidev import SpiDev

        bus: SPIBus = SpiDev()
        return bus

    async def power_off(self) -> None:
        try:
            process = await asyncio.create_subprocess_exec(
                *self._power_off, stdin=asyncio.subprocess.DEVNULL, stderr=asyncio.subprocess.PIPE
            )
        except OSError as error:
            raise CompanionError("box.power_off_failed", cause=str(error.strerror)) from error
        _, complaint = await process.communicate()
        if process.returncode:
            cause = complaint.decode(errors="replace").strip().partition("\n")[0]
            raise CompanionError("box.power_off_failed", cause=cause)

    def close(self) -> None:
        if self._factory is not None:
            self._factory.close()


def _fault_in(module: str, function: str) -> str | None:
    try:
        # pip installs an empty lgpio where it has no wheel.
        getattr(import_module(module), function)
    except Exception as error:  # RPi.GPIO raises RuntimeError, and lgpio OSError
        return str(error)
    return None


def _ask(path: Path, request: int, question: bytes) -> bytes:
    device = os.open(path, os.O_RDWR | os.O_CLOEXEC)
    try:
        return fcntl.ioctl(device, request, question)
    finally:
        os.close(device)


def _text(padded: bytes) -> str:
    return padded.partition(b"\0")[0].decode(errors="replace")
