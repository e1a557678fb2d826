import asyncio
import socket
from ipaddress import ip_network
from urllib.parse import urlsplit

import aiohttp
import pytest

from benchmarks.harness.players import until
from lastcard.server.arrivals import REQUEST_SECONDS
from lastcard.server.options import Limits
from lastcard.server.sockets import MAX_MESSAGE_BYTES
from tests.support.client import start_table
from tests.support.clock import ManualClock
from tests.support.live import LiveServer

WRONG_CODE = "AAAA-AAAA"


@pytest.fixture
def limited(tmp_path):
    """A server whose clock stands still, so that no allowance grows back by itself."""
    return lambda proxies=(), **limits: LiveServer(
        tmp_path, ManualClock(), limits=Limits(**limits), trusted_proxies=tuple(map(ip_network, proxies))
    )


def open_plain(live):
    return asyncio.open_connection("127.0.0.1", urlsplit(live.url).port)


async def was_dropped(reader):
    try:
        return await asyncio.wait_for(reader.read(), 30) == b""
    except ConnectionResetError:
        return True


async def test_a_classroom_behind_one_address_is_not_throttled(limited, new_player):
    async def pupil():
        player = new_player(live.url)
        assert (await player.request("GET", "/api/home"))[0] == 200
        for _ in range(2):
            assert (await player.connect(WRONG_CODE))["code"] == "unknown_table"
        for _ in range(5):
            code = await player.create(bots=["normal"] * 3)
        for _ in range(3):
            assert (await player.connect(code))["t"] == "view"

    with limited() as live:
        await asyncio.gather(*(pupil() for _ in range(40)))


async def test_a_flood_of_messages_closes_that_socket_alone(limited, new_player):
    with limited(messages_per_second=2) as live:
        _, (ann, ben) = await start_table(new_player, live.url)
        for _ in range(25):
            await ann.send("ping")
        assert (await ann.expect("closed"))["code"] == "too_fast"
        await ben.send("ping")
        assert await ben.expect("pong")


async def test_oversized_and_deeply_nested_messages(live, new_player):
    _, (ann, _) = await start_table(new_player, live.url)
    await ann.socket.send_str('{"x":' + "[" * 2000 + "]" * 2000 + ',"t":"say"}')
    assert (await ann.expect("refused"))["code"] == "bad_message"
    await ann.socket.send_str('{"t":"ping"}'.ljust(MAX_MESSAGE_BYTES))
    await ann.expect("pong")
    await ann.socket.send_str('{"t":"ping"}'.ljust(MAX_MESSAGE_BYTES + 1))
    assert (await ann.socket.receive()).data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    for body in ("[" * 4000, " " * 5000, b"\xff"):
        status, problem = await ann.request("POST", "/api/tables", data=body)
        assert (status, problem["code"]) == (400, "bad_message")


@pytest.mark.parametrize(
    ("limit", "refusal"), [("connections", "server_full"), ("connections_per_address", "too_many_connections")]
)
async def test_connections_are_limited_and_come_free_again(limited, new_player, limit, refusal):
    with limited(**{limit: 3}) as live:
        code, people = await start_table(new_player, live.url, people=3)
        assert (await new_player(live.url).connect(code))["code"] == refusal
        await people[0].socket.close()
        await until(lambda: len(live.server.sockets.connections) == 2)
        assert (await people[0].connect(code))["t"] == "view"


async def test_tables_made_are_limited(limited, new_player):
    with limited(tables_per_hour=8) as live:
        ann = new_player(live.url)
        assert [(await ann.request("POST", "/api/tables", json={}))[0] for _ in range(3)] == [201, 201, 429]
        live.advance(450)
        assert (await ann.request("POST", "/api/tables", json={}))[0] == 201


async def test_guessing_is_limited_without_locking_players_out(limited, new_player):
    with limited(guesses_per_hour=8) as live:
        code, (ann, _) = await start_table(new_player, live.url)
        guesser = new_player(live.url)
        answers = [(await guesser.connect(guess))["code"] for guess in (WRONG_CODE, "", WRONG_CODE, code)]
        assert answers == ["unknown_table"] * 2 + ["too_many_guesses"] * 2
        assert (await ann.connect(code))["t"] == "view"


@pytest.mark.parametrize(("proxies", "status"), [((), 429), (["127.0.0.1"], 201)])
async def test_a_forwarded_address_counts_only_from_a_named_proxy(limited, new_player, proxies, status):
    async def create(forwarded):
        return (await new_player(live.url, **{"X-Forwarded-For": forwarded}).request("POST", "/api/tables", json={}))[0]

    with limited(proxies, tables_per_hour=4) as live:
        assert await create("192.0.2.1") == 201
        assert await create("192.0.2.2") == status
        assert await create("192.0.2.3, 192.0.2.1") == 429


async def test_requests_are_limited(limited, new_player):
    with limited(requests_per_second=1) as live:
        ann = new_player(live.url)
        assert [(await ann.request("GET", "/api/home"))[0] for _ in range(11)] == [200] * 10 + [429]


async def test_another_site_can_neither_connect_nor_post(live, new_player):
    visitor = new_player(live.url, Origin="https://elsewhere.example")
    assert await visitor.request("POST", "/api/tables", json={}) == (403, {"code": "bad_origin"})
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await visitor.connect(WRONG_CODE)
    async with visitor.session.get(live.url) as page:
        assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert "unsafe" not in page.headers["Content-Security-Policy"]
        assert page.headers["Referrer-Policy"] == "same-origin"


async def test_device_secrets_are_long_and_stored_hashed(tmp_path, new_player):
    with LiveServer(tmp_path) as live:
        code, (ann, _) = await start_table(new_player, live.url)
        assert (await new_player(live.url, "1234").connect(code))["code"] == "bad_device"
    assert ann.device.encode() not in live.db.read_bytes()


async def test_connections_that_never_finish_a_request_are_dropped(limited, new_player):
    with limited(connections_per_address=3) as live:
        _, (ann, _) = await start_table(new_player, live.url)
        hoard = [await open_plain(live) for _ in range(4)]
        assert await was_dropped(hoard[0][0])
        hoard[1][1].write(b"GET / HTTP/1.1\r\nHost:")
        live.advance(REQUEST_SECONDS)
        live.run(live.server.forget())
        assert all([await was_dropped(reader) for reader, _ in hoard])
        await ann.send("ping")
        assert await ann.expect("pong")


async def test_a_socket_that_never_reads_is_dropped_and_slows_nobody(limited, new_player):
    with limited(messages_per_second=10_000) as live:
        _, (ann, ben) = await start_table(new_player, live.url)
        ben.socket._response.connection.transport.pause_reading()
        for connection in live.server.sockets.connections:
            connection.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        for _ in range(5000):
            live.advance(1)
            await ann.send("pause", paused=True)
            if (await ann.expect("table"))["seats"][1]["attendance"] == "away":
                break
        assert ann.table["seats"][1]["attendance"] == "away"
