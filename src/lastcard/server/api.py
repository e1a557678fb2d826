"""The HTTP requests that the page makes."""

import asyncio
from typing import Final

import msgspec
from aiohttp import web

from lastcard.runtime.runtime import Runtime
from lastcard.server.gate import Gate, device_of
from lastcard.server.protocol import NewTable, TableMade
from lastcard.table.refusals import Refusal

BODY_SECONDS: Final = 10

_encode = msgspec.json.Encoder(enc_hook=str).encode


def json_response(body: msgspec.Struct, status: int = 200) -> web.Response:
    headers = {"Cache-Control": "no-store"}
    return web.Response(body=_encode(body), status=status, headers=headers, content_type="application/json")


class Api:
    def __init__(self, runtime: Runtime, gate: Gate) -> None:
        self._runtime = runtime
        self._gate = gate

    async def health(self, _request: web.Request) -> web.Response:
        if not self._runtime.committer.healthy:
            return web.Response(status=503, text="the database is failing\n")
        return web.Response(text="ok\n")

    async def create_table(self, request: web.Request) -> web.Response:
        self._gate.check_origin(request)
        device = _device(request)
        try:
            wanted = msgspec.json.decode(await asyncio.wait_for(request.read(), BODY_SECONDS), type=NewTable)
        except (ValueError, RecursionError, TimeoutError, web.HTTPRequestEntityTooLarge):
            raise Refusal("bad_message") from None
        if not self._gate.tables.take(self._gate.address_of(request)):
            raise Refusal("too_many_tables")
        code = await self._runtime.create(device, wanted.name, wanted.bots, wanted.rules, wanted.settings)
        return json_response(TableMade(code), 201)


def _device(request: web.Request) -> str:
    return device_of(request.headers.get("Authorization", "").removeprefix("Bearer "))
