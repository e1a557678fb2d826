"""Opening the server to a network or a tunnel, and closing it again."""

import asyncio
import os
import secrets
import signal
import socket
from types import SimpleNamespace
from urllib.parse import urlsplit

import aiohttp
import pytest
import wakepy

from benchmarks.harness.players import until
from lastcard.server import addresses, gate, tunnel
from lastcard.server import cloudflared as program
from lastcard.server.options import Limits
from lastcard.server.wakeful import IDLE_SECONDS
from tests.support.client import Player, start_table
from tests.support.clock import ManualClock
from tests.support.live import LiveServer

# Loopback, but not the address that a closed server listens on. So it stands for the network's.
NETWORK = "127.0.0.2"


@pytest.fixture(autouse=True)
def on_a_network(monkeypatch):
    monkeypatch.setattr(addresses, "home_address", lambda: NETWORK)


async def operator_at(live, new_player):
    operator = new_player(live.url, **{"X-Lastcard-Token": live.token})
    operator.code = await operator.create()
    return operator


async def choose(operator, extent):
    status, welcome = await operator.request("PUT", "/api/sharing", json={"extent": extent})
    assert status == 200
    return welcome


async def welcome_with(operator, condition):
    while not condition(welcome := await operator.expect("welcome")):
        pass
    return welcome


async def open_tunnel(operator):
    await choose(operator, "anywhere")
    return (await welcome_with(operator, lambda welcome: welcome["public_url"]))["public_url"]


async def trouble_of(operator):
    return (await welcome_with(operator, lambda welcome: "trouble" in welcome["sharing"]))["sharing"]


@pytest.fixture
async def far_away():
    """Makes players who come through a tunnel, from an address."""
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(ssl=False)) as session:

        def make(url, address="203.0.113.1", **headers):
            named = {"Host": urlsplit(url).netloc, "Origin": url, "X-Visitor": address}
            return Player(session, f"https://127.0.0.1:{urlsplit(url).port}", **named, **headers)

        yield make


def is_listening(host, port):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


async def test_the_network_is_opened_and_closed_with_no_restart(live, new_player):
    ann, port = await operator_at(live, new_player), live.listener.port
    assert not is_listening(NETWORK, port)
    for _ in range(2):
        url = (await choose(ann, "network"))["network_url"]
        assert url == f"http://{NETWORK}:{port}"
        ben = new_player(url)
        assert (await ben.join(ann.code, "Ben"))["t"] == "view"
        assert await ben.get("/api/home")
        assert (await choose(ann, "computer"))["local_only"]
        assert await ben.expect("closed") == {"t": "closed", "code": "not_shared", "retry": True}
        with pytest.raises(aiohttp.ClientError):
            await ben.get("/api/home")
        assert not is_listening(NETWORK, port)
    await ann.send("ping")
    assert await ann.expect("pong")


@pytest.mark.parametrize("token", [None, "", "0" * 48, "é"])
async def test_loopback_alone_opens_nothing(live, new_player, cloudflared, token):
    cloudflared.install()
    stranger = new_player(live.url, **({} if token is None else {"X-Lastcard-Token": token}))
    for extent in ("network", "anywhere"):
        assert await stranger.request("PUT", "/api/sharing", json={"extent": extent}) == (403, {"code": "not_operator"})
    await stranger.connect(await stranger.create(), token=token)
    assert not any({"sharing", "operator"} & message.keys() for message in stranger.heard)
    assert not cloudflared.runs


async def test_no_network_and_a_taken_port_leave_it_as_it_was(live, new_player, monkeypatch):
    ann = await operator_at(live, new_player)
    with socket.create_server((NETWORK, live.listener.port)):
        assert (await choose(ann, "network"))["sharing"] == {"extent": "computer", "trouble": "port_taken"}
    monkeypatch.setattr(addresses, "home_address", lambda: None)
    assert (await choose(ann, "network"))["sharing"] == {"extent": "computer", "trouble": "no_network"}
    assert is_listening("127.0.0.1", live.listener.port)


async def test_links_follow_a_laptop_to_another_network(live, new_player, monkeypatch):
    ann = await operator_at(live, new_player)
    await choose(ann, "network")
    monkeypatch.setattr(addresses, "home_address", lambda: "127.0.0.3")
    live.run(live.server.reach.follow_network())
    assert await welcome_with(ann, lambda welcome: "127.0.0.3" in welcome.get("network_url", ""))


