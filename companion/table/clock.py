"""Whether the time of day can be believed. A Pi has no battery, and wakes at its last time."""

from contextlib import suppress
from pathlib import Path


def clock_is_right(root: Path = Path("/")) -> bool:
    """On a Pi, only once the network has set it, or with a clock module fitted."""
    if "Raspberry Pi" not in _text(root / "sys/firmware/devicetree/base/model"):
        return True
    if (root / "run/systemd/timesync/synchronized").exists():
        return True
    # The Pi 5's own clock usually has no battery, so it proves nothing.
    modules = (_text(path) for path in root.glob("sys/class/rtc/rtc*/name"))
    return any(name and "rpi" not in name for name in modules)


def _text(path: Path) -> str:
    with suppress(OSError):
        return path.read_text(errors="replace")
    return ""
