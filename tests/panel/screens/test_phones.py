import zxingcpp
from msgspec.structs import replace
from PIL import Image, ImageOps

from tests.support.box import simulated_box, tap
from tests.support.clock import ManualClock
from tests.support.panel import Hands, panel_at

ZOOB = "new zoob Ana Ben"


def scan(picture):
    """As a camera sees it: enlarged, with the dark bezel around it."""
    seen = ImageOps.expand(picture.convert("L"), 8).resize((576, 320), Image.Resampling.NEAREST)
    return [code.text for code in zxingcpp.read_barcodes(seen)]


async def test_the_qr_code_on_the_simulated_screen_leads_to_the_box(tmp_path):
    clock = ManualClock()
    async with simulated_box(tmp_path, clock, port=0) as box:
        hands = Hands(box.table, box.panel, clock)
        await tap(box, clock, "blue", "blue")
        await hands.menu("Phones")
        await box.sim.settled()
        (code,) = hands.large
        assert scan(box.sim.picture()) == [f"{box.address}?code={code}"]


async def test_a_hotspot_comes_first_and_the_invitation_stays_up_undimmed(table):
    async with panel_at(table, ZOOB) as box:
        wifi = "WIFI:T:WPA;S:Companion;P:k7mw3xq9;;"
        box.phones.invitation = invitation = replace(
            box.phones.invitation, wifi=wifi, wifi_name="Companion", wifi_password="k7mw3xq9"
        )
        await box.menu("Phones")
        assert scan(box.hardware.frames[-1]) == [wifi]
        assert "k7mw3xq9" in box.text
        await box.press("blue")
        await box.elsewhere("roll", "new zoob Cai Dan", pause=3600)
        assert scan(box.hardware.frames[-1]) == [invitation.url]
        assert box.hardware.glows == ["bright"]


async def test_an_address_too_long_for_large_modules_still_scans(table):
    async with panel_at(table, ZOOB) as box:
        url = f"http://{'kitchen-' * 6}box.local:8080/?code=K7MW3X"
        box.phones.invitation = replace(box.phones.invitation, url=url)
        await box.menu("Phones")
        assert scan(box.hardware.frames[-1]) == [url]


async def test_the_table_sees_who_joined_frees_a_seat_and_shuts_all_out(table):
    async with panel_at(table, ZOOB) as box:
        await box.menu("Phones")
        box.phones.hold({1, 2})
        assert "Ana, Ben" in box.text
        await box.press("blue")
        await box.pick("Ana", "Yes")
        assert box.phones.joined() == {2}
        await box.pick("Shared screen")
        assert box.large == ["TABLE2"]
        await box.press("back")
        await box.pick("Shut all out", "Yes")
        await box.press("blue")
        assert (box.phones.joined(), box.large) == (set(), ["ZOOB"])


async def test_a_network_that_cannot_be_opened_says_why(table):
    async with panel_at(table, ZOOB) as box:
        box.phones.fault = "table.stale"
        await box.menu("Phones")
        assert "The game moved on" in box.text
        await box.press("blue")
        assert box.large == ["Phones"]
