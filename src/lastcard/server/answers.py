"""HTTP answers: the headers that they all carry, and JSON, whole or as it is made."""

import asyncio
import zlib
from collections.abc import AsyncIterator, Callable
from typing import Final

import msgspec
from aiohttp import web

from lastcard.runtime.budgets import Budget
from lastcard.server.connection import encode
from lastcard.server.departures import drop
from lastcard.server.protocol import Problem
from lastcard.table.refusals import Code, Refusal

COMPRESS_FROM_BYTES: Final = 1400
# About a millisecond's work.
PIECE_BYTES: Final = 16 * 1024
# An answer that comes to less is sent whole, and so can still be a refusal.
CHUNK_BYTES: Final = 64 * 1024
DOWNLOAD_WAIT_SECONDS: Final = 10

HEADERS: Final = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
    ),
    # A table's address is its invitation.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Server": "lastcard",
}
_JSON_HEADERS: Final = {**HEADERS, "Cache-Control": "no-store", "Content-Type": "application/json"}
_STATUS: Final[dict[Code, int]] = {
    "bad_device": 401,
    "bad_origin": 403,
    "not_operator": 403,
    "unknown_replay": 404,
    "too_fast": 429,
    "too_many_tables": 429,
    "too_much_stored": 429,
    "not_saved": 503,
    "restarting": 503,
    "newer_version": 503,
}


def json_response(body: msgspec.Struct, status: int = 200) -> web.Response:
    data = encode(body)
    response = web.Response(body=data, status=status, headers=_JSON_HEADERS, zlib_executor_size=2**16)
    if len(data) > COMPRESS_FROM_BYTES:
        response.enable_compression()
    return response


def refusal_response(refusal: Refusal) -> web.Response:
    return json_response(Problem(refusal.code, refusal.detail), _STATUS.get(refusal.code, 400))


async def download(
    request: web.Request,
    budget: Budget,
    parts: AsyncIterator[bytes],
    headers: dict[str, str],
    moved: Callable[[], None],
) -> web.StreamResponse:
    """JSON of any length, in little memory. `moved` is called whenever the reader has taken some."""
    try:
        async with asyncio.timeout(DOWNLOAD_WAIT_SECONDS):
            await budget.downloads.acquire()
    except TimeoutError:
        raise Refusal("too_fast") from None
    gzip = "gzip" in request.headers.get("Accept-Encoding", "")
    stream = web.StreamResponse(headers=_JSON_HEADERS | headers | ({"Content-Encoding": "gzip"} if gzip else {}))
    try:
        async for chunk, last in _chunks(parts, gzip):
            if last and not stream.prepared:
                return web.Response(body=chunk, headers=stream.headers)
            await stream.prepare(request)
            if request.method == "HEAD":
                break
            budget.spend(0, len(chunk))
            await stream.write(chunk)
            moved()
    except Refusal:
        if not stream.prepared:
            raise
        # So that what has been sent cannot pass for the whole.
        if request.transport:
            drop(request.transport)
    finally:
        budget.downloads.release()
    return stream


async def _chunks(parts: AsyncIterator[bytes], gzip: bool) -> AsyncIterator[tuple[bytes, bool]]:
    """Each with whether it is the last. It is compressed here, where that is timed, and not on aiohttp's threads."""
    packer, piece, chunk = zlib.compressobj(3, wbits=31), bytearray(), b""
    async for part in parts:
        piece += part
        if len(piece) >= PIECE_BYTES:
            chunk += packer.compress(piece) if gzip else piece
            piece.clear()
            await asyncio.sleep(0)
        if len(chunk) >= CHUNK_BYTES:
            yield chunk, False
            chunk = b""
    yield chunk + (packer.compress(piece) + packer.flush() if gzip else piece), True
