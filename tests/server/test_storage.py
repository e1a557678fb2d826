"""What leaves memory, what expires, and backups."""

import asyncio
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.harness.players import until
from lastcard.runtime.runtime import DAY_SECONDS, LOBBY_DAYS
from scripts.server_process import ServerProcess
from tests.support.client import finished, start_table
from tests.support.clock import ManualClock
from tests.support.live import LiveServer


def backup(*arguments):
    return subprocess.run([sys.executable, "-m", "lastcard", "backup", *arguments], capture_output=True, text=True)


async def test_an_idle_table_leaves_memory_and_comes_back(live, new_player):
    code, people = await start_table(new_player, live.url)
    hand = people[0].hand
    for player in people:
        await player.socket.close()
    await until(lambda: not live.server.runtime.rooms)
    assert (await people[0].connect(code))["hand"] == hand


async def test_lobbies_expire_and_played_tables_only_past_a_retention_period(tmp_path, new_player):
    async def after(days, retention):
        await until(lambda: len(runtime.rooms) == 1)
        live.advance(days * DAY_SECONDS)
        live.run(runtime.expire(retention))
        return [live.run(runtime.store.find(code)) is not None for code in (lobby, played, occupied)]

    with LiveServer(tmp_path, ManualClock()) as live:
        runtime, host = live.server.runtime, new_player(live.url)
        lobby = (await host.request("POST", "/api/tables", json={}))[1]["code"]
        occupied = await host.create()
        played, people = await start_table(new_player, live.url, rules={"target": 0})
        await asyncio.gather(*(player.play(finished) for player in people))
        for player in people:
            await player.socket.close()
        assert await after(LOBBY_DAYS - 1, None) == [True, True, True]
        assert await after(1000, None) == [False, True, True]
        assert await after(0, 2000) == [False, True, True]
        assert await after(0, 30) == [False, False, True]
        assert (await people[0].get("/api/home"))["matches"] == 0
        assert await people[0].get("/api/replays/" + people[0].table["match"]["replay"]) == {"code": "unknown_replay"}


async def test_a_table_that_is_played_again_is_not_old(tmp_path, new_player):
    with LiveServer(tmp_path, ManualClock()) as live:
        runtime = live.server.runtime
        code, [ann] = await start_table(new_player, live.url, 1, bots=["easy"])
        for days_away in (8, 6):
            await ann.socket.close()
            await until(lambda: not runtime.rooms)
            live.advance(days_away * DAY_SECONDS)
            live.run(runtime.expire(7 if days_away == 6 else None))
            assert (await ann.connect(code))["t"] == "view"


async def test_a_backup_of_a_live_database_holds_its_games(live, tmp_path, new_player):
    code, people = await start_table(new_player, live.url)
    await asyncio.gather(*(p.play(lambda p: p.board["position"] >= 6) for p in people))
    copy, ann = tmp_path / "copy of it.db", people[0]
    assert backup(copy, "--db", live.db).returncode == 0
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    with ServerProcess(copy) as restored:
        view = await new_player(restored.url, ann.device).connect(code)
    assert (view["hand"], view["board"]) == (ann.hand, ann.board)


@pytest.mark.parametrize(
    ("target", "source", "message"),
    [
        ("live.db", "live.db", "already exists"),
        ("copy.db", "missing.db", "There is no database"),
        ("copy.db", "notes.txt", "Cannot read"),
        ("no/folder/copy.db", "live.db", "Cannot copy"),
    ],
)
def test_a_backup_that_cannot_be_made_says_why(tmp_path, target, source, message):
    shutil.copy(Path(__file__).parent.parent / "fixtures/format-1/lastcard.sqlite", tmp_path / "live.db")
    (tmp_path / "notes.txt").write_text("my notes\n" * 100)
    run = backup(tmp_path / target, "--db", tmp_path / source)
    assert run.returncode == 1
    assert message in run.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["live.db", "notes.txt"]
