"""Three phones, the table's page and the box's keys share a game with a real daemon."""

import asyncio
import re
from contextlib import ExitStack, asynccontextmanager

import pytest
from playwright.async_api import expect

from tests.support.box import PATIENCE, box_process
from tests.support.browser import asleep, button, by_name, sees, take_seat, tap_option
from tests.support.web import Site, client
from tests.support.wifi import wifi_to

NAMES = ("Ana", "<img onerror=x>", "Iñigo")
OWN_VIEW = "fetch('/api/view').then((answer) => answer.json())"


class Evening:
    """`start_daemon(port)` returns a new Daemon on the same data folder."""

    def __init__(self, daemon, start_daemon, site, wifi):
        self.daemon, self.start_daemon, self.site, self.wifi = daemon, start_daemon, site, wifi

    async def set_up(self, browser, game):
        site, wifi = self.site, self.wifi
        self.table = table = await browser.open(f"{site.address}#table")
        await button(table, "Set up a game").click()
        for label in (game, "Add a player", "The box deals"):
            await button(table, label).click()
        for seat, name in enumerate(NAMES, 1):
            await table.get_by_label(f"Name of player {seat}").fill(name)
        await button(table, "Start").click()
        await expect(table.locator(".now")).to_be_visible()
        addresses = (by_name(site.address), wifi.address, by_name(site.address))
        self.phones = [
            await take_seat(browser, f"{address}?code={await site.code()}", name)
            for address, name in zip(addresses, NAMES, strict=True)
        ]

    async def view(self):
        return (await self.site.view()).json()

    async def on_page(self, page, pattern):
        view = await page.evaluate(OWN_VIEW)
        options = (option for option in view["options"] if re.match(pattern, option["command"]))
        await tap_option(page, view, next(options))

    async def on_keys(self, key):
        rev = (await self.view())["rev"]
        async with asyncio.timeout(PATIENCE):
            while (await self.view())["rev"] == rev:
                await self.site.http.post("/api/sim/press", json={"key": key})

    @asynccontextmanager
    async def second_phone_asleep(self):
        async with asleep(self.phones[1]):
            self.wifi.fail()
            yield
        await expect(self.phones[1].get_by_role("status")).to_contain_text("No link")
        self.wifi.recover()
        await self.all_agree()

    async def power_cut(self):
        hands = [(await phone.evaluate(OWN_VIEW))["secret"] for phone in self.phones]
        self.daemon.kill()
        for page in (self.table, *self.phones):
            await expect(page.get_by_role("status")).to_contain_text("No link")
        self.daemon = await asyncio.to_thread(self.start_daemon, self.site.port)
        await self.all_agree()
        assert [(await phone.evaluate(OWN_VIEW))["secret"] for phone in self.phones] == hands

    async def all_agree(self):
        view = await self.view()
        for page in (self.table, *self.phones):
            await sees(page, view["rev"])
            await expect(page.get_by_role("status")).to_be_empty()
            await expect(page.locator(".now h2")).to_have_text(
                NAMES[(view["winner"] or view["actor"]) - 1]
            )
            await expect(page.locator("main img")).to_have_count(0)

    async def rematch(self):
        await self.all_agree()
        await button(self.table, "Rematch").click()
        await button(self.table, "Yes").click()
        for phone, name in zip(self.phones, NAMES, strict=True):
            await expect(phone.locator(".now.won")).to_have_count(0)
            await expect(phone.locator(".me h3")).to_contain_text(name)


@pytest.fixture
async def evening(tmp_path):
    with ExitStack() as daemons:

        def start_daemon(port):
            return daemons.enter_context(box_process(tmp_path, port=port))

        daemon = start_daemon(0)
        async with client(daemon.address) as http, wifi_to(daemon.port) as wifi:
            yield Evening(daemon, start_daemon, Site(None, daemon.address, http), wifi)


async def test_a_dealt_game_of_zombies(evening, browser):
    await evening.set_up(browser, "Zombies!!!")
    ana, second, third = evening.phones
    await evening.site.command("rule kills_to_win 2")
    await evening.site.command("set 3 bullets 9")
    await evening.on_page(ana, "roll")
    async with evening.second_phone_asleep():
        await evening.on_keys("blue")
        await evening.on_page(ana, "discard")
    await evening.on_page(second, "roll")
    await evening.power_cut()
    await evening.on_page(evening.table, "horde")
    await evening.on_page(second, "end")

    await evening.on_keys("red")
    while not (view := await evening.view())["winner"]:
        await evening.on_page(
            third, {"lost": "shoot", "ready": "roll"}.get(view["prompt"], "fight")
        )
    assert view["winner"] == 3
    await evening.rematch()


async def test_a_dealt_game_of_zoob(evening, browser):
    await evening.set_up(browser, "ZOOB")
    ana, second, third = evening.phones
    card = (await second.evaluate(OWN_VIEW))["secret"]["card"]
    wanted = [colour for colour, count in card.items() for _ in range(count)]
    # A head start: the first player holds one piece of the card, and its owner all the others.
    for colour in wanted[1:]:
        await evening.site.command(f"add 2 {colour} 1")
    async with evening.second_phone_asleep():
        await evening.on_page(ana, "roll")
        await evening.on_page(ana, f"land free {wanted[0]}")
    await evening.on_page(second, "roll")
    await evening.on_page(second, f"land take 1 {wanted[0]}")
    await evening.power_cut()
    await evening.on_keys("blue")
    await evening.on_page(third, "land piece green")
    await evening.on_page(evening.table, "roll")
    await evening.on_page(evening.table, "land zoob")
    for command in ("roll", "land finish", "built"):
        await evening.on_page(second, command)
    assert (await evening.view())["winner"] == 2
    await evening.rematch()
