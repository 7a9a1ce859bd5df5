"""A serial port on the event loop. Nothing here waits for the other end."""

import asyncio
import os
import termios
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import serial

_CHUNK = 4096
_FLOOD, _BREATHER = 512, 0.005
_MOST_UNSENT = 8192


class SerialPort:
    """An open port. `gone` is done once it is unplugged or stopped."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._loop = asyncio.get_running_loop()
        self._unsent = bytearray()
        self._breather: asyncio.TimerHandle | None = None
        self.gone: asyncio.Future[None] = self._loop.create_future()

    def listen(self, receive: Callable[[bytes], None]) -> None:
        self._loop.add_reader(self._descriptor, self._read, receive)

    def send(self, data: bytes) -> None:
        """What a pad won't read is dropped: the protocol notices, and mends it."""
        if not self.gone.done() and len(self._unsent) + len(data) <= _MOST_UNSENT:
            self._unsent += data
            self._write()

    def stop(self) -> None:
        self._loop.remove_reader(self._descriptor)
        self._loop.remove_writer(self._descriptor)
        if self._breather:
            self._breather.cancel()
        if not self.gone.done():
            self.gone.set_result(None)

    def _read(self, receive: Callable[[bytes], None]) -> None:
        try:
            data = os.read(self._descriptor, _CHUNK)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            self.stop()
            return
        if len(data) >= _FLOOD:
            # No pad says this much, so leave the processor to the box's own keys.
            self._loop.remove_reader(self._descriptor)
            self._breather = self._loop.call_later(_BREATHER, self.listen, receive)
        receive(data)

    def _write(self) -> None:
        try:
            with suppress(BlockingIOError):
                del self._unsent[: os.write(self._descriptor, self._unsent)]
        except OSError:
            self.stop()
            return
        if self._unsent:
            self._loop.add_writer(self._descriptor, self._write)
        else:
            self._loop.remove_writer(self._descriptor)


@asynccontextmanager
async def open_port(path: str) -> AsyncIterator[SerialPort]:
    """Raises OSError. Opening and closing wait for the device, so a thread does those."""
    opened = await asyncio.to_thread(_open, path)
    port = SerialPort(opened.fileno())
    try:
        yield port
    finally:
        port.stop()
        await asyncio.to_thread(_close, opened)


def _open(path: str) -> serial.Serial:
    try:
        # The lock is the one that mpremote takes, so the two never talk at once.
        return serial.Serial(path, 115200, exclusive=True)
    except (termios.error, ValueError) as error:
        raise OSError(str(error)) from error


def _close(opened: serial.Serial) -> None:
    with suppress(OSError, termios.error):
        # Let the last words leave. Beyond that, closing would wait half a minute for a pad that
        # has stopped reading.
        if opened.out_waiting:
            time.sleep(0.05)
            opened.reset_output_buffer()
    with suppress(OSError):
        opened.close()
