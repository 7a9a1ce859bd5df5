import os
from contextlib import closing

import pytest

from companion.devices.keyboard.checks import check_keyboards
from companion.devices.keyboard.choosing import Claim, claim_for
from companion.devices.keyboard.events import EVIOCGRAB
from companion.devices.sim.inputs import SimulatedDevice, SimulatedInputs
from companion.locales import Words
from tests.support.clock import ManualClock
from tests.support.keyboards import WHOLE_KEYBOARD


def test_the_doctor_tells_what_is_plugged_in_and_who_has_it():
    def found(box_runs=False, keyboards=True):
        (finding,) = check_keyboards(inputs, Claim(keyboards), box_runs)
        assert "{" not in Words("es")(finding.what) + Words("es")(finding.fix or finding.what)
        return finding.level, finding.what.key.removeprefix("keyboard.")

    with closing(SimulatedInputs()) as inputs:
        inputs.plug(SimulatedDevice(ManualClock(), "Mouse", [0x110]))
        assert found() == ("ok", "none")
        inputs.plug(keyboard := SimulatedDevice(ManualClock(), "Keyboard", WHOLE_KEYBOARD))
        assert found() == ("ok", "found")
        assert found(keyboards=False) == ("ok", "left")
        assert found(box_runs=True) == ("warn", "unused")
        inputs.ioctl(other := inputs.open(inputs.paths()[1]), EVIOCGRAB, 1)
        assert found() == ("warn", "grabbed")
        assert found(box_runs=True) == ("ok", "ours")
        os.close(other)
        keyboard.may_be_opened = False
        assert found() == ("warn", "closed")


@pytest.mark.parametrize(
    ("setting", "on_lite", "on_a_desktop"),
    [("auto", True, False), ("all", True, True), ("number-pads", False, False)],
)
def test_a_desktop_keeps_its_keyboard(tmp_path, setting, on_lite, on_a_desktop):
    def takes_keyboards(**environ):
        return claim_for(setting, None, tmp_path, environ).keyboards

    assert takes_keyboards() == on_lite
    assert takes_keyboards(WAYLAND_DISPLAY="wayland-0") == on_a_desktop
    (units := tmp_path / "etc/systemd/system").mkdir(parents=True)
    (units / "display-manager.service").symlink_to("lightdm.service")
    assert takes_keyboards() == on_a_desktop
    (units / "default.target").symlink_to("multi-user.target")
    assert takes_keyboards() == on_lite
    assert claim_for("none", "04d9:1203", tmp_path, {}) is None
