"""Whoever is still sending when the server closes hears why."""

import json
import socket
import ssl
from contextlib import ExitStack, closing, suppress
from urllib.parse import urlsplit

from benchmarks.harness.players import until
from lastcard.server import departures
from lastcard.server.arrivals import REQUEST_SECONDS
from lastcard.server.connection import CLOSE, TEXT, raw_frame
from lastcard.server.departures import LINGER_SECONDS
from scripts.server_process import ServerProcess
from tests.server.test_bad_requests import KEY, UPGRADE
from tests.support.caddy import Caddy
from tests.support.clock import ManualClock
from tests.support.live import LiveServer

MALFORMED = b"\xff" * 100
GOODBYE = raw_frame(CLOSE, (1000).to_bytes(2, "big"))
HANDSHAKE = b"GET /ws HTTP/1.1\r\nHost: localhost\r\n" + UPGRADE + KEY + b"\r\n"


def text(**message):
    return raw_frame(TEXT, json.dumps(message).encode())


def connect(server, source="127.0.0.1"):
    return closing(socket.create_connection(("127.0.0.1", urlsplit(server.url).port), 30, (source, 0)))


def shake_hands(connection):
    connection.sendall(HANDSHAKE)
    assert connection.recv(2**16).startswith(b"HTTP/1.1 101")


def hear_out(connection, sent):
    """Sends everything before it reads anything. A reset raises."""
    connection.sendall(sent)
    return b"".join(iter(lambda: connection.recv(2**16), b""))


def lingering(live):
    return live.call(len, live.server.departures.lingering)


async def test_every_kind_of_closing_reaches_someone_who_is_still_sending(db, new_player):
    # A process, since that has another event loop than a LiveServer.
    with ServerProcess(db, "--max-message-rate", "2") as server:
        ann = new_player(server.url)
        hello = text(t="hello", device=ann.device, code=await ann.create())
        for sent, last_words in (
            (hello, b'"too_fast"'),
            (text(t="hello", device=ann.device, code="AAAA-AAAA"), b'"unknown_table"'),
            (hello + text(t="say", text="x" * 100_000), raw_frame(CLOSE, (1009).to_bytes(2, "big"))),
        ):
            with connect(server) as connection:
                shake_hands(connection)
                assert last_words in hear_out(connection, sent + text(t="ping") * 30_000)
        with connect(server) as connection:
            assert b"This request is malformed" in hear_out(connection, MALFORMED * 5000)
        with connect(server) as connection:
            assert b"headers are over" in hear_out(
                connection, b"GET / HTTP/1.1\r\n" + b"A: %b\r\n" % (b"a" * 5000) * 99
            )


async def test_it_reaches_them_through_a_proxy(tmp_path, still, monkeypatch):
    monkeypatch.setattr(departures, "QUIET_SECONDS", 60)
    with Caddy(tmp_path, [still.listener.port]) as caddy, connect(caddy) as plain:
        trusting = ssl.create_default_context(cafile=caddy.authority)
        with trusting.wrap_socket(plain, server_hostname="localhost") as connection:
            shake_hands(connection)
            connection.sendall(text(t="ping"))
            await until(lambda: lingering(still))
            connection.sendall(text(t="ping") * 300_000)
            assert b'"bad_message"' in connection.recv(2**16)


async def test_someone_who_says_goodbye_is_not_kept_waiting(still):
    with connect(still) as connection:
        shake_hands(connection)
        assert hear_out(connection, GOODBYE) == GOODBYE
        assert not lingering(still)


def test_a_connection_that_is_dropped_does_not_linger(still):
    with connect(still) as connection:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n")
        assert connection.recv(2**16)
        still.advance(REQUEST_SECONDS)
        still.run(still.server.forget())
        hear_out(connection, b"")
        assert not lingering(still)


async def test_it_ends_when_they_close_or_take_too_long(still):
    with connect(still) as connection:
        hear_out(connection, MALFORMED)
        assert lingering(still) == 1
    await until(lambda: not lingering(still))
    with connect(still) as connection:
        hear_out(connection, MALFORMED)
        still.advance(LINGER_SECONDS)
        await until(lambda: not lingering(still))


async def test_what_is_thrown_away_is_paid_for_and_debt_does_not_prolong_it(still):
    with connect(still) as connection:
        hear_out(connection, MALFORMED)
        budget = still.call(still.server.runtime.budgets.of, "127.0.0.1")
        still.call(budget.spend, 0, 20 * 10**6 - 50_000)
        assert not budget.in_debt
        connection.setblocking(False)
        while not still.call(lambda: budget.in_debt):
            with suppress(BlockingIOError):
                connection.send(bytes(10_000))
        still.call(budget.spend, 0, 10**12)
        still.advance(LINGER_SECONDS)
        await until(lambda: not lingering(still))


def test_an_address_has_only_so_many_and_stopping_waits_for_none(tmp_path, monkeypatch):
    monkeypatch.setattr(departures, "LINGERING_PER_ADDRESS", 3)
    with ExitStack() as connections:
        with LiveServer(tmp_path, ManualClock()) as live:
            for source in ["127.0.0.1"] * 5 + ["127.0.0.2"]:
                hear_out(connections.enter_context(connect(live, source)), MALFORMED)
                live.advance(0.5)
                live.run(live.server.forget())
            assert lingering(live) == 3 + 1
        assert not live.server.departures.lingering
