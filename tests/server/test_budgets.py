"""What one address can cost. The clock is the test's, so nothing here depends on the machine's speed."""

import asyncio
import json
import sqlite3
from contextlib import closing
from ipaddress import ip_network
from types import SimpleNamespace

import aiohttp
import pytest

from benchmarks.harness.matches import store_endless_rounds, store_matches
from benchmarks.harness.players import until
from lastcard import Record, Rules, replay
from lastcard.runtime import runtime
from lastcard.runtime.budgets import DOWNLOADS_AT_ONCE, Budgets
from lastcard.runtime.quota import PROCESSOR_BURST_SECONDS, Quota
from lastcard.server import answers, gate, replays, sockets
from lastcard.server.options import Limits
from lastcard.server.pacing import paced
from lastcard.table import commands
from lastcard.table.actions import dispatch
from lastcard.table.codes import digest
from tests.server.test_faults import on_turn
from tests.support.client import finished, start_table
from tests.support.clock import ManualClock
from tests.support.live import LiveServer

GREEDY, MODEST = "192.0.2.1", "192.0.2.2"


@pytest.fixture
def served(tmp_path):
    proxy = (ip_network("127.0.0.1"),)
    return lambda **limits: LiveServer(tmp_path, ManualClock(), limits=Limits(**limits), trusted_proxies=proxy)


@pytest.fixture
def at(new_player):
    return lambda address: lambda url, device=None: new_player(url, device, **{"X-Forwarded-For": address})


def budget_of(live, address):
    return live.call(live.server.runtime.budgets.of, address)


async def in_debt(live, address):
    await until(lambda: live.call(lambda: live.server.runtime.budgets.of(address).in_debt))


async def with_time_passing(live, work, step=0.05):
    task = asyncio.ensure_future(work)
    while not task.done():
        live.advance(step)
        await asyncio.wait([task], timeout=0.002)
    return task.result()


async def test_addresses_take_turns_keep_their_order_and_get_no_more_than_their_quota():
    clock, done = ManualClock(), []
    budgets = Budgets(clock, Quota(0.25, 1e9, 1e9))

    def work(address, number):
        clock.time += 0.001
        done.append((address, number))

    budgets.of(MODEST)
    for number in range(8000):
        budgets.of(GREEDY).do(lambda number=number: work(GREEDY, number))
    budgets.of(MODEST).do(lambda: work(MODEST, 0))
    assert done == [(GREEDY, 0), (GREEDY, 1), (MODEST, 0)]
    while len(done) < 8001:
        assert len(done) * 0.001 < 0.25 * (PROCESSOR_BURST_SECONDS + clock.time - 1000) + 0.01
        assert len(done) * 0.001 < 0.5 * (clock.time - 1000) + 0.01
        await asyncio.sleep(0)
        clock.advance(0.001)
    assert [number for address, number in done if address == GREEDY] == list(range(8000))
    greedy = budgets.of(GREEDY)
    budgets.forget_rested()
    assert budgets.of(GREEDY) is greedy
    await asyncio.sleep(0)
    clock.advance(2 * PROCESSOR_BURST_SECONDS)
    budgets.forget_rested()
    assert budgets.of(GREEDY) is not greedy


async def test_paced_work_hears_of_failures_and_of_its_own_timeout_even_while_it_waits_its_turn():
    clock = ManualClock()
    budget, failing = Budgets(clock, Quota(1, 1, 1)).of(GREEDY), asyncio.get_running_loop().create_future()

    async def work():
        with pytest.raises(KeyError):
            await failing
        with pytest.raises(TimeoutError):
            async with asyncio.timeout(None) as limit:
                budget.spend(1, 100)
                limit.reschedule(0)
                await asyncio.sleep(0)
                await asyncio.Event().wait()
        return "result"

    task = asyncio.create_task(paced(budget, work()))
    asyncio.get_running_loop().call_soon(failing.set_exception, KeyError())
    await until(lambda: budget.in_debt)
    assert not task.done()
    clock.advance(100)
    assert await task == "result"


