"""What stands between the reader and a real kernel: its header, and its news of files."""

import asyncio
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from companion.box.keyboards import serve_keyboards
from companion.box.settings import SettingsFile
from companion.devices.keyboard import events
from companion.devices.keyboard.inputs import KernelInputs
from companion.devices.sim.inputs import SimulatedDevice
from tests.support.box import PATIENCE, simulated_box, until


@pytest.mark.skipif(
    not (shutil.which("gcc") and Path("/usr/include/linux/input.h").exists()),
    reason="needs gcc and the package linux-libc-dev",
)
def test_the_numbers_are_those_of_the_kernels_header():
    plain = "EV_SYN EV_KEY EV_MSC SYN_REPORT SYN_DROPPED MSC_SCAN BUS_USB BUS_BLUETOOTH BTN_LEFT"
    names = f"{plain} EVIOCGID EVIOCGRAB EVIOCSCLOCKID".split()
    facts = {name: getattr(events, name) for name in names}
    facts |= {f"KEY_{code.name}": code.value for code in events.Code}
    facts |= {f"KEY_KP{digit}": code for code, digit in events.KEYPAD.items()}
    facts |= {f"KEY_{digit}": code for code, digit in events.TOP_ROW.items()}
    facts |= {
        "sizeof(struct input_event)": events.EVENT.size,
        "__builtin_offsetof(struct input_event, type)": events.EVENT.size - 8,
        "KEY_CNT / 8": events.KEY_BYTES,
        f"EVIOCGNAME({events.NAME_BYTES})": events.EVIOCGNAME,
        "EVIOCGBIT(EV_KEY, KEY_CNT / 8)": events.EVIOCGBIT_KEY,
    }
    source = "#include <linux/input.h>\n" + "".join(
        f'_Static_assert(({fact}) == {value}u, "{fact}");\n' for fact, value in facts.items()
    )
    command = ["gcc", "-fsyntax-only", "-xc", "-"]
    result = subprocess.run(command, input=source, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


async def test_it_hears_of_the_folder_a_device_and_udevs_permissions(tmp_path):
    folder, changed = tmp_path / "input", asyncio.Event()
    inputs, device = KernelInputs(folder), folder / "event0"

    async def after(change, *arguments):
        changed.clear()
        change(*arguments)
        await asyncio.wait_for(changed.wait(), PATIENCE)

    with inputs.watch(changed.set):
        for _ in range(2):
            assert inputs.paths() == []
            await after(folder.mkdir)
            await after(device.touch)
            await after(device.chmod, 0o660)
            assert inputs.paths() == [str(device)]
            await after(shutil.rmtree, folder)


async def test_a_file_that_appears_is_grabbed_and_one_that_ends_is_let_go(tmp_path, monkeypatch):
    loop, file = asyncio.get_running_loop(), tmp_path / "input/event3"
    pad, inputs = SimulatedDevice(loop), KernelInputs(file.parent)
    monkeypatch.setattr("fcntl.ioctl", pad.ioctl)
    settings = SettingsFile(tmp_path / "data", "en", None).read()
    async with simulated_box(tmp_path / "data") as box:
        with serve_keyboards(inputs, settings, loop, box.panel, simulated=False):
            file.parent.mkdir()
            os.mkfifo(file)
            kernel = os.open(file, os.O_RDWR)
            await until(lambda: box.panel.has_digits)
            assert pad.grabbed_by is not None
            file.unlink()
            os.close(kernel)
            await until(lambda: not box.panel.has_digits)
