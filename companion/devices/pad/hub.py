"""Serves the pads on the ports that were named, and on the Picos that are plugged in."""

import asyncio
import errno
import logging
import os
import time
from collections.abc import Callable
from typing import NamedTuple

from companion.devices.pad.port import open_port
from companion.devices.pad.protocol import VERSION, HostProtocol, Panels
from companion.devices.pad.usb import Usb, UsbPort
from companion.engine.messages import Message

log = logging.getLogger(__name__)

_BEATS_AFTER_A_WRONG_VERSION = 10


class PadTiming(NamedTuple):
    """Seconds between beats, and to wait for a pad: longer than it takes to miss its last host."""

    beat: float = 1.0
    patience: float = 4.0


class PortProblem(NamedTuple):
    """Why the port gives no pad, and what to do about it."""

    what: Message
    fix: Message
    is_stranger: bool = False
    needs_update: bool = False
    is_busy: bool = False


class PadHub:
    """Keeps trying ports, and reports each new problem with one."""

    def __init__(
        self, panels: Panels, report: Callable[[PortProblem], None], timing: PadTiming
    ) -> None:
        self._panels, self._report, self._timing = panels, report, timing

    async def attend(self, path: str, *, is_named: bool) -> None:
        """A port that was only found gets one greeting, and is left alone if it is no pad."""
        reported = None
        while True:
            try:
                problem = await serve_port(path, self._panels, self._timing)
            except Exception:
                log.exception("The pad on %s failed", path)
                await asyncio.sleep(self._timing.patience)
                continue
            if problem != reported:
                reported = problem
                self._report(problem)
            if problem.is_stranger and not is_named:
                return
            # The port stays free meanwhile, so that `companion pad install` can have it.
            beats = _BEATS_AFTER_A_WRONG_VERSION if problem.needs_update else 1
            await asyncio.sleep(beats * self._timing.beat)

    async def discover(self, usb: Usb) -> None:
        seen: frozenset[UsbPort] = frozenset()
        attending: dict[UsbPort, asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as group:
            while True:
                plugs = usb.plugs()
                for plug in attending.keys() - plugs:
                    attending.pop(plug).cancel()
                picos = await _picos(usb) if plugs - seen else []
                for plug in plugs - seen:
                    if plug.path in picos:
                        attending[plug] = group.create_task(self.attend(plug.path, is_named=False))
                seen = plugs
                await asyncio.sleep(self._timing.beat)


async def _picos(usb: Usb) -> list[str]:
    while True:
        try:
            return await asyncio.to_thread(usb.picos)
        except (OSError, TypeError, ValueError):
            # pyserial trips over a device that is unplugged while it reads about it.
            await asyncio.sleep(1)


def _now() -> float:
    """Counts a laptop's sleep too, or a press made meanwhile would seem fresh on waking."""
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


async def serve_port(path: str, panels: Panels, timing: PadTiming) -> PortProblem:
    """Serves the pad on this port for as long as there is one."""
    try:
        async with open_port(path) as port:
            protocol = HostProtocol(port.send, panels, _now)
            port.listen(protocol.feed)
            try:
                while protocol.unanswered_for < timing.patience and protocol.version in (
                    None,
                    VERSION,
                ):
                    if (await asyncio.wait([port.gone], timeout=timing.beat))[0]:
                        return _problem(path, "unplugged")
                    protocol.beat()
            finally:
                protocol.close()
    except OSError as error:
        return _unopened(path, error)
    if protocol.version not in (None, VERSION):
        side = "old" if protocol.version < VERSION else "new"
        return _problem(path, side)._replace(needs_update=True)
    return _problem(path, "silent")._replace(is_stranger=not protocol.heard_a_pad)


def _problem(path: str, kind: str, cause: str = "") -> PortProblem:
    return PortProblem(
        Message(f"pad.{kind}", port=path, cause=cause), Message(f"pad.{kind}.fix", port=path)
    )


def _unopened(path: str, error: OSError) -> PortProblem:
    if error.errno in (errno.EAGAIN, errno.EBUSY):
        return _problem(path, "busy")._replace(is_busy=True)
    if error.errno in (errno.EACCES, errno.EPERM):
        return _problem(path, "forbidden")
    if error.errno == errno.ENOENT:
        return _problem(path, "unplugged")
    return _problem(path, "unusable", os.strerror(error.errno) if error.errno else str(error))
