from playwright.async_api import expect

from tests.support.box import until
from tests.support.browser import PHONE, button, by_name, ready, seated, sees, tap_option
from tests.support.web import play
from tests.support.wifi import wifi_to

BUZZES = "window.buzzes = 0; navigator.vibrate = () => ++window.buzzes"


async def test_typing_the_code_waiting_for_a_game_and_being_sent_away(browser, site, table):
    phone = await browser.open(by_name(site.address), PHONE)
    assert not await phone.evaluate("isSecureContext")
    await phone.get_by_label("Code").fill("NOPE")
    await button(phone, "Join").click()
    await expect(phone.get_by_role("alert")).to_contain_text("That isn't the code")
    await phone.get_by_label("Code").fill((await site.code()).lower())
    await button(phone, "Join").click()
    await expect(phone.get_by_text("as soon as a game starts")).to_be_visible()
    await play(table, "new zoob Ana Ben")
    await button(phone, "Ben").click()
    await expect(phone.locator(".me h3")).to_contain_text("Ben")

    await phone.reload()
    await expect(phone.locator(".me h3")).to_contain_text("Ben")
    await site.serving.free(2)
    await button(phone, "Ana").click()
    await expect(phone.locator(".me h3")).to_contain_text("Ana")
    await site.serving.shut_out()
    await expect(phone.get_by_label("Code")).to_have_value("")


async def test_each_phone_has_its_language_and_is_told_of_its_turn(browser, site, table):
    await play(table, "new zoob Ana Ben")
    ana = await seated(browser, site, "Ana")
    ben = await seated(browser, site, "Ben", locale="es-AR", script=BUZZES)
    await button(ana, "Roll").click()
    await button(ana, "Red").click()
    await expect(button(ben, "Tirar")).to_be_visible()
    await expect(ben).to_have_title("▶ ¡Te toca!")
    assert await ben.evaluate("buzzes") == 1
    await button(ben, "English").click()
    await ben.reload()
    await expect(button(ben, "Roll")).to_be_visible()


async def test_a_creation_card_is_entered_and_stays_hidden_until_touched(browser, site, table):
    await play(table, "new zoob Ana Ben", "set 2 blue 1")
    ben = await seated(browser, site, "Ben")
    await button(ben, "Ben's creation card").click()
    for colour in ("Red", "Blue", "Blue", "Blue"):
        await button(ben, f"One more: {colour}").click()
    await button(ben, "Done").click()
    await expect(button(ben, "Show my secret")).to_be_visible()
    assert "more of" not in await ben.content()
    await button(ben, "Show my secret").click()
    await expect(ben.get_by_text("Blue: 2 more of 3")).to_be_visible()


async def test_a_dealt_hand_is_not_on_the_page_until_touched(browser, site, table):
    await play(table, "new zombies Ana Ben cards=dealt", "roll", "horde")
    titles = [
        line["label"] for line in (await site.view(await site.phone(1))).json()["hand"]["lines"]
    ]
    await site.serving.free(1)
    ana = await seated(browser, site, "Ana")
    assert not [title for title in titles if title in await ana.locator("body").text_content()]
    await button(ana, "Show my secret").click()
    await expect(ana.locator(".secret .label > span")).to_have_text(titles)


async def test_the_deepest_cards_take_three_taps_out_of_turn(browser, site, table):
    await play(table, "new zombies Ana Ben Carla Dani Eva Fede", "play 1 axe", "play 3 chainsaw")
    ben = await seated(browser, site, "Ben")
    for command, taps in (("play 2 shotgun", 2), ("play 2 butter 3 chainsaw", 3)):
        view = await ben.evaluate("fetch('/api/view').then((answer) => answer.json())")
        option = next(option for option in view["options"] if option["command"] == command)
        assert await tap_option(ben, view, option) == taps
    assert table.view().game.player(3).standing.fields["items"] == []


async def test_real_dice_are_asked_for_and_simple_mode_has_counters(browser, site, table):
    await play(table, "new zombies Ana Ben dice=real mode=simple")
    ana = await seated(browser, site, "Ana")
    await button(ana, "Roll").click()
    await button(ana, "5").click()
    await expect(ana.locator(".now").get_by_role("img", name="5")).to_be_visible()
    await ready(ana)
    await button(ana, "One more: Kills (Ana)").click(click_count=2)
    await until(lambda: table.view().game.player(1).counts["kills"] == 2)


async def test_a_double_tap_and_a_lost_answer_each_count_once(browser, site, table):
    await play(table, "new zombies Ana Ben")
    async with wifi_to(site.port) as wifi:
        ana = await seated(browser, site, "Ana", wifi.address)
        rev = table.view().rev
        await ready(ana)
        await ana.locator(".lead").evaluate("(roll) => (roll.click(), roll.click())")
        await sees(ana, rev + 1)
        await expect(take := ana.locator('[data-command="take bullet"]')).to_be_enabled()
        await ready(ana)
        wifi.deaf = True
        await take.dispatch_event("click")
        await expect(ana.get_by_role("status")).to_contain_text("No link to the box")
        wifi.recover()
        await sees(ana, rev + 2)
        await expect(take).to_be_enabled()
        await expect(ana.get_by_role("alert")).to_be_empty()
        assert (table.view().rev, table.view().game.player(1).counts["bullets"]) == (rev + 2, 4)


async def test_a_tap_on_a_view_that_is_out_of_date_is_refused(browser, site, table):
    await play(table, "new zombies Ana Ben")
    ana = await seated(browser, site, "Ana")

    async def overtaken(route):
        await play(table, "set turn 1")
        await route.continue_()

    await ana.route("**/api/command*", overtaken)
    await ana.locator(".lead").click()
    await expect(ana.get_by_role("alert")).to_contain_text("The game moved on")
    assert table.view().game.roll is None
