"""A server that is stopped, or whose laptop sleeps."""

import asyncio
import signal
import time

from lastcard.runtime.clock import Clock
from scripts.server_process import ServerProcess
from tests.support.client import finished, start_table
from tests.support.clock import ManualClock
from tests.support.live import LiveServer


async def test_a_stopped_server_wakes_to_fresh_clocks_and_plays_nobodys_card(db, new_player):
    with ServerProcess(db) as server:
        _, (ann, _) = await start_table(new_player, server.url, settings={"turn_seconds": 10})
        server.process.send_signal(signal.SIGSTOP)
        # The stop is the fault under test, and has to outlast the turn.
        await asyncio.sleep(10.5)
        server.process.send_signal(signal.SIGCONT)
        news = await ann.expect("table", "update")
        assert (news["t"], news["clock_ms"]) == ("table", 10_000)
        # A quiet spell is no sleep, so this time the clock runs out.
        assert (await ann.expect("update")).get("stand_in")
        assert [message["clock_ms"] for message in ann.heard if message["t"] == "table"].count(10_000) == 2


async def test_players_are_told_of_their_fresh_clock_without_waiting_for_the_old_one(tmp_path, new_player):
    with LiveServer(tmp_path, ManualClock()) as live:
        _, (ann, _) = await start_table(new_player, live.url)
        live.call(live.clock.sleep, 5)
        assert (await ann.expect("table"))["clock_ms"] == 30_000


def test_a_sleep_is_noticed_where_monotonic_time_stands_still(monkeypatch):
    clock, real_time = Clock(), time.time
    before = clock.now()
    monkeypatch.setattr(time, "time", lambda: real_time() + 3600)
    assert clock.now() - before < 3600
    assert clock.count_sleeps() == 1


async def test_stored_dates_are_true_after_a_sleep(tmp_path, new_player, monkeypatch):
    with LiveServer(tmp_path) as live:
        _, [ann] = await start_table(new_player, live.url, 1, bots=["easy"], rules={"target": 0})
        real_time = time.time
        monkeypatch.setattr(time, "time", lambda: real_time() + 86_400)
        woke_at = int(time.time())
        await ann.play(finished)
        [past] = (await ann.get("/api/home"))["past"]
        assert woke_at <= past["ended_at"] <= time.time()
