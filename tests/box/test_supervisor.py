import os
import socket
import tempfile
from contextlib import suppress

import pytest

from companion.box.supervisor import Supervisor
from tests.support.clock import ManualClock


@pytest.fixture
def systemd():
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line,
    ):
        line.bind(f"{folder}/notify")
        line.setblocking(False)
        yield line


def told(line):
    states = []
    with suppress(BlockingIOError):
        while True:
            states.append(line.recv(99).decode())
    return states


def test_the_watchdog_is_fed_at_half_its_time_and_only_while_the_loop_turns(systemd):
    clock = ManualClock()
    environ = {"NOTIFY_SOCKET": systemd.getsockname(), "WATCHDOG_USEC": "30000000"}
    supervisor = Supervisor(environ, clock)
    supervisor.ready()
    assert told(systemd) == ["READY=1", "WATCHDOG=1"]
    clock.advance(31)
    assert told(systemd) == ["WATCHDOG=1"] * 2
    supervisor.stopping()
    clock.advance(99)
    assert told(systemd) == ["STOPPING=1"]


def test_a_watchdog_meant_for_another_process_is_not_fed(systemd):
    environ = {"NOTIFY_SOCKET": systemd.getsockname(), "WATCHDOG_USEC": "30000000"}
    Supervisor(environ | {"WATCHDOG_PID": str(os.getpid() + 1)}, ManualClock()).ready()
    assert told(systemd) == ["READY=1"]
