from benchmarks._taps import taps
from tests.support.browser import seated, tap_option
from tests.support.desk import play

OWN_VIEW = "fetch('/api/view').then((answer) => answer.json())"


async def test_the_benchmark_counts_the_taps_that_the_page_takes(table, site, browser):
    await play(table, "new zombies Ana Ben Cruz")
    phone = await seated(browser, site, "Ana")
    for command in ("roll", "play 1 axe", "play 1 butter 3 bullets"):
        view, counted = await phone.evaluate(OWN_VIEW), taps(table, command)
        assert await tap_option(phone, view, {"command": command}) == counted, command
