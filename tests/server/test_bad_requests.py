"""Whatever bytes come, the answer is no server error and nothing is logged."""

import asyncio
import gc
import itertools
import logging
import re
from random import Random

import pytest

from benchmarks.harness.players import until
from lastcard.server.connection import MAX_BEHIND_SWEEPS
from lastcard.server.inlet import MAX_REQUEST_BYTES, PORTION_BYTES, Inlet
from lastcard.server.options import Limits
from tests.server.test_limits import open_plain
from tests.support.client import start_table
from tests.support.clock import ManualClock
from tests.support.live import LiveServer

DEVICE = b"Authorization: Bearer " + b"a" * 32 + b"\r\n"
POST = b"POST /api/tables HTTP/1.1\r\nHost: a\r\n" + DEVICE
UPGRADE = b"Upgrade: websocket\r\nConnection: upgrade\r\nSec-WebSocket-Version: 13\r\n"
KEY = b"Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
ROUTES = [
    *(
        b"GET " + path
        for path in (b"/", b"/t/%ff", b"/static/app.js", b"/static/%00", b"/healthz", b"/api/none", b"/ws")
    ),
    *(b"GET /api/" + path for path in (b"welcome", b"device", b"home?skip=%ff", b"home", b"replays/%ff/record")),
    *(b"POST /api/tables", b"PUT /api/device", b"PUT /api/sharing", b"DELETE /api/home/past/%ff", b"PATCH /"),
    *(b"OPTIONS *", b"CONNECT a:1", b"GET http://a:99999/", b"GET http://[/", b"GET //[", b"GET /\xff?\xff"),
]
HEADERS = (
    b"Host Origin Referer Cookie Expect Authorization Forwarded X-Forwarded-For X-Forwarded-Host X-Forwarded-Proto"
    b" X-Lastcard-Token X-Lastcard-Node Accept Accept-Encoding Accept-Language If-None-Match Range Content-Type"
    b" Content-Encoding Transfer-Encoding Sec-WebSocket-Key Sec-WebSocket-Version Sec-WebSocket-Extensions"
).split()
VALUES = [b"", b"\xff\xfe", b"gzip", b'a=";, \\', "é\u2028:\uff18".encode(), b"[::1]:999999", b'for="' * 1500]


@pytest.fixture
def quiet(caplog):
    yield
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.WARNING] == []


async def ask(live, request):
    """Returns the status, and as much of the answer as came with it."""
    reader, writer = await open_plain(live)
    writer.write(request)
    answer = await asyncio.wait_for(reader.read(2**16), 30)
    writer.close()
    return int(answer.split()[1]), answer


async def test_no_header_on_any_route_gives_a_server_error(tmp_path, quiet):
    rng = Random(1)
    with LiveServer(tmp_path, limits=Limits(messages_per_second=1e6, requests_per_second=1e6)) as live:
        for route, name in itertools.product(ROUTES, HEADERS):
            for value in (b"\xff\xfe", rng.choice(VALUES)):
                usual = [b"Host: a\r\n", DEVICE, *([UPGRADE, KEY] if route == b"GET /ws" else [])]
                head = b"".join(line for line in usual if not line.startswith(name))
                request = b"%b HTTP/1.1\r\n%b%b: %b\r\nContent-Length: 2\r\n\r\n{}" % (route, head, name, value)
                assert (await ask(live, request))[0] < 500, request[:300]


