"""Real faults: kill -9, a full disk, SIGTERM, an exception, a damaged row."""

import asyncio
import json
import resource
import sqlite3
import subprocess
from contextlib import closing

import pytest

from benchmarks.crashes import crash_repeatedly
from lastcard.table import commands
from lastcard.table.actions import dispatch, hosting
from scripts.server_process import ServerProcess
from tests.support.client import finished, start_table
from tests.support.live import LiveServer


async def until_health(player, status):
    async with asyncio.timeout(30):
        while True:
            async with player.session.get(player.url + "/healthz") as answer:
                if answer.status == status:
                    return
            await asyncio.sleep(0.05)


def on_turn(people):
    return next(player for player in people if player.legal)


async def test_kill_9_under_load_loses_no_acknowledged_move(db):
    figures = await crash_repeatedly(db, rounds=4, table_count=10)
    assert figures["acknowledged"] >= 800
    assert figures["lost"] == 0


async def test_a_full_disk_pauses_play_and_loses_nothing(db, new_player):
    with ServerProcess(db, stderr=subprocess.PIPE) as server:
        code, people = await start_table(new_player, server.url)
        before, mover = [(p.hand, p.board) for p in people], on_turn(people)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        await mover.move(mover.legal[0])
        for player in people:
            assert await player.expect("update", "closed") == {"t": "closed", "code": "not_saved", "retry": True}
        await until_health(mover, 503)
        assert (await mover.connect(code))["code"] == "not_saved"
        assert await mover.request("POST", "/api/tables", json={}) == (503, {"code": "not_saved"})

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        await until_health(mover, 200)
        for player in people:
            await player.connect(code)
        assert [(p.hand, p.board) for p in people] == before
        await asyncio.gather(*(p.play(lambda p: p.board["position"] >= 5) for p in people))
        server.process.terminate()
        log = server.process.communicate()[1]
    assert [json.loads(line)["level"] for line in log.splitlines()] == ["error", "warning"]
    assert not any(secret in log for secret in (code, *(player.device for player in people)))


async def test_sigterm_tells_players_and_exits_cleanly(db, new_player):
    with ServerProcess(db) as server:
        _, people = await start_table(new_player, server.url)
        silent = await people[0].session.ws_connect(server.url + "/ws")
        assert server.stop() == 0
        assert await people[0].expect("closed") == {"t": "closed", "code": "restarting", "retry": True}
        await silent.close()
    # SQLite removes this once all that it held is in the main file.
    assert not db.with_name("lastcard.db-wal").exists()


async def test_an_exception_at_one_table_touches_no_other_and_no_data(live, new_player, monkeypatch):
    def explode(table, _client, _command):
        table.play.match.round.hands[0].clear()
        raise KeyError

    monkeypatch.setitem(dispatch._ACTIONS, commands.AskHint, explode)
    code, (ann, _) = await start_table(new_player, live.url)
    _, others = await start_table(new_player, live.url)
    hand = ann.hand
    await ann.send("hint")
    assert (await ann.expect("closed"))["code"] == "server_error"
    await asyncio.gather(*(p.play(lambda p: p.board["position"] >= 5) for p in others))
    assert (await ann.connect(code))["hand"] == hand


@pytest.mark.parametrize("when", ["prepared", "written"])
async def test_a_fault_in_one_tables_commit_closes_that_table_alone(tmp_path, address, new_player, monkeypatch, when):
    def fail():
        raise KeyError

    def remove_and_talk():
        """In one turn of the loop, and so in one commit."""
        for room in rooms:
            [host, guest] = room.table.presence.clients
            room.command(host, commands.Remove(guest.member.id) if room is rooms[2] else commands.Say("hello"))

    with LiveServer(tmp_path, database=address) as live:
        tables = [await start_table(new_player, live.url) for _ in range(5)]
        rooms = [live.room(code) for code, _ in tables]
        if when == "prepared":
            monkeypatch.setattr(rooms[2]._runner.unsaved, "take", fail)
        else:
            monkeypatch.setattr(hosting, "new_code", lambda _: tables[0][0])
        live.call(remove_and_talk)
        heard = [await people[1].expect("chat", "closed") for _, people in tables]
        assert [message.get("text") or message["code"] for message in heard] == [
            *["hello"] * 2,
            "server_error",
            *["hello"] * 2,
        ]
        assert live.server.runtime.committer.healthy
        for code, people in tables:
            assert len((await people[1].connect(code))["chat"]) == (code != tables[2][0])


