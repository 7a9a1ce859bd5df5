"""Event devices with no kernel behind them: its own bytes, through a pipe for each reader."""

import errno
import os
import select
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count

from companion.devices.keyboard import events
from companion.devices.keyboard.events import Code
from companion.panel.ports import Clock

_AROUND_THE_DIGITS = (Code.KPSLASH, Code.KPASTERISK, Code.KPMINUS, Code.KPPLUS, Code.KPDOT)
NUMBER_PAD = frozenset((*events.KEYPAD, *_AROUND_THE_DIGITS, Code.KPENTER, Code.NUMLOCK))


class SimulatedDevice:
    """Something with keys, on USB. `codes` are the keys that it says it has."""

    def __init__(
        self,
        clock: Clock,
        name: str = "Simulated number pad",
        codes: Iterable[int] = NUMBER_PAD,
        identity: tuple[int, int, int] = (events.BUS_USB, 0x1209, 0x0001),
    ) -> None:
        self._clock = clock
        self._answers = {
            events.EVIOCGID: events.IDENTITY.pack(*identity, 1),
            events.EVIOCGNAME: name.encode()[: events.NAME_BYTES],
            events.EVIOCGBIT_KEY: sum(1 << c for c in {*codes}).to_bytes(
                events.KEY_BYTES, "little"
            ),
        }
        self.may_be_opened = True
        self.grabbed_by: int | None = None
        # Each reader's end of its pipe, and ours.
        self.pipes: dict[int, int] = {}

    def key(self, code: int, value: int) -> None:
        scan = (events.EV_MSC, events.MSC_SCAN, code)
        self.send(scan, (events.EV_KEY, code, value), (events.EV_SYN, events.SYN_REPORT, 0))

    def send(self, *sent: tuple[int, int, int]) -> None:
        stamp = divmod(round(self._clock.time() * 1e6), 10**6)
        data = b"".join(events.EVENT.pack(*stamp, *event) for event in sent)
        self.drop_closed()
        for reader, pipe in self.pipes.items():
            if self.grabbed_by in (None, reader):
                os.write(pipe, data)

    @property
    def unread(self) -> bool:
        self.drop_closed()
        return bool(self.pipes and select.select(list(self.pipes), [], [], 0)[0])

    def ioctl(self, reader: int, request: int, argument: bytearray | int) -> None:
        if request == events.EVIOCGRAB:
            if argument and self.grabbed_by is not None:
                raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
            self.grabbed_by = reader if argument else None
        elif request != events.EVIOCSCLOCKID:
            assert isinstance(argument, bytearray)
            argument[: len(self._answers[request])] = self._answers[request]

    def drop_closed(self) -> None:
        """A reader that has closed its end has also given up its grab."""
        for reader, pipe in list(self.pipes.items()):
            (probe := select.poll()).register(pipe, select.POLLOUT)
            if any(state & (select.POLLERR | select.POLLHUP) for _, state in probe.poll(0)):
                self.disconnect(reader)

    def disconnect(self, reader: int) -> None:
        os.close(self.pipes.pop(reader))
        if self.grabbed_by == reader:
            self.grabbed_by = None


class SimulatedInputs:
    """The USB sockets. As in the kernel, a device gets the lowest number that is free."""

    def __init__(self) -> None:
        self.devices: dict[str, SimulatedDevice] = {}
        self._watchers: list[Callable[[], None]] = []

    def plug(self, device: SimulatedDevice) -> None:
        paths = (f"/dev/input/event{number}" for number in count())
        self.devices[next(path for path in paths if path not in self.devices)] = device
        self._changed()

    def unplug(self, device: SimulatedDevice) -> None:
        self.devices = {path: each for path, each in self.devices.items() if each is not device}
        for reader in list(device.pipes):
            device.disconnect(reader)
        self._changed()

    def close(self) -> None:
        for device in list(self.devices.values()):
            self.unplug(device)

    def paths(self) -> list[str]:
        return list(self.devices)

    def open(self, path: str) -> int:
        if not self.devices[path].may_be_opened:
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        for device in self.devices.values():
            device.drop_closed()
        reader, pipe = os.pipe()
        os.set_blocking(reader, False)
        self.devices[path].pipes[reader] = pipe
        return reader

    def ioctl(self, descriptor: int, request: int, argument: bytearray | int, /) -> None:
        (device,) = (each for each in self.devices.values() if descriptor in each.pipes)
        device.ioctl(descriptor, request, argument)

    @contextmanager
    def watch(self, changed: Callable[[], None]) -> Iterator[None]:
        self._watchers.append(changed)
        try:
            yield
        finally:
            self._watchers.remove(changed)

    def _changed(self) -> None:
        for watcher in self._watchers:
            watcher()