@pytest.mark.parametrize(
    ("rest", "status", "cause"),
    [
        (b"Content-Encoding: gzip\r\nContent-Length: 2\r\n\r\n{}", 400, b"Content-Encoding"),
        (b"Expect: \xff\r\nContent-Length: 2\r\n\r\n{}", 400, b"Expect"),
        (b"Content-Length: 1000000\r\n\r\n" + b" " * 1_000_000, 400, b"4096 bytes"),
        (b"Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\nnonsense\r\n", 400, b"malformed"),
        (
            b"".join(b"X-%d: %b\r\n" % (n, b"a" * 8000) for n in range(MAX_REQUEST_BYTES // 8000 + 1)),
            431,
            b"over 20 kB",
        ),
        (b"Cookie: %b\r\nContent-Length: 4096\r\n\r\n{%b}" % (b"a" * 8000, b" " * 4094), 201, b"code"),
    ],
    ids=["gzip", "expect", "long body", "bad chunk", "long headers", "the largest that is usual"],
)
async def test_a_bad_request_is_told_the_cause(live, quiet, rest, status, cause):
    answered, answer = await ask(live, POST + rest)
    assert (answered, cause in answer) == (status, True)


async def test_a_body_that_is_waited_for_is_taken_and_one_cut_short_is_forgotten(live, quiet):
    for ending in (b"{}", b"{"):
        reader, writer = await open_plain(live)
        writer.write(POST + b"Expect: 100-Continue\r\nContent-Length: 2\r\nConnection: close\r\n\r\n")
        assert b"100 Continue" in await reader.readuntil(b"\r\n\r\n")
        writer.write(ending)
        if ending == b"{}":
            assert b"201 Created" in await reader.read()
        writer.close()
    await until(lambda: not live.call(live.server.runtime.budgets.of, "127.0.0.1").requests)
    assert len(live.run(live.server.runtime.store.fetch("SELECT id FROM tables"))) == 1


async def test_pipelined_requests_are_all_answered_in_order(live, quiet):
    reader, writer = await open_plain(live)
    three = b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\nGET /api/no HTTP/1.1\r\nHost: a\r\n\r\n" + POST
    writer.write((three + b"Content-Length: 2\r\n\r\n{}") * 200 + b"GET /healthz HTTP/1.0\r\n\r\n")
    statuses = re.findall(rb"HTTP/1.[01] (\d+)", await reader.read())
    writer.close()
    assert statuses == [b"200", b"404", b"201"] * 200 + [b"200"]


async def test_a_flood_from_an_address_in_debt_stays_unread(tmp_path, new_player):
    with LiveServer(tmp_path, ManualClock()) as live:
        _, (ann, _) = await start_table(new_player, live.url)
        live.call(live.call(live.server.runtime.budgets.of, "127.0.0.1").spend, 0, 10**12)
        ann.socket._response.connection.transport.write(b"\x89\x80\0\0\0\0" * 1_000_000)
        transports = [connection.transport for connection in live.server.sockets.connections]
        await until(lambda: not all(transport.is_reading() for transport in transports))
        assert PORTION_BYTES < max(len(transport.get_protocol()._held) for transport in transports) <= 64 * 1024
        ann.socket._response.connection.transport.abort()


async def test_a_socket_that_talks_but_stays_behind_is_dropped(tmp_path, new_player):
    with LiveServer(tmp_path, ManualClock()) as live:
        _, (ann, ben) = await start_table(new_player, live.url)
        ben.socket._response.connection.transport.pause_reading()
        sockets = live.server.sockets
        behind = list(sockets.connections)[1]

        def sweep_as_they_talk():
            for connection in sockets.connections:
                connection.silent_sweeps = 0
            while not behind.transport.get_write_buffer_size():
                behind.send(bytes(50_000))
            sockets.sweep()

        await until(lambda: live.call(sweep_as_they_talk) or behind.transport.is_closing())
        assert behind._behind_sweeps == MAX_BEHIND_SWEEPS
        await ann.send("ping")
        assert await ann.expect("pong")


async def test_a_connection_that_has_ended_leaves_nothing_for_the_collector(live, new_player):
    def inlets():
        return {id(kept) for kept in gc.get_objects() if type(kept) is Inlet}

    code, _ = await start_table(new_player, live.url)
    gc.disable()
    try:
        before, visitor = inlets(), new_player(live.url)
        for request in (b"\xff\xff", b"GET /api/no HTTP/1.1\r\nHost: a\r\n\r\n"):
            await ask(live, request)
        await visitor.connect(code)
        visitor.socket._response.connection.transport.abort()
        await until(lambda: inlets() <= before, 20)
    finally:
        gc.enable()
