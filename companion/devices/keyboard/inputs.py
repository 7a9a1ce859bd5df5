"""The wire to keyboards: the files in /dev/input, and news of their coming."""

import asyncio
import fcntl
import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Protocol

_IN_ATTRIB, _IN_CREATE = 0x4, 0x100


class Inputs(Protocol):
    """What differs between the kernel and the simulation. Each call may raise OSError."""

    def paths(self) -> list[str]: ...

    def open(self, path: str) -> int:
        """A descriptor that doesn't block. The caller closes it."""

    def ioctl(self, descriptor: int, request: int, argument: bytearray | int, /) -> object: ...

    def watch(self, changed: Callable[[], None]) -> AbstractContextManager[None]:
        """`changed` is called on the loop when there may be a new device."""


class KernelInputs:
    """The real event devices. Waiting for one takes no wake-up."""

    def __init__(self, folder: Path = Path("/dev/input")) -> None:
        self._folder = folder

    def paths(self) -> list[str]:
        return sorted(map(str, self._folder.glob("event*")))

    def open(self, path: str) -> int:
        return os.open(path, os.O_RDONLY | os.O_NONBLOCK)

    def ioctl(self, descriptor: int, request: int, argument: bytearray | int, /) -> object:
        return fcntl.ioctl(descriptor, request, argument)

    @contextmanager
    def watch(self, changed: Callable[[], None]) -> Iterator[None]:
        import ctypes

        libc, loop = ctypes.CDLL(None, use_errno=True), asyncio.get_running_loop()
        if (news := libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)) < 0:
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))

        def watch_the_folder() -> None:
            # A device is root's at first, until udev gives it to the group: that is IN_ATTRIB.
            libc.inotify_add_watch(news, bytes(self._folder), _IN_CREATE | _IN_ATTRIB)

        def heard() -> None:
            with suppress(BlockingIOError):
                os.read(news, 1 << 16)
            watch_the_folder()
            changed()

        # The folder itself comes with the first device, and may go with the last.
        libc.inotify_add_watch(news, bytes(self._folder.parent), _IN_CREATE)
        watch_the_folder()
        loop.add_reader(news, heard)
        try:
            yield
        finally:
            loop.remove_reader(news)
            os.close(news)
