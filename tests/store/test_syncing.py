"""A commit reaches the disk before it is acknowledged. kill -9 cannot show that, because the page cache survives it."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

import pytest

from lastcard.store.base import Change
from lastcard.store.opening import open_store
from scripts.server_process import ServerProcess
from tests.store.test_store import new_table
from tests.support.client import start_table
from tests.support.sql import database_of, run_sql

UNSYNCED_SERVER = """
from lastcard.cli import main
from lastcard.store.sqlite import SqliteStore

def open_unsynced(store, path, open_synced=SqliteStore.__init__):
    open_synced(store, path)
    store._writer.execute("PRAGMA synchronous = NORMAL")

SqliteStore.__init__ = open_unsynced
main()
"""


@pytest.mark.parametrize(
    ("program", "survives"),
    [(["-m", "lastcard"], True), (["-c", UNSYNCED_SERVER], False)],
    ids=["as built", "unsynced"],
)
async def test_sqlite_loses_nothing_in_a_power_cut(tmp_path, db, new_player, program, survives):
    shim, after_the_cut = tmp_path / "power_cut.so", tmp_path / "after.db"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", shim, Path(__file__).with_name("power_cut.c")], check=True)
    with ServerProcess(db, command=[sys.executable, *program], env={**os.environ, "LD_PRELOAD": str(shim)}) as server:
        code, people = await start_table(new_player, server.url)
        await asyncio.gather(*(p.play(lambda p: p.board["position"] >= 6) for p in people))
        server.kill()
    for ending in ("", "-wal"):
        Path(f"{db}{ending}.synced").rename(f"{after_the_cut}{ending}")
    with ServerProcess(after_the_cut) as server:
        views = [await new_player(server.url, player.device).connect(code) for player in people]
    kept = [(view.get("hand"), view.get("board")) for view in views] == [(p.hand, p.board) for p in people]
    assert kept == survives


async def test_postgres_flushes_each_commit_even_if_the_database_says_not_to(postgres_url, either_url):
    run_sql(postgres_url, f"ALTER DATABASE {database_of(postgres_url)} SET synchronous_commit = off")
    store = await open_store(either_url, "http://node")
    table = await new_table(store)
    for _ in range(20):
        [(log_end,)] = await store.fetch("SELECT pg_current_wal_insert_lsn()")
        await store.commit([Change(*table, "0 R1\n", None)], 2)
        assert await store.fetch("SELECT pg_current_wal_flush_lsn() > $1", log_end) == [(True,)]
    await store.close()
