from playwright.async_api import expect

from tests.support.browser import button
from tests.support.web import play
from tests.web.test_seat_page import seated


async def test_a_seat_may_fetch_the_rulebook_and_no_other_menu(site, table):
    await play(table, "new zombies Ana Ben")
    phone = await site.phone(2)
    found = await site.http.get("/api/menu/rules:find:run%20away%2Fflee%3F", headers=phone)
    assert found.json()["choices"][0]["fetch"] == "rules:read:Z15:zombies"
    assert (await site.http.get("/api/menu/stored", headers=phone)).status_code == 403


async def test_searching_and_tapping_open_a_rule(browser, site, table):
    await play(table, "new zombies Ana Ben kills_to_win=15 cards=dealt")
    ana = await seated(browser, site, "Ana")
    sheet = ana.get_by_role("dialog")
    await ana.get_by_role("searchbox").fill("can I skip the fight")
    await ana.keyboard.press("Enter")
    await sheet.get_by_role("button", name="Rolling too low").click()
    await expect(sheet.locator(".article")).to_contain_text("never run from a fight")
    await button(sheet, "Close").click()
    await ana.locator(".me .counters button", has_text="Kills").click()
    await expect(sheet.locator(".article")).to_contain_text("15 zombies")
    await button(sheet, "Close").click()
    await ana.locator(".secret .cover").click()
    await ana.locator(".secret li button").first.click()
    await expect(sheet.locator(".article")).to_contain_text("It is an")
    # It names a secret card, so it is put away with the hand.
    await ana.evaluate("dispatchEvent(new Event('visibilitychange'))")
    await expect(sheet).to_be_hidden()
