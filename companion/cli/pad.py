"""`companion pad install` puts the firmware on a Pico."""

import argparse
import os
from pathlib import Path

from companion.devices.pad.hub import PadTiming
from companion.devices.pad.install import PINS, firmware_folder, install
from companion.devices.pad.usb import pico_ports
from companion.devices.pad.wiring import read_wiring
from companion.engine.errors import CompanionError
from companion.locales import Words


def add_arguments(parser: argparse.ArgumentParser, words: Words) -> None:
    parser.add_argument("action", choices=["install"], help=words.say("pad.flag.install"))
    parser.add_argument("--serial", metavar="PORT", help=words.say("pad.flag.serial"))
    parser.add_argument("--pins", type=Path, metavar="FILE", help=words.say("pad.flag.pins"))


def main(args: argparse.Namespace, words: Words) -> int:
    wiring = read_wiring(args.pins, firmware_folder() / PINS) if args.pins else None
    port = args.serial or the_only(pico_ports())
    if not Path(port).is_char_device():
        raise CompanionError("pad.install.no_port", port=port)
    if not os.access(port, os.R_OK | os.W_OK):
        raise CompanionError("pad.install.forbidden", port=port)
    print(words.say("pad.install.copying", port=port), flush=True)
    if install(port, wiring, patience=1.5 * PadTiming().patience):
        print(words.say("pad.install.kept"))
    print(words.say("pad.install.done"))
    return 0


def the_only(ports: list[str]) -> str:
    if not ports:
        raise CompanionError("pad.install.none")
    if len(ports) > 1:
        raise CompanionError("pad.install.several", ports=tuple(ports))
    return ports[0]
