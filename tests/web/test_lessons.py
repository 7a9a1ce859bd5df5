"""A first game on the pages."""

from playwright.async_api import expect

from tests.support.browser import button, seated, tap, violations
from tests.support.web import play


async def test_one_newcomer_is_taught_on_their_own_phone_alone(browser, site, table):
    await play(table, "new zoob Ana Ben")
    ana, ben = await seated(browser, site, "Ana"), await seated(browser, site, "Ben")
    rev = table.view().rev
    await tap(ben, "First time?")
    await expect(ben.locator(".lesson")).to_contain_text("To win")
    assert await violations(ben) == []
    await tap(ben, "Got it")
    await expect(ben.locator(".lesson")).to_have_count(0)
    assert (table.view().rev, table.view().learner.on) == (rev, False)

    await play(table, "roll", "land nothing")
    await expect(ben.locator(".lesson")).to_contain_text("To roll the die, choose “Roll”")
    await expect(ana.locator(".lesson")).to_have_count(0)
    await tap(ben, "Stop teaching")
    await expect(ben.locator(".lesson")).to_have_count(0)


async def test_set_up_offers_teaching_and_the_page_follows_what_is_read(browser, site, table):
    page = await browser.open(site.address)
    await tap(page, "New game", "First time?", "Start")
    await expect(page.locator(".lesson")).to_contain_text("pawn")
    await play(table, "teach read pawns")
    await expect(page.locator(".lesson")).to_contain_text("Town Square")
    await expect(button(page, "Roll to move")).to_be_enabled()
