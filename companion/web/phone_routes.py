"""Inviting phones, seating them, and sending them away."""

import time
from typing import Literal

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.table.access import Access
from companion.table.phones import Invitation
from companion.web.gate import COOKIE, require_table, seat_of
from companion.web.ports import Site
from companion.web.replies import Denied, Replies, read_json
from companion.web.throttle import Throttle

_COOKIE_SECONDS = 365 * 24 * 3600


class Join(msgspec.Struct):
    """The body of /api/join and /api/seats."""

    code: str
    seat: int | None = None


class Dismissal(msgspec.Struct, forbid_unknown_fields=True):
    """The body of /api/free."""

    seat: int | Literal["all"]


class PhoneRoutes:
    """The routes that let phones in and out."""

    def __init__(self, access: Access, site: Site, replies: Replies) -> None:
        self._access = access
        self._site = site
        self._replies = replies
        self._throttle = Throttle(time.monotonic)

    def routes(self) -> list[Route]:
        return [
            Route("/api/invite", self._invite, methods=["GET", "POST"]),
            Route("/api/seats", self._seats, methods=["POST"]),
            Route("/api/join", self._join, methods=["POST"]),
            Route("/api/free", self._free, methods=["POST"]),
        ]

    async def _invite(self, request: Request) -> Response:
        require_table(request, self._access)
        guest = request.query_params.get("for", "seats")
        if guest not in ("seats", "table"):
            raise Denied(400, "web.bad_guest")
        if request.method != "POST":
            return self._replies.json(request, self._site.invitation(guest == "table"))
        return self._replies.json(request, _with_qr(await self._site.invite(guest == "table")))

    async def _seats(self, request: Request) -> Response:
        sent = await read_json(request, Join)
        with self._throttle.attempt(_peer(request)):
            invited_as = self._access.invited_as(sent.code)
        joined = self._access.joined()
        seats = [
            {"seat": p.seat, "name": p.name, "pawn": p.pawn, "taken": p.seat in joined}
            for p in self._access.people()
        ]
        return self._replies.json(request, {"for": invited_as, "seats": seats})

    async def _join(self, request: Request) -> Response:
        sent = await read_json(request, Join)
        with self._throttle.attempt(_peer(request)):
            if sent.seat is None:
                token = await self._access.add_screen(sent.code)
            else:
                token = await self._access.take_seat(sent.code, sent.seat)
        response = self._replies.json(request, {"token": token})
        response.set_cookie(COOKIE, token, _COOKIE_SECONDS, httponly=True, samesite="strict")
        return response

    async def _free(self, request: Request) -> Response:
        sent = await read_json(request, Dismissal)
        if seat_of(request, self._access) not in (None, sent.seat):
            raise Denied(403, "web.table_only")
        await (self._site.shut_out() if sent.seat == "all" else self._site.free(sent.seat))
        return self._replies.json(request, {"ok": True})


def _peer(request: Request) -> str:
    return request.client.host if request.client else ""


def _with_qr(invitation: Invitation) -> dict[str, object]:
    import segno  # only a table that shows an invitation pays for this import

    def rows(text: str) -> list[str]:
        return ["".join(map(str, row)) for row in segno.make_qr(text, error="m").matrix]

    wifi_qr = rows(invitation.wifi) if invitation.wifi else None
    return msgspec.structs.asdict(invitation) | {"qr": rows(invitation.url), "wifi_qr": wifi_qr}
