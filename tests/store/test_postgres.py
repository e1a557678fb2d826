"""What only a shared database has: owners, fences, and nodes that start at once."""

import asyncio
import shutil
import subprocess
import sys
from random import Random

import pytest

from lastcard.store.base import Change, Claimed, Node, StoreError
from lastcard.store.opening import open_store
from lastcard.table.changes import ResultRow, RoundRow
from lastcard.table.refusals import Refusal
from scripts.server_process import ServerProcess
from tests.fixtures.test_formats import FOLDERS, check_games
from tests.store.test_store import content, new_table, snapshot
from tests.support.clock import ManualClock
from tests.support.live import LiveServer
from tests.support.sql import database_of, run_sql


@pytest.fixture
async def nodes(postgres_url, either_url):
    """They all start at once, on an empty database with awkward defaults. No lease runs out unless a test ends it."""
    run_sql(
        postgres_url, f"ALTER DATABASE {database_of(postgres_url)} SET default_transaction_isolation = serializable"
    )
    stores = await asyncio.gather(*(open_store(either_url, f"http://node{number}") for number in range(4)))
    await stores[0].fetch("UPDATE nodes SET lease_until = 'infinity'")
    yield stores
    for store in stores:
        await store.close()


async def end_lease(node, other):
    await other.fetch("UPDATE nodes SET lease_until = '-infinity' WHERE token = $1", node.token)
    assert node.token not in await other.renew()
    await other.fetch("UPDATE nodes SET lease_until = 'infinity'")


async def test_a_table_has_one_owner_however_many_ask_at_once(nodes):
    for code in "ABCDEFGH":
        await nodes[0].create(snapshot(code=code, devices=[]), 1)
        table_id = await nodes[0].find(code)
        answers = await asyncio.gather(*(node.claim(table_id) for node in nodes))
        [winner] = [number for number, answer in enumerate(answers) if isinstance(answer, Claimed)]
        assert answers.count(Node(f"http://node{winner}", nodes[winner].token)) == 3


async def test_a_former_owner_can_write_nothing_and_is_told_so_even_with_nothing_to_write(nodes):
    old, new = nodes[:2]
    table, kept = await new_table(old, "A"), await new_table(old, "B")
    await end_lease(old, new)
    assert await content(new, table) == (b"first", b"")
    everything = snapshot(b"stale", True, "C", ["eve"], [RoundRow("r", 1, b"")], [ResultRow("eve", "r", 1, 1, b"")])
    for log, taken in (("0 R1\n", None), ("", everything), ("", None)):
        assert await old.commit([Change(*table, log, taken), Change(*kept, "0 R2\n", None)], 2) == {table[0]}
    await old.delete([table[0]])
    assert await content(new, table) == (b"first", b"")
    assert (await new.find("C"), await new.rounds("r"), await new.results("eve")) == (None, [], [])
    assert (len(await new.unfinished("ann")), await new.unfinished("eve")) == (2, [])
    assert await old.untouched(False, 9, 9) == [kept[0]]
    token = old.token
    await old.renew()
    assert old.token != token


async def test_a_takeover_that_races_a_commit_either_sees_it_or_stops_it(nodes):
    rng, (old, new) = Random(1), nodes[:2]
    table_id, epoch = await new_table(old)
    for number in range(100):
        await end_lease(old, new)
        data = b"%d" % number
        race = [old.commit([Change(table_id, epoch, "", snapshot(data))], 2), new.claim(table_id)]
        order = rng.choice([1, -1])
        lost, claimed = (await asyncio.gather(*race[::order]))[::order]
        assert (claimed.snapshot == data) == (not lost)
        await old.renew()
        old, new, epoch = new, old, claimed.epoch


async def test_a_table_of_a_newer_format_goes_to_a_node_that_can_read_it(nodes):
    old, new = nodes[:2]
    await new.create(snapshot(b'{"format":99,"more":1}', code="A", devices=[]), 1)
    table_id = await new.find("A")
    with pytest.raises(Refusal, match="newer_version"):
        await old.claim(table_id)
    assert [node for (node,) in await old.fetch("SELECT node FROM logs")] == [None]
    await new.fetch("UPDATE nodes SET format = 99 WHERE token = $1", new.token)
    assert await old.claim(table_id) == Node("http://node1", new.token)
    assert isinstance(await new.claim(table_id), Claimed)


async def test_a_newer_schema_is_refused(nodes, postgres_url):
    await nodes[0].fetch("INSERT INTO versions VALUES (99)")
    with pytest.raises(StoreError, match="from a newer Last Card"):
        await open_store(postgres_url, "http://node")


def copy(db, url):
    command = [sys.executable, "-m", "lastcard", "copy-to-postgres", url, "--db", db]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
async def test_a_sqlite_database_is_copied_whole_and_only_once(folder, tmp_path, db, pooled_url, new_player):
    shutil.copy(folder / "lastcard.sqlite", db)
    assert "Copied 4 tables" in copy(db, pooled_url).stdout
    assert db.read_bytes() == (folder / "lastcard.sqlite").read_bytes()
    assert "already holds games" in copy(db, pooled_url).stderr
    with LiveServer(tmp_path, ManualClock(), pooled_url) as live:
        await check_games(folder, live.url, new_player)
        assert await new_player(live.url).create()


def test_a_database_in_use_is_not_copied(db, postgres_url):
    with ServerProcess(db):
        assert "Stop it first." in copy(db, postgres_url).stderr
