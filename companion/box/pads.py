"""Gives each pad a panel of its own for as long as the daemon runs, and checks pads for doctor."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

from companion.devices.pad.checks import check_pads
from companion.devices.pad.hardware import Identity, PadHardware
from companion.devices.pad.hub import Hub
from companion.devices.pad.usb import Usb
from companion.devices.pad.visit import Outcome, Pace
from companion.engine.messages import Message
from companion.locales import Words
from companion.panel.panel import Panel
from companion.panel.ports import PanelHardware, Preferences

__all__ = ["check_pads", "serve_pads"]

log = logging.getLogger(__name__)

_MOST_UNPLUGGED = 6


class PadPanels:
    """An unplugged pad's panel waits for it, so that it comes back to its seat and its place."""

    def __init__(
        self,
        make_panel: Callable[[PanelHardware, str], Panel],
        preferences: Callable[[], Preferences],
    ) -> None:
        self._make_panel, self._preferences = make_panel, preferences
        self._panels: dict[PadHardware, Panel] = {}
        self._unplugged: list[PadHardware] = []

    def attach(self, identity: Identity) -> tuple[PadHardware, Panel]:
        # Only among the unplugged: some makes of Pico all have the same serial number.
        hardware = next(
            (hardware for hardware in self._unplugged if hardware.identity == identity), None
        )
        if hardware:
            self._unplugged.remove(hardware)
        else:
            hardware = PadHardware(identity, self._preferences)
            self._panels[hardware] = self._make_panel(hardware, "pad")
            self._panels[hardware].start()
        return hardware, self._panels[hardware]

    def detach(self, hardware: PadHardware) -> None:
        self._unplugged.append(hardware)
        if len(self._unplugged) > _MOST_UNPLUGGED:
            self._panels.pop(self._unplugged.pop(0)).close()

    def close(self) -> None:
        for panel in self._panels.values():
            panel.close()


@asynccontextmanager
async def serve_pads(
    make_panel: Callable[[PanelHardware, str], Panel],
    ports: Sequence[str],
    discover: bool,
    *,
    preferences: Callable[[], Preferences] = Preferences,
    notify: Callable[[Message], None] | None = None,
    usb: Usb | None = None,
    pace: Pace | None = None,
) -> AsyncIterator[None]:
    """Serves the pads on `ports`, and with `discover` any that is found by its USB id."""

    def report(outcome: Outcome) -> None:
        words = Words(preferences().language)
        log.warning("%s %s", words(outcome.problem), words(outcome.fix))
        if outcome.needs_update and notify:
            notify(outcome.fix)

    panels = PadPanels(make_panel, preferences)
    hub = Hub(panels, report, pace or Pace())
    work = [hub.attend(port, is_named=True) for port in dict.fromkeys(ports)]
    if discover:
        work.append(hub.discover(usb or Usb()))
    tasks = [asyncio.create_task(each) for each in work]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        panels.close()
