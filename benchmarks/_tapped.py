"""`companion run --sim` with a tap on the display's cable: python -m … HERTZ [OPTION…].

It prints "lit SECONDS" by the system's monotonic clock when the first picture is switched on, and
"sent" for each later transfer.
"""

import os
import sys
import time
from typing import Any

from companion.cli.main import main
from companion.devices.sim.buses import Cable

_carry = Cable.carry


def _tapped(cable: Cable, *transfer: Any, **framing: Any) -> None:
    cable.hertz, was_lit = int(sys.argv[1]), cable.controller.is_lit
    _carry(cable, *transfer, **framing)
    if cable.controller.is_lit:
        os.write(1, b"sent\n" if was_lit else b"lit %f\n" % time.monotonic())


if __name__ == "__main__":
    Cable.carry = _tapped  # type: ignore[assignment, method-assign]
    raise SystemExit(main(["run", "--sim", "--port=0", *sys.argv[2:]]))
