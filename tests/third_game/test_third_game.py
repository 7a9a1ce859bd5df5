"""A new game is one folder in companion/games. Nothing else here knows of this one."""

import json
import sys
from pathlib import Path

import pytest
from playwright.async_api import expect

import companion.games
from companion.locales import Words
from companion.panel import wording
from companion.presenting import wire
from companion.table.records import Caller
from tests.support.box import simulated_box
from tests.support.browser import chromium, tap_option
from tests.support.clock import ManualClock
from tests.support.panel import Hands


@pytest.fixture(autouse=True)
def _installed(monkeypatch):
    folders = [*companion.games.__path__, str(Path(__file__).parent / "games")]
    monkeypatch.setattr(companion.games, "__path__", folders)
    # Panels keep their words for the life of a process, and earlier tests have shared this one.
    wording._words.cache_clear()
    wording._wording.cache_clear()
    yield
    sys.modules.pop("companion.games.twenty", None)


async def test_it_is_set_up_and_played_on_the_keys(tmp_path):
    clock = ManualClock()
    async with simulated_box(tmp_path, clock, language="es") as box:
        hands = Hands(box.table, box.panel, clock)
        await box.panel.settled()
        await hands.pick("Veinte")
        await hands.press("blue")
        while not hands.game.winner:
            await hands.do(hands.game.options[0].command)
        winner = hands.game.player(hands.game.winner)
        assert winner.counts == {"stars": 20}
        assert winner.name.upper() in hands.text.upper()


async def test_it_is_played_on_the_page(tmp_path):
    async with simulated_box(tmp_path, port=0) as box, chromium() as browser:
        for command in ("new twenty Eva Leo", "set 1 stars 12"):
            await box.table.send(command, Caller(None, "terminal"))
        page = await browser.open(f"{box.address}#table")
        while not box.table.view().game.winner:
            view = json.loads(wire.encode(wire.view_data(box.table.view()), Words("en")))
            await tap_option(page, view, view["options"][0])
        await expect(page.locator("main")).to_contain_text("wins: Twenty")
        await expect(page.locator("main")).to_contain_text("Stars")