async def test_a_table_that_closes_during_a_rejected_commit_is_not_written_again(live, new_player, monkeypatch):
    async def reject_and_close(changes, date):
        monkeypatch.undo()
        assert len(changes) == 2
        rooms[0].close("restarting")
        raise sqlite3.IntegrityError

    tables = [await start_table(new_player, live.url) for _ in range(2)]
    rooms = [live.room(code) for code, _ in tables]
    monkeypatch.setattr(live.server.runtime.store, "commit", reject_and_close)
    live.call(lambda: [room.command(room.table.presence.clients[0], commands.Say("hello")) for room in rooms])
    await tables[1][1][0].expect("chat")
    code, (ann, _) = tables[0]
    assert (await ann.connect(code))["chat"] == []


async def test_what_a_later_release_stored_waits_for_one_and_is_not_called_damaged(tmp_path, db, new_player):
    with LiveServer(tmp_path) as live:
        code, [ann] = await start_table(new_player, live.url, 1, bots=["easy"], rules={"target": 0})
        await ann.play(finished)
    with closing(sqlite3.connect(db, isolation_level=None)) as database:
        for table, column in (("tables", "snapshot"), ("rounds", "data"), ("results", "data")):
            database.execute(f"UPDATE {table} SET {column} = ?", (b'{"format":99}',))
    with LiveServer(tmp_path) as live:
        ann.url = live.url
        assert await ann.connect(code) == {"t": "closed", "code": "newer_version", "retry": True}
        replay = await ann.request("GET", f"/api/replays/{ann.table['match']['replay']}")
        assert replay == (503, {"code": "newer_version"})
        assert (await ann.get("/api/home"))["matches"] == 1


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET snapshot = x'7b22' WHERE id = 1",
        "UPDATE tables SET snapshot = 'text' WHERE id = 1",
        """UPDATE tables SET snapshot = CAST('{"format":1,"round":7}' AS BLOB) WHERE id = 1""",
        """UPDATE tables SET snapshot = CAST('{"format":0}' AS BLOB) WHERE id = 1""",
        "REPLACE INTO logs VALUES (1, '0 R1' || char(10) || '0 R1' || char(10) || '0 R1' || char(10))",
        "REPLACE INTO logs VALUES (1, CAST(x'fffe' AS TEXT))",
    ],
)
async def test_an_unreadable_table_is_refused_and_left_as_it_is(tmp_path, db, new_player, damage):
    with LiveServer(tmp_path) as live:
        (bad, [ann]), (good, [ben]) = [await start_table(new_player, live.url, 1, bots=["easy"]) for _ in range(2)]
    with closing(sqlite3.connect(db, isolation_level=None)) as database:
        database.execute(damage)
        rows = "SELECT hex(snapshot), hex(moves) FROM tables LEFT JOIN logs ON table_id = id WHERE id = 1"
        before = database.execute(rows).fetchall()
        with LiveServer(tmp_path) as live:
            ann.url = ben.url = live.url
            assert await ann.connect(bad) == {"t": "closed", "code": "table_damaged", "retry": False}
            assert (await ann.request("GET", "/api/home"))[0] == 200
            await ben.connect(good)
            await ben.play(lambda p: p.board["position"] >= 9)
        assert database.execute(rows).fetchall() == before
