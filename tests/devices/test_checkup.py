import os

import pytest
from msgspec.structs import replace

from companion.box.settings import load_profile
from companion.devices.checkup import Checkup
from companion.locales import Words

BOARD = load_profile("breadboard")


@pytest.fixture
def well(pi):
    pi.install("lgpio")
    return pi


def check(pi, board=BOARD, wires=None, box_runs=False):
    """The level and words of all that is not well."""
    wires = wires or pi.wires(board.display)
    findings = list(Checkup(board, wires, pi.root, box_runs).findings())
    assert all(finding.fix for finding in findings if finding.level == "fail")
    assert all(Words("es")(message) for _, *said in findings for message in said if message)
    return [
        " ".join([level, *(Words("en")(message) for message in said if message)])
        for level, *said in findings
        if level != "ok"
    ]


def test_a_well_made_box_passes_every_check_and_its_screen_is_untouched(well):
    wires = well.wires(BOARD.display)
    before = wires.cable.controller.picture()
    findings = list(Checkup(BOARD, wires, well.root, False).findings())
    assert {finding.level for finding in findings} == {"ok"}
    assert [Words("en")(finding.what).partition(":")[0] for finding in findings] == [
        "Board",
        "Groups",
        "Bus",
        "Display",
        "GPIO back end",
        "Pins",
    ]
    assert wires.cable.controller.picture() == before


def test_another_computers_buses_are_left_alone(well):
    well.write("proc/device-tree/model", "Some laptop")
    wires = well.wires(BOARD.display)
    assert check(well, wires=wires)[0].startswith("fail Board")
    assert wires.cable.bytes_written == 0


@pytest.mark.parametrize(("profile", "bus"), [("adafruit-bonnet", "i2c"), ("waveshare-hat", "spi")])
def test_a_bus_that_is_off(well, profile, bus):
    (well.root / "dev/i2c-1").unlink()
    (problem,) = check(well, load_profile(profile))
    assert problem.startswith("fail Bus")
    assert f"raspi-config nonint do_{bus} 0" in problem


def test_a_slow_bus_is_only_a_note(well):
    well.write("sys/bus/i2c/devices/i2c-1/of_node/clock-frequency", (100_000).to_bytes(4))
    (problem,) = check(well)
    assert problem.startswith("warn Bus: I2C runs at 100 kHz")


def test_a_display_at_the_other_address(well):
    (problem,) = check(well, wires=well.wires(replace(BOARD.display, address=0x3D)))
    assert problem.endswith("address = 0x3D")


def test_a_display_that_is_not_there(well):
    wires = well.wires(BOARD.display)
    wires.cable.unplug()
    (problem,) = check(well, wires=wires)
    assert problem.startswith("fail Display: nothing answers at address 0x3C")


def test_devices_that_the_user_may_not_open(well, monkeypatch):
    if os.getuid() == 0:
        os.chown(well.root / "dev/i2c-1", 0, 54321)
    monkeypatch.setattr(os, "access", lambda path, _: "i2c" not in path.name)
    (problem,) = check(well)
    assert problem.startswith("fail Groups")
    assert "log in again" in problem.lower()
    assert check(well, box_runs=True)[0].startswith("warn Groups")


def test_no_gpio_library(pi):
    pi.install_nothing()
    (problem,) = check(pi)
    assert problem.startswith("fail GPIO")
    assert "apt install python3-lgpio" in problem


@pytest.mark.parametrize(
    ("model", "kernel", "level"),
    [(4, "6.1.21", "warn"), (4, "6.12.1", "fail"), (5, "6.1.0", "fail")],
)
def test_rpi_gpio_is_enough_only_where_it_sees_edges(pi, model, kernel, level):
    pi.install("RPi.GPIO")
    pi.write("proc/device-tree/model", f"Raspberry Pi {model} Model B")
    pi.write("proc/sys/kernel/osrelease", kernel)
    (problem,) = check(pi)
    assert problem.startswith(f"{level} GPIO")


def test_pins_that_others_hold_but_not_those_of_the_running_box(well):
    well.pin_users = {17: "lg", 18: "pwm", 4: "onewire"}
    assert [problem[:32] for problem in check(well)] == [
        "fail Pins: pin 17 (blue) is held",
        "fail Pins: pin 18 (buzzer) is he",
    ]
    assert check(well, box_runs=True) == check(well)[1:]