async def test_a_burst_of_costly_commands_lets_another_table_go_first_and_loses_none(served, at, monkeypatch):
    def costly(table, client, command):
        live.clock.time += 0.02
        return rename(table, client, command)

    rename = dispatch._ACTIONS[commands.Rename]
    monkeypatch.setitem(dispatch._ACTIONS, commands.Rename, costly)
    with served() as live:
        greedy, modest = at(GREEDY)(live.url), at(MODEST)(live.url)
        code, _ = await greedy.create(), await modest.create()
        for number in range(25):
            await greedy.send("rename", name=f"Ann {number}", ref=number)
        await greedy.expect("receipt")
        await modest.send("add_bot")
        assert len((await modest.expect("table"))["seats"]) == 2
        assert live.room(code).table.roster.seats[0].name in ("Ann 0", "Ann 1")
        await with_time_passing(live, greedy.until(lambda p: p.heard[-1] == {"t": "receipt", "ref": 24}))
    assert [message["ref"] for message in greedy.heard if message["t"] == "receipt"] == list(range(25))


async def test_bots_play_on_their_hosts_budget_and_on_a_guests_only_if_that_keeps_them_waiting(served, at):
    with served() as live:
        host, guest = at(GREEDY)(live.url), at(MODEST)(live.url)
        code = await host.create(bots=["easy"], settings={"turn_seconds": 10})
        await guest.join(code, "Ben")
        await host.send("arrange", ids=[3, 2, 1])
        await host.send("start")
        await guest.expect("update")
        assert live.call(live.room(code).keeper) == GREEDY
        live.call(budget_of(live, GREEDY).spend, 0, 10**12)
        await with_time_passing(live, guest.until(lambda p: p.board["position"] > 5), step=1)
        live.call(budget_of(live, MODEST).spend, 0, 10**12)
        play = live.room(code).table.play
        position = play.position
        for _ in range(5):
            live.advance(60)
        assert play.position == position


async def test_a_guest_who_brings_a_crowd_pays_for_it_and_is_cut_off_alone(served, at):
    with served(traffic_kb_per_second=25) as live:
        host, friend = at(MODEST)(live.url), at("192.0.2.3")(live.url)
        code = await host.create()
        crowd = [at(GREEDY)(live.url) for _ in range(80)]
        for number, watcher in enumerate(crowd):
            await with_time_passing(live, watcher.join(code, f"Watcher {number}", "watch"), step=0.5)
        await friend.join(code, "Ben")
        live.advance(1000)
        paid = budget_of(live, MODEST)
        paid.requests += 1
        last = asyncio.create_task(crowd[-1].expect("closed"))
        while not last.done():
            await host.send("add_bot", ref=1)
            await host.expect("receipt")
            await with_time_passing(live, host.send("remove", id=host.table["seats"][-1]["id"], ref=2), step=0.5)
            await host.expect("receipt")
            assert not paid.in_debt
        assert last.result() == {"t": "closed", "code": "too_fast", "retry": True}
        await friend.send("ping")
        assert await friend.expect("pong", "closed") == {"t": "pong"}


async def test_a_move_does_not_queue_behind_its_addresss_downloads_and_stopping_waits_for_neither(served, at):
    with served() as live:
        code, people = await start_table(at(GREEDY), live.url)
        mover, budget = on_turn(people), budget_of(live, GREEDY)
        live.call(budget.spend, 0, 21 * 10**6)
        files = [mover.session.get(f"{live.url}/static/app.js", headers=mover.headers) for _ in range(300)]
        downloads = asyncio.gather(*files, return_exceptions=True)
        await until(lambda: budget.requests == 302)
        play = live.room(code).table.play
        await mover.move(mover.legal[0])
        # The clock does not run on during the commit, or a slow disk would let the downloads through.
        await until(lambda: live.advance(0.05) or play.round.moves)
        await mover.expect("update")
        assert budget.requests > 200
        live.call(budget.spend, 0, 10**12)
    assert budget.requests == 0
    await downloads


async def test_a_hello_that_waits_too_long_for_its_turn_is_told_to_try_again(served, at, monkeypatch):
    def noted(seconds, timeout=asyncio.timeout):
        timeouts.append(timeout(seconds))
        return timeouts[-1]

    timeouts = []
    monkeypatch.setattr(sockets, "asyncio", SimpleNamespace(timeout=noted))
    with served() as live:
        player, budget = at(GREEDY)(live.url), budget_of(live, GREEDY)
        player.socket = await player.session.ws_connect(live.url + "/ws", headers=player.headers)
        live.call(budget.spend, 0, 21 * 10**6)
        await player.socket.send_str(" " * 500 + json.dumps({"t": "hello", "device": player.device, "code": ""}))
        live.call(timeouts[0].reschedule, 0)
        closed = await with_time_passing(live, player.expect("closed"))
        assert closed == {"t": "closed", "code": "too_fast", "retry": True}


