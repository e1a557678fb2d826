"""Whoever is still sending when the server closes hears why."""

import json
import socket
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest

from benchmarks.harness.players import until
from lastcard.server import departures
from lastcard.server.connection import CLOSE, TEXT, raw_frame
from lastcard.server.departures import LINGER_BYTES, LINGER_SECONDS
from scripts.server_process import ServerProcess
from tests.support.clock import ManualClock
from tests.support.live import LiveServer

MALFORMED = b"\xff" * 100
HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


@pytest.fixture
def still(tmp_path):
    with LiveServer(tmp_path, ManualClock()) as live:
        yield live


def text(**message):
    return raw_frame(TEXT, json.dumps(message).encode())


def connect(server, source="127.0.0.1"):
    return closing(socket.create_connection(("127.0.0.1", urlsplit(server.url).port), 30, (source, 0)))


def hear_out(connection, sent):
    """Sends everything before it reads anything. A reset raises."""
    connection.sendall(sent)
    return b"".join(iter(lambda: connection.recv(2**16), b""))


def lingering(live):
    return live.call(lambda: sorted(map(len, live.server.departures.lingering.values())))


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
                connection.sendall(HANDSHAKE)
                assert connection.recv(2**16).startswith(b"HTTP/1.1 101")
                assert last_words in hear_out(connection, sent + text(t="ping") * 30_000)
        with connect(server) as connection:
            assert b"This request is malformed" in hear_out(connection, MALFORMED * 5000)


async def test_it_ends_when_they_close_or_send_too_much_or_take_too_long(still):
    with connect(still) as connection:
        hear_out(connection, MALFORMED)
        assert lingering(still) == [1]
    await until(lambda: not lingering(still))
    with connect(still) as connection:
        hear_out(connection, MALFORMED)
        with pytest.raises(ConnectionError):
            connection.sendall(bytes(64 * LINGER_BYTES))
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
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 300_000)
        connection.sendall(bytes(300_000))
        await until(lambda: budget.in_debt)
        still.call(budget.spend, 0, 10**12)
        still.advance(LINGER_SECONDS)
        await until(lambda: not lingering(still))


def test_an_address_has_only_so_many_and_stopping_waits_for_none(tmp_path, monkeypatch):
    monkeypatch.setattr(departures, "LINGERING_PER_ADDRESS", 3)
    with ExitStack() as connections:
        with LiveServer(tmp_path, ManualClock()) as live:
            for source in ["127.0.0.1"] * 5 + ["127.0.0.2"]:
                hear_out(connections.enter_context(connect(live, source)), MALFORMED)
            assert lingering(live) == [1, 3]
        assert not live.server.departures.lingering