async def test_a_tunnel_is_announced_once_ready_and_publishes_only_the_game(
    live, new_player, cloudflared, far_away, tmp_path, monkeypatch
):
    (tmp_path / ".cloudflared").mkdir()
    (tmp_path / ".cloudflared/config.yml").write_text("ingress:\n  - service: http://localhost:9000\n")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("TUNNEL_NAME", "mine")
    (cloudflared.install().folder / "unready").touch()
    ann = await operator_at(live, new_player)
    await asyncio.gather(*(choose(ann, "anywhere") for _ in range(5)))
    await until((cloudflared.folder / "asked").exists)
    welcome = await ann.get("/api/welcome")
    assert (welcome["public_url"], welcome["sharing"]) == (None, {"extent": "anywhere", "starting": True})
    (cloudflared.folder / "unready").unlink()
    url = await open_tunnel(ann)
    [run] = cloudflared.runs
    assert url == f"https://{run['hostname']}"
    assert ("ingress" in run["config"], run["updates"], run["variables"]) == (False, False, [])
    assert not is_listening(NETWORK, live.listener.port)

    ben = far_away(url)
    assert (await ben.join(ann.code, "Ben"))["t"] == "view"
    assert ben.heard[0].keys() == {"t", "build", "public_url", "local_only", "tunnelled", "receipts"}
    for visitor in (ben, far_away(url, **{"X-Lastcard-Token": live.token})):
        assert (await visitor.request("PUT", "/api/sharing", json={"extent": "network"}))[0] == 403
    await choose(ann, "computer")
    assert (await ben.expect("closed"))["code"] == "not_shared"
    assert not cloudflared.is_running()


async def test_going_on_to_anywhere_keeps_those_on_the_network(live, new_player, cloudflared):
    cloudflared.install()
    ann = await operator_at(live, new_player)
    ben = new_player((await choose(ann, "network"))["network_url"])
    await ben.join(ann.code, "Ben")
    url = await open_tunnel(ann)
    assert await welcome_with(ben, lambda welcome: welcome["public_url"] == url)
    await choose(ann, "network")
    assert (await ben.expect("welcome", "closed"))["public_url"] is None
    assert not cloudflared.is_running()


async def test_limits_count_each_visitor_behind_the_tunnel(tmp_path, new_player, cloudflared, far_away):
    async def create(player):
        return (await player.request("POST", "/api/tables", json={}))[0]

    cloudflared.install()
    with LiveServer(tmp_path, ManualClock(), limits=Limits(tables_per_hour=4)) as live:
        url = await open_tunnel(await operator_at(live, new_player))
        forged = {"X-Forwarded-For": "192.0.2.7", "CF-Connecting-IP": "192.0.2.7"}
        assert [await create(far_away(url, f"203.0.113.{n}")) for n in (1, 2, 1)] == [201, 201, 429]
        assert await create(far_away(url, "203.0.113.1", **forged)) == 429
        assert await create(new_player(live.url, **forged)) == 429


async def test_the_operator_is_told_when_the_tunnel_is_lost_is_back_and_has_died(live, new_player, cloudflared):
    cloudflared.install()
    ann = await operator_at(live, new_player)
    url = await open_tunnel(ann)
    (cloudflared.folder / "unready").touch()
    assert (await trouble_of(ann))["trouble"] == "tunnel_lost"
    (cloudflared.folder / "unready").unlink()
    assert (await welcome_with(ann, lambda welcome: "trouble" not in welcome["sharing"]))["public_url"] == url
    cloudflared.kill()
    assert await trouble_of(ann) == {"extent": "computer", "trouble": "tunnel_died"}
    assert await open_tunnel(ann) != url


async def test_a_tunnel_that_has_lost_its_leash_is_still_ended(live, new_player, cloudflared):
    cloudflared.install()
    ann = await operator_at(live, new_player)
    await open_tunnel(ann)
    os.kill(os.getpgid(cloudflared.runs[0]["pid"]), signal.SIGKILL)
    await choose(ann, "computer")
    await until(lambda: not cloudflared.is_running(), 20)