async def test_an_address_keeps_only_so_many_very_long_rounds_in_memory(served, at, db, monkeypatch):
    monkeypatch.setattr(runtime, "MAX_LONG_ROUNDS", 2)
    device = "ab" * 16
    codes = await store_endless_rounds(db, 4, digest(device))
    with served() as live:
        players = [at(address)(live.url, device) for address in (GREEDY, GREEDY, MODEST, GREEDY)]
        for player, code in zip(players, codes, strict=True):
            await player.connect(code)
        assert (await players[-1].expect("closed"))["code"] == "too_many_connections"
        assert [room.table.setup.code for room in live.call(list, live.server.runtime.rooms.values())] == codes[:3]


async def test_long_headers_through_a_proxy_are_paid_for_by_their_sender(served, new_player):
    with served(traffic_kb_per_second=5) as live:
        player = new_player(live.url, **{"X-Forwarded-For": GREEDY}, **{f"X-{n}": "a" * 6400 for n in range(3)})
        many = asyncio.gather(*(player.request("GET", "/api/welcome") for _ in range(20)))
        await in_debt(live, GREEDY)
        await with_time_passing(live, many, step=100)


@pytest.mark.parametrize("path", ["/static/app.js", "/", "/no/such/page", "/api/welcome", "/healthz"])
async def test_every_route_counts_as_traffic_and_waits_for_its_address_alone(served, new_player, path):
    async def fetch(address):
        async with session.get(live.url + path, headers={"X-Forwarded-For": address}) as answer:
            return await answer.read()

    with served(traffic_kb_per_second=1) as live:
        async with new_player(live.url).session as session:
            many = asyncio.gather(*(fetch(GREEDY) for _ in range(400)))
            await in_debt(live, GREEDY)
            whole = await fetch(MODEST)
            assert await with_time_passing(live, many, step=1000) == [whole] * 400


async def test_an_address_cannot_have_more_requests_waiting_than_its_limit(served, at, monkeypatch):
    monkeypatch.setattr(gate.Gate, "most_requests", lambda *_: 3)
    with served() as live:
        greedy, budget = at(GREEDY)(live.url), budget_of(live, GREEDY)
        live.call(budget.spend, 0, 10**8)
        waiting = asyncio.gather(*(greedy.request("GET", "/api/home") for _ in range(3)))
        await until(lambda: budget.requests == 3)
        for path in ("/api/home", "/"):
            assert await with_time_passing(live, greedy.request("GET", path), step=0.001) == (429, {"code": "too_fast"})
        assert [status for status, _ in await with_time_passing(live, waiting, step=5)] == [200] * 3


async def test_the_disk_that_an_address_fills_stays_within_its_allowance_and_others_play_on(served, at, db, caplog):
    def stored_bytes():
        with closing(sqlite3.connect(db)) as database:
            return database.execute("SELECT * FROM pragma_page_count, pragma_page_size").fetchone()

    async def play_on(player):
        with pytest.raises(ConnectionResetError):
            while True:
                await player.play(finished)
                if player is people[0]:
                    await player.send("start")
                await player.expect("update")
        assert player.heard[-1] == {"t": "closed", "code": "too_much_stored", "retry": True}

    with served(disk_mb_per_day=0.06, messages_per_second=1e6) as live:
        pages, page_size = stored_bytes()
        code, people = await start_table(at(GREEDY), live.url, rules={"target": 0})
        await asyncio.gather(*map(play_on, people))
        assert (await people[0].get("/api/home"))["matches"] > 10
        assert (stored_bytes()[0] - pages) * page_size < 2 * 60_000
        assert await people[0].request("POST", "/api/tables", json={}) == (429, {"code": "too_much_stored"})
        assert (await people[0].connect(code))["code"] == "too_much_stored"
        assert (await at(MODEST)(live.url).join(code, "Cleo", "watch"))["t"] == "view"
        assert caplog.text.count("--max-disk-rate") == 1
        live.advance(3600 * 4)
        assert (await people[0].connect(code))["t"] == "view"


