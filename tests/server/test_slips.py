"""What people do to a SQLite file: delete it, and move or copy a backup over it, with the server running or not."""

import asyncio
import json
import os
import shlex
import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from lastcard.store import sqlite_file
from lastcard.store.base import Change, StoreError
from lastcard.store.sqlite import SqliteStore
from lastcard.store.sqlite_backup import back_up, restore
from lastcard.store.sqlite_stamps import has_foreign_log
from scripts.server_process import ServerProcess
from tests.fixtures.test_formats import FOLDERS, check_games
from tests.server.test_faults import on_turn, until_health
from tests.store.test_store import content, new_table, snapshot
from tests.support.client import start_table
from tests.support.clock import ManualClock
from tests.support.live import LiveServer


def lastcard(*arguments):
    return subprocess.run([sys.executable, "-m", "lastcard", *arguments], capture_output=True, text=True)


def codes_in(path):
    """Of a database that is sound."""
    with closing(sqlite3.connect(path)) as database:
        findings = [finding for (finding,) in database.execute("PRAGMA integrity_check")]
        assert [finding for finding in findings if not finding.startswith(("ok", "NULL value in codes."))] == []
        return sorted(code for (code,) in database.execute("SELECT code FROM codes"))


def crash_into(folder, db):
    """Copies the files as kill -9 would leave them. By another process, as closing one here would drop its locks."""
    folder.mkdir()
    subprocess.run(["cp", db, f"{db}-wal", folder], check=True)
    return folder / db.name


async def backup_of(db, kind):
    """It holds the table OLD. Returns it, and the server that has gone on to make NEW."""
    store, backup = SqliteStore(db), db.with_name("backup.db")
    await new_table(store, "OLD")
    if kind == "by the command":
        assert lastcard("backup", backup, "--db", db).returncode == 0
    elif kind == "by SQLite":
        with closing(sqlite3.connect(db)) as served, closing(sqlite3.connect(backup)) as copy:
            served.backup(copy)
            served.execute("PRAGMA wal_checkpoint")
        await store.inspect()
    else:
        await store.close()
        shutil.copy(db, backup)
        store = SqliteStore(db)
    await new_table(store, "NEW")
    return backup, store


BACKUPS = pytest.mark.parametrize("kind", ["by the command", "by SQLite", "a plain copy"])


async def test_a_deleted_file_stops_play_and_the_command_that_is_shown_brings_every_game_back(db, new_player):
    with ServerProcess(db, stderr=subprocess.PIPE) as server:
        code, people = await start_table(new_player, server.url)
        await asyncio.gather(*(p.play(lambda p: p.board["position"] >= 6) for p in people))
        mover, position = on_turn(people), people[0].board["position"]
        db.unlink()
        await mover.move(mover.legal[0])
        assert await mover.expect("update", "closed") == {"t": "closed", "code": "not_saved", "retry": True}
        await until_health(mover, 503)
        assert await mover.request("POST", "/api/tables", json={}) == (503, {"code": "not_saved"})
        server.process.kill()
        said = json.loads(server.process.communicate()[1].splitlines()[0])["message"]
    assert "was deleted, moved or replaced" in said
    refusal = lastcard("serve", "--port", "0", "--db", db).stderr
    assert refusal.partition("run: ")[2].strip() == said.partition("run: ")[2]
    assert subprocess.run(shlex.split(said.partition("run: ")[2])).returncode == 0
    with ServerProcess(db) as server:
        view = await new_player(server.url, mover.device).connect(code)
    assert (view["hand"], view["board"]["position"]) == (mover.hand, position)


async def test_health_fails_though_nobody_is_playing(live, new_player):
    # The server may be rescuing its games into the folder already.
    shutil.rmtree(live.db.parent, ignore_errors=True)
    await until_health(new_player(live.url), 503)


@pytest.mark.parametrize("ending", ["", "-wal", "-shm", "-lock"])
async def test_no_write_counts_once_any_of_the_files_is_gone_and_all_games_are_rescued(db, ending):
    store = SqliteStore(db)
    table = await new_table(store, "OLD")
    Path(f"{db}{ending}").unlink()
    for refused in (store.commit([Change(*table, "0 R1\n", None)], 2), store.probe(), store.find("OLD")):
        with pytest.raises(StoreError):
            await refused
    await store.close()
    assert [codes_in(path) for path in db.parent.glob("lastcard.rescued-*.db")] == [["OLD"]]
    if not ending:
        with pytest.raises(StoreError, match="its games were rescued"):
            back_up(db, db.with_name("backup.db"))


@BACKUPS
@pytest.mark.parametrize("command", ["mv", "cp"])
@pytest.mark.parametrize("then", ["a write", "a stop"])
async def test_a_backup_put_over_a_served_file_is_not_harmed_and_is_served_next(db, kind, command, then, caplog):
    backup, store = await backup_of(db, kind)
    whole = backup.read_bytes()
    subprocess.run([command, backup, db], check=True)
    if then == "a write":
        with pytest.raises(StoreError):
            await new_table(store, "LATER")
    await store.close()
    assert db.read_bytes() == whole
    assert "while the server was running" in caplog.text
    await SqliteStore(db).close()
    assert codes_in(db) == ["OLD"]
    rescued = [codes_in(path) for path in db.parent.glob("lastcard.rescued-*.db")]
    assert rescued == ([["NEW", "OLD"]] if command == "mv" else [])


