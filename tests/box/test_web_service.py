import socket
import subprocess
import sys
from threading import get_ident

import httpx
import pytest

from companion.box import web_service
from companion.box.web_service import Lan, WebService
from companion.engine.errors import CompanionError
from tests.support.web import LAN_ADDRESS, client, play, served

two_addresses = pytest.mark.skipif(LAN_ADDRESS == "127.0.0.1", reason="one loopback address")


async def is_open(site):
    try:
        async with client(f"http://{LAN_ADDRESS}:{site.port}") as http:
            return (await http.get("/")).status_code == 200
    except httpx.ConnectError:
        return False


@two_addresses
async def test_the_box_is_open_to_the_network_only_while_phones_are_invited(table, tmp_path):
    async with served(table, tmp_path) as site:
        await site.code()
        assert not await is_open(site)
        invitation = await site.serving.invite()
        assert invitation.url == f"http://{LAN_ADDRESS}:{site.port}/?code={invitation.code}"
        assert await is_open(site)
        await site.serving.shut_out()
        assert not await is_open(site)
        assert (await site.view()).status_code == 200


@two_addresses
async def test_with_the_lan_flag_it_is_always_open(table, tmp_path):
    async with served(table, tmp_path, lan=True) as site:
        await site.serving.shut_out()
        assert await is_open(site)


@two_addresses
async def test_a_restart_opens_it_again_only_for_phones_that_hold_seats(table, tmp_path):
    await play(table, "new zoob Ana Ben")
    async with served(table, tmp_path) as site:
        await site.serving.invite()
    async with served(table, tmp_path) as site:
        assert not await is_open(site)
        await site.serving.invite()
        ana = await site.phone(1)
    async with served(table, tmp_path) as site:
        assert await is_open(site)
        assert (await site.view(ana)).json()["you"] == 1


@two_addresses
async def test_if_the_network_side_is_busy_the_box_itself_is_still_served(table, tmp_path):
    async with served(table, tmp_path) as site:
        with socket.create_server((LAN_ADDRESS, site.port)), pytest.raises(CompanionError):
            await site.serving.invite()
        assert (await site.view()).status_code == 200


async def test_a_busy_port_is_named(table, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other, pytest.raises(CompanionError) as caught:
        async with served(table, tmp_path, port=other.getsockname()[1]):
            pass
    assert caught.value.message.key == "web.port_busy"


async def test_the_panel_hears_of_each_phone(table, tmp_path):
    await play(table, "new zoob Ana Ben")
    async with served(table, tmp_path) as site:
        heard = []
        site.serving.watch(lambda: heard.append(site.serving.joined()))
        await site.phone(2)
        await play(table, "roll", "new zoob Eva Max")
        assert heard == [{2}, set()]


def test_building_it_does_not_import_the_web_stack():
    code = (
        "import sys, companion.box.web_service; print({'starlette', 'uvicorn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


async def test_the_box_answers_to_its_own_address_and_no_other(table, tmp_path):
    web = WebService(table, tmp_path, 0, False, "en", Lan("127.0.0.1", lambda: "127.0.0.2"))
    assert (web.is_named("127.0.0.2"), web.is_named("127.0.0.3")) == (True, False)


@pytest.mark.parametrize(("port", "address"), [(80, "127.0.0.1"), (8080, "127.0.0.1:8080")])
async def test_an_invitation_leaves_out_the_usual_port(table, tmp_path, port, address):
    assert WebService(table, tmp_path, port, False, "en").invitation(False).address == address


async def test_the_web_stack_is_imported_away_from_the_keys(table, tmp_path, monkeypatch):
    threads = []
    monkeypatch.setattr(web_service, "import_module", lambda _: threads.append(get_ident()))
    async with served(table, tmp_path):
        assert len(set(threads) - {get_ident()}) == 1
