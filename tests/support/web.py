"""The web server on loopback, and clients of it. A second loopback address stands for the LAN."""

import json
import socket
import sys
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import httpx

from companion.box.web_service import Lan, WebService
from companion.table.records import Caller

BOX_NAME = socket.gethostname().lower().partition(".")[0] + ".local"
# macOS has only the one loopback address.
LAN_ADDRESS = "127.0.0.2" if sys.platform == "linux" else "127.0.0.1"
LAN = Lan(LAN_ADDRESS, lambda: LAN_ADDRESS)


class Site:
    """`http` is a browser on the box itself; a `guest` asks for the box by name, as phones do."""

    def __init__(self, serving, address, http):
        self.serving = serving
        self.address = address
        self.port = urlsplit(address).port
        self.http = http
        self.guest = {"Host": f"{BOX_NAME}:{self.port}"}

    async def command(self, command, headers=None, **more):
        return await self.http.post(
            "/api/command", json={"command": command, **more}, headers=headers
        )

    async def view(self, headers=None):
        return await self.http.get("/api/view", headers=headers)

    async def code(self, guest="seats"):
        return (await self.http.get("/api/invite", params={"for": guest})).json()["code"]

    async def join(self, **body):
        response = await self.http.post("/api/join", json=body, headers=self.guest)
        self.http.cookies.clear()
        return response

    async def phone(self, seat):
        """The headers of a phone that has joined; with no seat, of a shared screen."""
        joined = await self.join(code=await self.code("seats" if seat else "table"), seat=seat)
        return self.guest | {"Authorization": f"Bearer {joined.json()['token']}"}

    @asynccontextmanager
    async def events(self, headers=None, path="/api/events"):
        """An iterator of each event's data."""
        async with self.http.stream("GET", path, headers=headers) as response:
            assert response.headers["content-type"] == "text/event-stream"
            lines = response.aiter_lines()
            yield (json.loads(line[6:]) async for line in lines if line.startswith("data: "))


def client(address):
    limits = httpx.Limits(max_connections=None)
    return httpx.AsyncClient(base_url=address, trust_env=False, timeout=60, limits=limits)


@asynccontextmanager
async def served(table, folder, port=0, lan=False, network=LAN):
    serving = WebService(table, folder, port, lan, "en", network=network)
    try:
        address = await serving.start(None)
        async with client(address) as http:
            yield Site(serving, address, http)
    finally:
        await serving.stop()


async def play(table, *commands):
    """On the box's keys."""
    for command in commands:
        answer = await table.send(command, Caller(None, "keys"))
        assert answer.refusal is None, command