@pytest.mark.parametrize("content", ["nothing", "an earlier copy"])
async def test_an_overwritten_log_stops_play_and_leaves_the_file_sound(tmp_path, db, content):
    _, store = await backup_of(db, "a plain copy")
    log = Path(f"{db}-wal")
    earlier = log.read_bytes()
    await new_table(store, "LATER")
    log.write_bytes(b"" if content == "nothing" else earlier)
    with pytest.raises(StoreError):
        await new_table(store, "LAST")
    await store.close()
    await SqliteStore(db).close()
    assert codes_in(db) == (["OLD"] if content == "nothing" else ["NEW", "OLD"])


@pytest.mark.parametrize(("start", "size"), [(20, 1), (-10, 100)], ids=["a byte", "the whole stamp"])
async def test_a_stamp_that_a_power_cut_has_torn_does_not_disown_the_log(tmp_path, db, start, size):
    _, store = await backup_of(db, "a plain copy")
    crashed = crash_into(tmp_path / "crashed", db)
    await store.close()
    torn = bytearray(crashed.read_bytes())
    start += torn.index(b"\0lastcard stamp")
    torn[start : start + size] = bytes([torn[start] ^ 1]) if size == 1 else bytes(size)
    crashed.write_bytes(torn)
    await SqliteStore(crashed).close()
    assert codes_in(crashed) == ["NEW", "OLD"]


@pytest.mark.parametrize("stranger", [FOLDERS[0] / "lastcard.sqlite", Path(__file__)], ids=["0.1.0's", "no database"])
async def test_a_file_with_no_stamp_is_not_given_the_log(tmp_path, db, stranger):
    _, store = await backup_of(db, "a plain copy")
    crashed = crash_into(tmp_path / "crashed", db)
    await store.close()
    shutil.copy(stranger, crashed)
    assert has_foreign_log(crashed)


async def test_a_file_that_goes_during_a_commit_is_not_acknowledged(db):
    store = SqliteStore(db)
    with pytest.raises(StoreError):
        await store._write(db.unlink)
    await store.close()


async def test_a_backup_put_in_through_sqlite_is_noticed(db):
    backup, store = await backup_of(db, "a plain copy")
    with closing(sqlite3.connect(backup)) as source, closing(sqlite3.connect(db)) as served:
        source.backup(served)
    with pytest.raises(StoreError):
        await store.inspect()
    await store.close()


@pytest.mark.parametrize("harmless", ["VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)", "DELETE FROM results"])
async def test_what_does_no_harm_raises_no_alarm(db, harmless):
    store = SqliteStore(db)
    table = await new_table(store)
    for number in range(3):
        with closing(sqlite3.connect(db, isolation_level=None)) as other:
            other.executescript(f"{harmless}; PRAGMA wal_checkpoint")
        os.utime(db)
        await store.inspect()
        await store.commit([Change(*table, f"{number}\n", None)], 2)
    assert await content(store, table) == (b"first", b"0\n1\n2\n")
    await store.close()


@BACKUPS
@pytest.mark.parametrize("opener", ["serve", "backup"])
async def test_a_backup_copied_in_after_a_crash_gives_its_own_games(tmp_path, db, kind, opener):
    backup, store = await backup_of(db, kind)
    crashed = crash_into(tmp_path / "crashed", db)
    await store.close()
    log = Path(f"{crashed}-wal").read_bytes()
    shutil.copy(backup, crashed)
    if opener == "serve":
        await SqliteStore(crashed).close()
    else:
        back_up(crashed, tmp_path / "second.db")
    assert codes_in(crashed) == ["OLD"]
    assert [path.read_bytes() for path in crashed.parent.glob("lastcard.set-aside-*")] == [log]


async def test_a_log_is_its_own_files_after_any_crash_and_no_earlier_files(tmp_path, db):
    rng, store, earlier = Random(1), SqliteStore(db), []
    table = await new_table(store)
    store._writer.executescript("PRAGMA wal_autocheckpoint = 40; PRAGMA synchronous = OFF")
    with closing(sqlite3.connect(db, isolation_level=None)) as slow_reader:
        for number in range(60):
            if rng.random() < 0.2:
                slow_reader.execute("COMMIT" if slow_reader.in_transaction else "BEGIN")
                slow_reader.execute("SELECT id FROM tables").fetchall()
            data = rng.randbytes(rng.choice([10, 50_000]))
            await store.commit([Change(*table, "", snapshot(data))], 2)
            crashed = crash_into(tmp_path / str(number), db)
            assert not has_foreign_log(crashed)
            own = crashed.read_bytes()
            for older in [*earlier[:1], *rng.sample(earlier, min(3, len(earlier))), own]:
                trial = crash_into(tmp_path / "trial", db)
                trial.write_bytes(older)
                if not has_foreign_log(trial):
                    with closing(sqlite3.connect(trial)) as database:
                        assert database.execute("SELECT snapshot FROM tables").fetchall() == [(data,)]
                    assert codes_in(trial) == ["AAAA-AAAA"]
                shutil.rmtree(trial.parent)
            earlier.append(own)
    await store.close()
    assert len(set(earlier)) > 5


