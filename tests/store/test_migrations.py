"""Upgrades of the format-1 databases, also when the server is killed in the middle of one."""

import asyncio
import itertools
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import psycopg
import pytest

from lastcard.store import postgres_setup, sqlite_file
from lastcard.store.base import StoreError
from lastcard.store.opening import open_store
from tests.fixtures.test_formats import FOLDERS, check_games, load_postgres
from tests.support.clock import ManualClock
from tests.support.live import LiveServer
from tests.support.sql import run_sql

VERSION = "SELECT max(version) FROM lastcard.versions"

# Adds a migration that rewrites rows, and dies as the upgrade's statement number argv[2] begins.
KILLED_IN_SQLITE = """
import itertools, os, pathlib, sys
from lastcard.store import sqlite_file

sqlite_file.MIGRATIONS.append("ALTER TABLE tables ADD note; UPDATE tables SET snapshot = x''; DELETE FROM rounds;")
migrate, statements = sqlite_file.migrate, itertools.count()

def migrate_and_die(database, path):
    # So that changed pages reach the disk before the commit.
    database.execute("PRAGMA cache_size = 1")
    database.set_trace_callback(lambda _: next(statements) == int(sys.argv[2]) and os.kill(os.getpid(), 9))
    migrate(database, path)
    os._exit(0)

sqlite_file.migrate = migrate_and_die
sqlite_file.open_for_serving(pathlib.Path(sys.argv[1]))
"""
# The same, but this one's last migration waits to be killed.
STUCK_IN_POSTGRES = """
import asyncio, sys
from lastcard.store import opening, postgres_setup

postgres_setup.MIGRATIONS.append("DELETE FROM rounds; SET lock_timeout = 0; SELECT pg_advisory_xact_lock(1)")
asyncio.run(opening.open_store(sys.argv[1], "http://node"))
"""


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0], list(database.iterdump())


async def test_sqlite_killed_at_any_statement_of_an_upgrade_is_as_it_was(tmp_path, db, new_player):
    shutil.copy(FOLDERS[0] / "lastcard.sqlite", db)
    before = dump(db)
    for statement in itertools.count():
        survivor = shutil.copy(db, tmp_path / "survivor.db")
        run = subprocess.run([sys.executable, "-c", KILLED_IN_SQLITE, db, str(statement)])
        if run.returncode != -signal.SIGKILL:
            break
        assert dump(db) == before
    assert (run.returncode, dump(db)[0]) == (0, len(sqlite_file.MIGRATIONS) + 1)
    assert statement > 5
    with LiveServer(tmp_path, ManualClock(), str(survivor)) as live:
        await check_games(FOLDERS[0], live.url, new_player)
    assert dump(survivor)[0] == len(sqlite_file.MIGRATIONS)


async def test_postgres_killed_in_an_upgrade_is_as_it_was(tmp_path, postgres_url, new_player):
    load_postgres(FOLDERS[0], postgres_url)
    database = psycopg.connect(postgres_url, autocommit=True)
    database.execute("SELECT pg_advisory_lock(1)")
    with subprocess.Popen([sys.executable, "-c", STUCK_IN_POSTGRES, postgres_url]) as node:
        while node.poll() is None and not database.execute("SELECT FROM pg_locks WHERE NOT granted").rowcount:
            await asyncio.sleep(0.01)
        node.kill()
    assert node.returncode == -signal.SIGKILL
    database.execute("SELECT pg_advisory_unlock(1)")
    # Waits for the dead node's transaction to end.
    database.execute("SELECT FROM lastcard.nodes")
    assert run_sql(postgres_url, VERSION) == [(1,)]
    with LiveServer(tmp_path, ManualClock(), postgres_url) as live:
        await check_games(FOLDERS[0], live.url, new_player)
    assert run_sql(postgres_url, VERSION) == [(len(postgres_setup.MIGRATIONS),)]
    database.close()


async def test_an_upgrade_gives_way_to_a_backup_and_so_holds_up_no_running_node(postgres_url):
    load_postgres(FOLDERS[0], postgres_url)
    backup = psycopg.connect(postgres_url, autocommit=True)
    with backup.transaction():
        backup.execute("SELECT FROM lastcard.nodes")
        with pytest.raises(StoreError, match="such as a backup"):
            await open_store(postgres_url, "http://node")
    backup.close()
    await (await open_store(postgres_url, "http://node")).close()
