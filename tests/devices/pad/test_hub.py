"""Ports that hold no pad, or the wrong one."""

import asyncio
import time

import pytest
import serial

from companion.box.pads import serve_pads
from companion.devices.pad.hub import PadTiming, serve_port
from companion.devices.pad.lines import LineReader, encode
from companion.devices.pad.port import open_port
from companion.devices.pad.usb import Usb
from companion.locales import Words
from tests.support.box import until
from tests.support.pads import QUICK, NotingPanels
from tests.support.pico import Socket


class Listener:
    def __init__(self, socket):
        self._socket, self._reader, self._lines = socket, LineReader(), []

    @property
    def lines(self):
        self._lines += self._reader.feed(self._socket.read())
        return self._lines


def is_free(socket):
    try:
        serial.Serial(str(socket.path), exclusive=True).close()
    except serial.SerialException:
        return False
    return True


async def test_a_pico_that_is_no_pad_is_greeted_once_and_another_modem_never(tmp_path, caplog):
    pico, modem, timer = (Socket(tmp_path / name) for name in ("ttyACM0", "ttyACM1", "named"))
    searches = []
    usb = Usb(tmp_path, lambda: searches.append(1) or [str(pico.path)])
    with pico, modem, timer:
        async with serve_pads(NotingPanels(), [str(timer.path)], True, usb=usb, timing=QUICK):
            await until(lambda: f"No pad answers on {pico.path}" in caplog.text)
            rounds = Listener(timer)
            enough = len(rounds.lines) + 3
            await until(lambda: len(rounds.lines) >= enough)

            greeting = pico.read()
            # To a MicroPython prompt, that is one comment.
            assert greeting.startswith(b"#hello 1 ")
            assert greeting.count(b"\n") == 1
            assert modem.read() == b""
            assert is_free(pico)
            assert len(searches) == 1


async def test_a_named_port_is_tried_again_at_a_pace_and_complained_of_once(tmp_path, caplog):
    socket = Socket(tmp_path / "pad")
    async with serve_pads(NotingPanels(), [str(socket.path)], False, timing=QUICK):
        await until(lambda: "Nothing is plugged in" in caplog.text)
        with socket:
            started, listener = time.monotonic(), Listener(socket)
            await until(lambda: len(listener.lines) >= 4)
            assert time.monotonic() - started >= 3 * QUICK.patience
            assert caplog.text.count("No pad answers") == 1


@pytest.mark.parametrize(("version", "advice"), [(0, "Update the pad"), (2, "Update the box")])
async def test_another_version_is_told_which_side_to_update(tmp_path, caplog, version, advice):
    notices, panels, timing = [], NotingPanels(), PadTiming(0.02, 60)
    with Socket(tmp_path / "pad") as socket:
        async with serve_pads(
            panels, [str(socket.path)], False, notify=notices.append, timing=timing
        ):
            listener = Listener(socket)
            await until(lambda: listener.lines)
            socket.write(encode("pad", version, listener.lines[0][2], "anything"))
            await until(lambda: notices)

    assert advice in Words("en")(notices[0])
    assert advice in caplog.text
    assert not panels


async def test_a_port_that_cannot_be_opened_is_explained(tmp_path):
    async def problem(path):
        return Words("en")((await serve_port(str(path), NotingPanels(), QUICK)).what)

    (tmp_path / "notes").write_text("keep me")
    assert "doesn't work as a serial port" in await problem(tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "keep me"
    assert "Is a directory" in await problem(tmp_path)
    with Socket(tmp_path / "pad") as socket, serial.Serial(str(socket.path), exclusive=True):
        assert "is in use" in await problem(socket.path)
        assert socket.read() == b""


async def test_a_port_that_nobody_reads_holds_little_and_blocks_nothing(tmp_path):
    with Socket(tmp_path / "pad") as socket:
        async with open_port(str(socket.path)) as port:
            for _ in range(10_000):
                port.send(b"x" * 1000)

            arrived = b""
            while not arrived.endswith(b"end"):
                arrived += socket.read()
                port.send(b"end" if b"end" not in arrived else b"")
                await asyncio.sleep(0.001)
    assert len(arrived) < 200_000