@BACKUPS
async def test_restore_keeps_what_it_replaces_even_after_a_crash(tmp_path, db, kind):
    backup, store = await backup_of(db, kind)
    assert "Stop it first" in lastcard("restore", backup, "--db", db).stderr
    crashed, whole = crash_into(tmp_path / "it's 100% #1?", db), backup.read_bytes()
    await store.close()
    said = lastcard("restore", backup, "--db", crashed).stdout
    assert said.startswith("Restored 1 table to")
    assert (codes_in(crashed), stat.S_IMODE(crashed.stat().st_mode), backup.read_bytes()) == (["OLD"], 0o600, whole)
    assert subprocess.run(shlex.split(said.partition("run: ")[2])).returncode == 0
    assert codes_in(crashed) == ["NEW", "OLD"]
    assert sorted(map(codes_in, crashed.parent.glob("lastcard.replaced-*.db"))) == [["NEW", "OLD"], ["OLD"]]


def test_restore_replaces_a_damaged_file_and_needs_none(tmp_path, db):
    backup = FOLDERS[0] / "lastcard.sqlite"
    assert restore(backup, tmp_path / "new/folder/games.db") == (4, None)
    db.write_text("damaged" * 1000)
    assert restore(backup, db)[1].read_text() == "damaged" * 1000
    assert codes_in(db) == codes_in(tmp_path / "new/folder/games.db")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda whole: b"", "holds no games"),
        (lambda whole: b"my notes\n" * 100, "damaged, or no database"),
        (lambda whole: whole[: len(whole) // 2], "damaged"),
        (lambda whole: whole[:4096] + bytes(4096) + whole[8192:], "damaged"),
        (lambda whole: whole[:60] + (99).to_bytes(4) + whole[64:], "newer Last Card"),
        (lambda whole: whole[:68] + b"ELSE" + whole[72:], "another program's"),
    ],
)
def test_a_bad_backup_is_refused_and_nothing_changes(tmp_path, db, spoil, message):
    whole, backup = (FOLDERS[0] / "lastcard.sqlite").read_bytes(), tmp_path / "backup.db"
    db.write_bytes(whole)
    backup.write_bytes(spoil(whole))
    with pytest.raises(StoreError, match=f"{message}.*Nothing was changed"):
        restore(backup, db)
    assert (db.read_bytes(), sorted(tmp_path.iterdir())) == (whole, [backup, db])


def test_a_damaged_database_is_not_passed_off_as_a_backup(tmp_path, db):
    whole = (FOLDERS[0] / "lastcard.sqlite").read_bytes()
    db.write_bytes(whole[:8192] + bytes(8192) + whole[16384:])
    with pytest.raises(StoreError, match="damaged"):
        back_up(db, tmp_path / "backup.db")
    with pytest.raises(StoreError, match="itself uses"):
        back_up(db, Path(f"{db}-wal"))
    assert list(tmp_path.iterdir()) == [db]


def test_restore_names_a_wrong_argument(tmp_path, db):
    shutil.copy(FOLDERS[0] / "lastcard.sqlite", db)
    with closing(sqlite3.connect(tmp_path / "recipes.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    for arguments, message in [
        ((db, "--db", tmp_path / "recipes.db"), "another program's"),
        ((tmp_path / "missing.db", "--db", db), "There is no backup"),
        ((db, "--db", db), "the backup itself"),
        ((db, "--db", "postgresql://host/games"), "pg_restore"),
    ]:
        run = lastcard("restore", *arguments)
        assert (run.returncode, message in run.stderr) == (1, True)


async def test_an_upgrade_keeps_a_copy_from_before_once(tmp_path, db, new_player):
    shutil.copy(FOLDERS[0] / "lastcard.sqlite", db)
    for _ in range(2):
        await SqliteStore(db).close()
    [kept] = tmp_path.glob("lastcard.before-upgrade-*.db")
    with closing(sqlite3.connect(kept)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (1,)
    with LiveServer(tmp_path, ManualClock(), str(kept)) as live:
        await check_games(FOLDERS[0], live.url, new_player)


def test_without_room_for_that_copy_nothing_is_upgraded(db, monkeypatch):
    def disk_full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    shutil.copy(FOLDERS[0] / "lastcard.sqlite", db)
    monkeypatch.setattr(sqlite_file, "copy_to", disk_full)
    with pytest.raises(StoreError, match=r"disk is full.*unchanged"):
        SqliteStore(db)
    assert db.read_bytes() == (FOLDERS[0] / "lastcard.sqlite").read_bytes()


async def test_commits_ask_macos_to_reach_the_drive(db):
    store = SqliteStore(db)
    assert store._writer.execute("PRAGMA fullfsync").fetchone() == (1,)
    await store.close()
