import serial

from companion.devices.pad.checks import check_pads
from companion.devices.pad.hub import PadTiming
from companion.devices.pad.usb import Usb
from tests.support.pads import QUICK
from tests.support.pico import Pico, Socket, needs_micropython


def verdicts(findings):
    return [(finding.level, finding.what.key, finding.fix is not None) for finding in findings]


def test_no_pad_is_no_fault(tmp_path):
    assert verdicts(check_pads([], Usb(tmp_path, list))) == [("ok", "pad.none", False)]


@needs_micropython
def test_a_pad_is_found_and_answers(tmp_path):
    with Pico(tmp_path / "ttyACM0") as pico:
        findings = check_pads([], Usb(tmp_path, lambda: [pico.port]), PadTiming(1, 60), tmp_path)
    assert verdicts(findings) == [("ok", "pad.answers", False)]


def test_each_trouble_is_a_warning_with_its_fix_but_a_port_in_use_is_none(tmp_path):
    (tmp_path / "usr/sbin").mkdir(parents=True)
    (tmp_path / "usr/sbin/ModemManager").touch()
    ports = [str(tmp_path / name) for name in ("silent", "held", "missing")]
    with Socket(ports[0]), Socket(ports[1]), serial.Serial(ports[1], exclusive=True):
        findings = check_pads(ports, timing=QUICK, root=tmp_path)
    assert verdicts(findings) == [
        ("warn", "pad.silent", True),
        ("ok", "pad.busy", False),
        ("warn", "pad.unplugged", True),
        ("warn", "pad.no_rule", True),
    ]
