import asyncio
import signal

import aiohttp
import pytest

from benchmarks.failover import fail_over
from benchmarks.harness.cluster import playing_cluster
from benchmarks.harness.players import until
from lastcard.server.options import Limits
from lastcard.store import postgres
from scripts.server_process import ServerProcess
from tests.support.client import finished, start_table
from tests.support.live import LiveServer


@pytest.fixture
def pair(tmp_path, pooled_url, monkeypatch):
    """Their leases outlast any stall of the machine."""
    monkeypatch.setattr(postgres, "LEASE_SECONDS", 3600)
    monkeypatch.setattr(postgres, "_LEASE_END", "clock_timestamp() + interval '1 hour'")
    options = {"database": pooled_url, "limits": Limits(guesses_per_hour=4)}
    with LiveServer(tmp_path, **options) as owner, LiveServer(tmp_path, **options) as other:
        yield owner, other


async def test_any_node_serves_any_player_and_their_home_and_replays(pair, new_player):
    owner, other = pair
    ann, ben = new_player(owner.url), new_player(other.url)
    code = await ann.create(rules={"target": 0})
    await ben.join(code, "Ben")
    await ann.send("start")
    await asyncio.gather(ann.play(finished), ben.play(finished))
    assert (len(owner.server.runtime.rooms), len(other.server.runtime.rooms)) == (1, 0)
    [past] = (await ben.get("/api/home"))["past"]
    assert await ben.get(f"/api/replays/{past['replay']}") == await ann.get(f"/api/replays/{past['replay']}")
    await ben.socket.close()
    await ann.until(lambda p: p.table["seats"][1]["attendance"] == "away")
    await ben.connect(code)
    await ann.send("remove", id=ben.you)
    assert (await ben.expect("closed"))["code"] == "removed"
    await until(lambda: not other.server.sockets.connections)


async def test_a_relayed_player_who_goes_is_no_sign_of_a_lost_node(pair, new_player, caplog):
    owner, other = pair
    ben = new_player(other.url)
    code = await new_player(owner.url).create()
    for go in (lambda: ben.socket.close(), lambda: ben.send("say", text="x" * 5000)):
        await ben.connect(code)
        await go()
        await until(lambda: not other.server.sockets.connections)
    assert "cannot reach" not in caplog.text


async def test_an_older_node_relays_a_newer_table_and_never_keeps_it(pair, new_player):
    new, old = pair
    store = old.server.runtime.store
    old.run(store.fetch("UPDATE nodes SET format = format - 1 WHERE token = $1", store.token))
    ann = new_player(new.url)
    code = (await ann.request("POST", "/api/tables", json={}))[1]["code"]
    assert (await new_player(old.url, ann.device).connect(code))["t"] == "view"
    assert (len(new.server.runtime.rooms), len(old.server.runtime.rooms)) == (1, 0)


async def test_only_nodes_may_forward_and_limits_hold_across_them(pair, new_player):
    owner, other = pair
    code, _ = await start_table(new_player, owner.url)
    for token in ("0" * 32, "", "é"):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await new_player(owner.url, **{"X-Lastcard-Node": token}).connect(code)
    guesser = new_player(other.url)
    assert (await guesser.connect("AAAA-AAAA"))["code"] == "unknown_table"
    assert (await guesser.connect(code))["code"] == "too_many_guesses"


async def test_a_frozen_node_that_wakes_neither_writes_nor_tells(tmp_path, postgres_url, new_player):
    with ServerProcess(postgres_url) as frozen, LiveServer(tmp_path, database=postgres_url) as other:
        code, people = await start_table(new_player, frozen.url)
        mover = next(player for player in people if player.legal)
        frozen.process.send_signal(signal.SIGSTOP)
        await mover.move(mover.legal[0])
        elsewhere = new_player(other.url, mover.device)
        while (await elsewhere.connect(code))["t"] == "closed":
            pass
        frozen.process.send_signal(signal.SIGCONT)
        for player in people:
            assert (await player.expect("update", "closed"))["t"] == "closed"
        before = mover.board
        assert (await mover.connect(code))["board"] == elsewhere.board == before


async def test_nodes_fail_under_load_and_nothing_is_lost(postgres_url):
    figures = await fail_over(postgres_url, tables_per_node=2, moves=10)
    assert figures["acknowledged"] > 300
    assert figures["lost"] == 0


async def test_a_crash_of_postgres_pauses_play_and_loses_nothing(postgres, postgres_url):
    async with playing_cluster(postgres_url, tables_per_node=2) as cluster:
        await asyncio.to_thread(postgres.stop)
        await until(lambda: cluster.tally.disconnects >= len(cluster.players))
        await asyncio.to_thread(postgres.start)
        await cluster.play_on()
        await cluster.reconnect_everyone()
    assert cluster.lost == 0
