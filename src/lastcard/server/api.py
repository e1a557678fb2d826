"""The HTTP requests that the page makes."""

import asyncio
import re
from collections.abc import AsyncIterator
from typing import Final, TypeVar

import msgspec
from aiohttp import web
from aiohttp.http import HttpProcessingError

from lastcard.runtime.budgets import Budget
from lastcard.runtime.runtime import Runtime
from lastcard.server import home, replays
from lastcard.server.answers import download, json_response
from lastcard.server.arrivals import Arrivals
from lastcard.server.gate import DEVICE_SECRET, Gate, device_of
from lastcard.server.inbox import parse
from lastcard.server.inlet import inlet_of
from lastcard.server.protocol import Device, NewTable, Share, TableMade
from lastcard.server.reach import Reach
from lastcard.table.refusals import Refusal

T = TypeVar("T")

BODY_SECONDS: Final = 10
# The longest that browsers allow. Every visit starts it afresh.
COOKIE_DAYS: Final = 400

_NEW_TABLES: Final = msgspec.json.Decoder(NewTable)
_SHARES: Final = msgspec.json.Decoder(Share)


class Api:
    def __init__(self, runtime: Runtime, gate: Gate, arrivals: Arrivals, reach: Reach) -> None:
        self._runtime = runtime
        self._gate = gate
        self._arrivals = arrivals
        self._reach = reach

    async def health(self, _request: web.Request) -> web.Response:
        if not self._runtime.committer.healthy:
            return web.Response(status=503, text="the database is failing\n")
        return web.Response(text="ok\n")

    async def welcome(self, request: web.Request) -> web.Response:
        return json_response(self._reach.welcome(self._gate.caller_of(request)))

    async def share(self, request: web.Request) -> web.Response:
        self._gate.check_origin(request)
        caller = self._gate.caller_of(request)
        if not self._reach.may_choose(caller):
            raise Refusal("not_operator")
        wanted = await self._body(request, _SHARES)
        await self._reach.choose(wanted.extent, wanted.keep_tunnel)
        return json_response(self._reach.welcome(caller))

    async def create_table(self, request: web.Request) -> web.Response:
        self._gate.check_origin(request)
        device = _device(request)
        wanted = await self._body(request, _NEW_TABLES)
        address = self._gate.caller_of(request).address
        if not self._gate.tables.take(address):
            raise Refusal("too_many_tables")
        async with self._budget(request).errands:
            code = await self._runtime.create(device, wanted.name, wanted.bots, wanted.rules, wanted.settings, address)
        return json_response(TableMade(code), 201)

    async def keep_device(self, request: web.Request) -> web.Response:
        """Safari erases what scripts store after seven days without a visit, and spares a server's cookie."""
        self._gate.check_origin(request)
        _device(request)
        response = web.Response(status=204, headers={"Cache-Control": "no-store"})
        response.set_cookie(
            _cookie_name(request),
            _secret(request),
            max_age=COOKIE_DAYS * 86_400,
            # It is sent nowhere else, and authorises nothing.
            path=request.path,
            httponly=True,
            samesite="Lax",
            secure=request.headers.get("Origin", "").startswith("https:"),
        )
        return response

    async def recall_device(self, request: web.Request) -> web.Response:
        secret = request.cookies.get(_cookie_name(request), "")
        return json_response(Device(secret if DEVICE_SECRET.fullmatch(secret) else None))

    async def home(self, request: web.Request) -> web.Response:
        skip = request.query.get("skip", "0")
        if not re.fullmatch(r"[0-9]{1,9}", skip):
            raise Refusal("bad_message", "skip is a number of games")
        operator, budget = self._gate.caller_of(request).operator, self._budget(request)
        async with budget.errands:
            return json_response(await home.listing(self._runtime, budget, _device(request), int(skip), operator))

    async def drop_result(self, request: web.Request) -> web.Response:
        self._gate.check_origin(request)
        budget = self._budget(request)
        async with budget.errands:
            await home.drop_result(self._runtime, budget, _device(request), request.match_info["id"])
        return web.Response(status=204)

    async def replay(self, request: web.Request) -> web.StreamResponse:
        summary = replays.summary(self._runtime, request.match_info["id"], self._reach.public_url)
        return await self._download(request, summary, {})

    async def replay_round(self, request: web.Request) -> web.StreamResponse:
        wanted = request.match_info
        return await self._download(request, replays.frames(self._runtime, wanted["id"], int(wanted["number"])), {})

    async def record(self, request: web.Request) -> web.StreamResponse:
        headers = {"Content-Disposition": 'attachment; filename="lastcard-record.json"'}
        return await self._download(request, replays.record(self._runtime, request.match_info["id"]), headers)

    async def _download(
        self, request: web.Request, parts: AsyncIterator[bytes], headers: dict[str, str]
    ) -> web.StreamResponse:
        def moved() -> None:
            if request.transport:
                self._arrivals.note(request.transport)

        return await download(request, self._budget(request), parts, headers, moved)

    def _budget(self, request: web.Request) -> Budget:
        return self._runtime.budgets.of(self._gate.caller_of(request).address)

    async def _body(self, request: web.Request, decoder: "msgspec.json.Decoder[T]") -> T:
        if request.headers.get("Content-Encoding", "identity").lower() != "identity":
            raise Refusal("bad_message", "a body cannot have a Content-Encoding")
        try:
            async with asyncio.timeout(BODY_SECONDS):
                body = await inlet_of(request).reading(request.read())
        except web.HTTPRequestEntityTooLarge:
            raise Refusal("bad_message", f"a body can have {request.client_max_size} bytes") from None
        except (TimeoutError, web.RequestPayloadError, HttpProcessingError) as error:
            # The delay may be ours.
            if isinstance(error, TimeoutError) and self._budget(request).was_in_debt(BODY_SECONDS):
                raise Refusal("too_fast") from None
            raise Refusal("bad_message", "the body is cut short or malformed") from None
        return parse(body, decoder)


def _secret(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def _device(request: web.Request) -> str:
    return device_of(_secret(request))


def _cookie_name(request: web.Request) -> str:
    """Servers on one host share their cookies, so each port has its own."""
    port = re.search(r":([0-9]{1,5})\Z", request.host)
    return f"lastcard-{port[1]}" if port else "lastcard"