async def test_one_address_cannot_fill_the_tunnel(live, new_player, cloudflared, far_away, monkeypatch):
    monkeypatch.setattr(gate, "TUNNEL_SOCKETS", 2)
    cloudflared.install()
    ann = await operator_at(live, new_player)
    url = await open_tunnel(ann)
    visitors = [far_away(url, f"203.0.113.{n}") for n in (1, 1, 1, 2)]
    assert [(await visitor.connect(ann.code))["t"] for visitor in visitors] == ["door", "door", "closed", "door"]


async def test_a_tunnel_that_does_not_start_says_why(live, new_player, cloudflared, monkeypatch):
    ann = await operator_at(live, new_player)
    await choose(ann, "anywhere")
    assert await trouble_of(ann) == {
        "extent": "computer",
        "trouble": "no_cloudflared",
        "detail": program.install_step(),
    }
    (cloudflared.install().folder / "fail").touch()
    await choose(ann, "anywhere")
    assert (await trouble_of(ann))["detail"] == "failed to request quick Tunnel: no such host [2J"
    (cloudflared.folder / "fail").rename(cloudflared.folder / "unready")
    monkeypatch.setattr(tunnel, "START_SECONDS", 3)
    await choose(ann, "anywhere")
    assert (await trouble_of(ann))["trouble"] == "tunnel_failed"
    assert not cloudflared.is_running()


@pytest.mark.parametrize(
    ("system", "machine", "programs", "words"),
    [
        ("Windows", "AMD64", [], "winget install"),
        ("Darwin", "arm64", ["brew", "curl"], "brew install cloudflared"),
        ("Darwin", "arm64", ["curl"], "cloudflared-darwin-arm64.tgz"),
        ("Linux", "x86_64", ["curl"], "cloudflared-linux-amd64"),
        ("Linux", "aarch64", [], "sudo wget -O"),
    ],
)
def test_the_install_step_is_this_systems(monkeypatch, system, machine, programs, words):
    monkeypatch.setattr(program, "platform", SimpleNamespace(system=lambda: system, machine=lambda: machine))
    monkeypatch.setattr(program, "shutil", SimpleNamespace(which=programs.__contains__))
    assert words in program.install_step()


async def test_a_listener_that_the_system_closes_is_opened_again(live, new_player):
    code, _ = await start_table(new_player, live.url)

    def fail_as_on_windows():
        live.loop.remove_reader(live.listener.socket)
        live.listener.socket.close()
        # Its loop, unlike this one, can stop serving a socket that is closed.
        live.listener._accepting._sockets = []

    live.call(fail_as_on_windows)
    await until(lambda: is_listening("127.0.0.1", live.listener.port))
    assert (await new_player(live.url).connect(code))["t"] == "door"


async def test_the_computer_is_kept_awake_while_people_play(tmp_path, new_player, monkeypatch):
    async def awake(expected):
        live.run(live.server.sweep())
        await until(lambda: wakepy.modecount() == expected)

    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    with LiveServer(tmp_path, ManualClock()) as live:
        await awake(False)
        ann = new_player(live.url)
        code = await ann.create()
        await awake(True)
        live.advance(IDLE_SECONDS)
        await awake(False)
        await new_player(live.url).join(code, "Ben")
        await awake(True)
    await until(lambda: not wakepy.modecount())


async def test_the_operator_alone_is_listed_the_games_of_others(tmp_path, address, new_player):
    with LiveServer(tmp_path, database=address) as live:
        code, (ann, _) = await start_table(new_player, live.url)
        await new_player(live.url).create(bots=["easy"])
        token = {"X-Lastcard-Token": live.token}
        assert [game["code"] for game in (await new_player(live.url, **token).get("/api/home"))["others"]] == [code]
        assert "others" not in await new_player(live.url, ann.device, **token).get("/api/home")
        assert "others" not in await new_player(live.url).get("/api/home")


async def test_the_operator_is_known_at_a_table_that_another_node_runs(tmp_path, postgres_url, new_player):
    with LiveServer(tmp_path, database=postgres_url) as first, LiveServer(tmp_path, database=postgres_url) as second:
        code, _ = await start_table(new_player, first.url)
        for token, known in ((second.token, True), (secrets.token_hex(24), False)):
            assert ("code" in await new_player(second.url).connect(code, token=token)) == known
