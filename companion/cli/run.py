"""`companion run`: the daemon."""

import argparse
import asyncio
import gc
import logging
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from companion.box.settings import profile_name, profile_names
from companion.box.supervisor import Supervisor
from companion.devices.pi import PiWires, pi_model
from companion.engine.errors import CompanionError
from companion.engine.line import as_number
from companion.engine.messages import Message
from companion.locales import Words
from companion.terminal.text import prepare_output

if TYPE_CHECKING:
    from companion.box.daemon import Box, Launch

DEFAULT_PORT = 8080
_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)


def add_arguments(parser: argparse.ArgumentParser, words: Words) -> None:
    say = words.say
    parser.add_argument("--sim", action="store_true", help=say("run.flag.sim"))
    add_board_arguments(parser, words)
    parser.add_argument("--port", metavar="N", help=say("run.flag.port", port=DEFAULT_PORT))
    parser.add_argument("--lan", action="store_true", help=say("run.flag.lan"))


def add_board_arguments(parser: argparse.ArgumentParser, words: Words) -> None:
    about = words.say("run.flag.profile", names=profile_names())
    parser.add_argument("--profile", metavar="NAME", help=about)
    about = words.say("run.flag.serial")
    parser.add_argument("--serial", action="append", default=[], metavar="PORT", help=about)


def chosen_profile(typed: str | None, flag: str = "--profile") -> str | None:
    try:
        return None if typed is None else profile_name(typed)
    except CompanionError as wrong:
        raise CompanionError("run.bad_flag", flag=flag, what=wrong.message) from None


def launch_from(args: argparse.Namespace, words: Words) -> "Launch":
    from companion.box.daemon import Launch

    port = DEFAULT_PORT
    if args.port is not None:
        port = as_number(args.port, Message("run.what.port"), 0, 65535)
    return Launch(
        args.data,
        wires=PiWires() if not args.sim and pi_model() else None,
        profile=chosen_profile(args.profile),
        port=port,
        lan=args.lan,
        language=args.lang,
        system_language=words.language,
        serial=tuple(args.serial),
        # Searching opens other people's devices, so it isn't done when ports or --sim are named.
        find_pads=not (args.sim or args.serial),
        find_keyboards=not args.sim,
    )


def main(args: argparse.Namespace, words: Words) -> int:
    logging.basicConfig(format="companion: %(message)s")
    # Starting up makes little garbage, yet looking for it would take a twelfth of the time.
    gc.disable()
    try:
        asyncio.run(_run(launch_from(args, words), asked_to_simulate=args.sim))
    finally:
        gc.enable()
    return 0


@contextmanager
def stopped_by_signals(stopping: asyncio.Event) -> Iterator[None]:
    """SIGTERM and Ctrl-C set the event, so that the screen is cleared and the pins are freed."""
    loop = asyncio.get_running_loop()
    for number in _STOP_SIGNALS:
        loop.add_signal_handler(number, stopping.set)
    try:
        yield
    finally:
        for number in _STOP_SIGNALS:
            loop.remove_signal_handler(number)


async def _run(launch: "Launch", asked_to_simulate: bool) -> None:
    from companion.box.daemon import running_box

    supervisor = Supervisor(os.environ, asyncio.get_running_loop())
    stopping = asyncio.Event()
    with stopped_by_signals(stopping):
        async with running_box(launch, stopping=stopping) as box:
            gc.freeze()  # so that no press waits for a walk through all that was imported
            gc.enable()
            prepare_output()
            print(greeting(box, asked_to_simulate), flush=True)
            supervisor.ready()
            await stopping.wait()
            supervisor.stopping()


def greeting(box: "Box", asked_to_simulate: bool) -> str:
    words = Words(box.host.preferences.language)
    if box.address is None:
        return words.say("run.ready_without_pages")
    key = "run.ready" if box.sim is None else "run.simulating"
    if box.sim and not asked_to_simulate:
        key = "run.no_pi"
    return words.say(key, address=box.address)