async def test_a_class_behind_one_address_never_waits_on_its_budget(served, at):
    async def pupil():
        player = at(GREEDY)(live.url)
        for path in ("/", "/static/app.js", "/static/app.css", "/static/en.js"):
            async with player.session.get(live.url + path, headers=player.headers) as answer:
                assert answer.status == 200
                await answer.read()
        await player.get("/api/home")
        return player

    async def table(people):
        code = await people[0].create(rules={"target": 0})
        for number, friend in enumerate(people[1:]):
            await friend.join(code, f"Friend {number}")
        await people[0].send("start")
        await asyncio.gather(*(player.play(finished) for player in people))
        for player in people:
            for part in ("", "/rounds/1", "/record"):
                assert (await player.request("GET", f"/api/replays/{player.table['match']['replay']}{part}"))[0] == 200

    # The clock stands still, so an allowance that ran out would never come back.
    with served() as live:
        pupils = await asyncio.gather(*(pupil() for _ in range(40)))
        await asyncio.gather(*(table(pupils[start : start + 4]) for start in range(0, 40, 4)))
        assert not budget_of(live, GREEDY).in_debt
    assert not [message for player in pupils for message in player.heard if message["t"] in ("refused", "closed")]


def test_the_budget_grows_with_the_limits_that_say_how_much_an_address_does():
    usual = Limits().quota
    assert (usual.cores, usual.traffic_bytes_per_second, usual.disk_bytes_per_second * 86_400) == (0.25, 5e5, 5e7)
    assert Limits(connections_per_address=1, messages_per_second=1).quota == usual
    assert Limits(connections_per_address=2000).quota[:2] == Limits(messages_per_second=200).quota[:2] == (1, 2e6)
    assert Limits(connections_per_address=2000, cores=0.1).quota.cores == 0.1


@pytest.fixture
async def long_match(db, monkeypatch):
    """Its replay id. It takes several reads and several chunks."""
    monkeypatch.setattr(replays, "ROUNDS_AT_ONCE", 16)
    monkeypatch.setattr(answers, "CHUNK_BYTES", 4096)
    return await store_matches(db, 1, Rules(target=3000))


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
async def test_a_long_replay_comes_whole_in_parts(long_match, live, new_player, encoding):
    reader, path = new_player(live.url, **{"Accept-Encoding": encoding}), f"/api/replays/{long_match}"
    async with reader.session.head(f"{live.url}{path}/record", headers=reader.headers) as answer:
        assert answer.status == 200
    records = await asyncio.gather(*(reader.get(f"{path}/record") for _ in range(3 * DOWNLOADS_AT_ONCE)))
    record = Record.parse(json.dumps(records[0]).encode())
    *_, (match, _) = replay(record)
    assert match.over
    assert records == records[:1] * len(records)
    summary = await reader.get(path)
    assert [played["totals"] for played in summary["rounds"]] == [played.totals for played in record.rounds]
    frames = (await reader.get(f"{path}/rounds/17"))["frames"]
    assert len(frames) == len(record.rounds[16].moves) + 1


async def test_damage_deep_in_a_long_replay_does_not_pass_for_its_end(long_match, db, live, new_player):
    with closing(sqlite3.connect(db, isolation_level=None)) as database:
        database.execute("UPDATE rounds SET data = x'7b' WHERE number = (SELECT max(number) - 1 FROM rounds)")
    with pytest.raises(aiohttp.ClientPayloadError):
        await new_player(live.url, **{"Accept-Encoding": "identity"}).get(f"/api/replays/{long_match}/record")


async def test_an_address_has_few_downloads_at_once_and_the_rest_are_told(long_match, served, at, monkeypatch):
    monkeypatch.setattr(answers, "DOWNLOAD_WAIT_SECONDS", 0.01)
    with served() as live:
        budget, path = budget_of(live, GREEDY), f"/api/replays/{long_match}/record"
        budget.requests += 1
        for _ in range(DOWNLOADS_AT_ONCE):
            live.run(budget.downloads.acquire())
        assert await at(GREEDY)(live.url).request("GET", path) == (429, {"code": "too_fast"})
        assert (await at(MODEST)(live.url).request("GET", path))[0] == 200
