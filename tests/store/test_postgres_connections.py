"""Connections that are shared through a pooler, hang, or are lost."""

import asyncio
import socket
import subprocess
import sys
from contextlib import ExitStack

import psycopg
import pytest

from lastcard.store import postgres as postgres_store
from lastcard.store import postgres_pool
from lastcard.store.base import Change
from lastcard.store.opening import open_store
from scripts.pgbouncer_process import SERVER_CONNECTIONS
from scripts.slow_link import SlowLink
from tests.store.test_store import new_table, snapshot
from tests.support.sql import database_of, run_sql

OURS = "FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'lastcard'"
SESSION = """
SELECT name, setting FROM pg_settings WHERE source = 'session' AND setting <> reset_val AND name <> 'application_name'
UNION SELECT name, statement FROM pg_prepared_statements
UNION SELECT locktype, mode FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()
"""
LEAVES_WHILE_CONNECTING = """
import asyncio, sys
from lastcard.store.opening import open_store

async def main():
    opening = asyncio.create_task(open_store(sys.argv[1], "http://node"))
    await asyncio.to_thread(sys.stdin.read)

asyncio.run(main())
"""


@pytest.fixture
async def store(postgres_url):
    store = await open_store(postgres_url, "http://node")
    yield store
    await store.close()


@pytest.fixture
def link(postgres_url):
    with SlowLink(postgres_url) as link:
        link.database = f"postgresql://lastcard@{link.url.removeprefix('http://')}/{database_of(postgres_url)}"
        yield link


async def test_nothing_is_left_in_a_poolers_sessions_and_nothing_left_there_matters(pooled_url):
    def in_every_session(sql):
        with ExitStack() as held:
            sessions = [held.enter_context(psycopg.connect(pooled_url)) for _ in range(SERVER_CONNECTIONS)]
            return [session.execute(sql).rowcount for session in sessions]

    store = await open_store(pooled_url, "http://node")
    for code in "ABCDEFGHIJ":
        table = await new_table(store, code, date=0.1 + 0.2)
        await store.commit([Change(*table, "0 R1\n", None)], 2)
    assert in_every_session(SESSION) == [0] * SERVER_CONNECTIONS
    in_every_session("CREATE TEMPORARY TABLE seats (); SET search_path = public; SET extra_float_digits = 0")
    assert await store.unfinished("ann") == [(b"first", 0.1 + 0.2)] * 10
    await store.close()


async def test_values_are_never_read_as_sql(store):
    awkward = ["'; SELECT 1; --", '\\\'"{a,b}"\\', "$1 %s %(1)s", "NULL", "", "é🂡"]
    for text in awkward:
        values = (text, text.encode() + b"\0", awkward, -1)
        assert await store.fetch("SELECT $1, $2, $3::text[], 0-$4 % 2", *values) == [(*values[:3], 1)]


async def test_an_error_quotes_no_value(store):
    table = await new_table(store, "SECRET")
    with pytest.raises(store.rejections) as raised:
        await store.commit([Change(*table, "", snapshot(code="SECRET"))], 2)
    assert "SECRET" not in f"{raised.value} {raised.value!r}"


async def test_a_rush_of_requests_holds_up_no_commit_and_opens_eight_connections_at_most(store, postgres_url):
    table = await new_table(store)
    with psycopg.connect(postgres_url) as blocker:
        blocker.execute("LOCK TABLE lastcard.rounds")
        rush = asyncio.gather(*(store.rounds("r") for _ in range(30)))
        while run_sql(postgres_url, f"SELECT count(*) {OURS} AND wait_event_type = 'Lock'") < [(6,)]:
            await asyncio.sleep(0.01)
        assert await store.renew() == {store.token}
        assert await store.commit([Change(*table, "0 R1\n", None)], 2) == set()
    assert await rush == [[]] * 30
    assert run_sql(postgres_url, f"SELECT count(*) {OURS}") == [(8,)]


async def test_connections_that_the_server_closed_while_idle_are_replaced_unnoticed(store, postgres_url):
    table = await new_table(store)
    run_sql(postgres_url, f"SELECT pg_terminate_backend(pid, 10000) {OURS}")
    assert await store.renew() == {store.token}
    assert await store.find("AAAA-AAAA") == table[0]
    assert await store.commit([Change(*table, "0 R1\n", None)], 2) == set()


async def test_connections_that_die_in_silence_are_all_replaced_when_the_lease_notices(link, monkeypatch):
    monkeypatch.setattr(postgres_pool, "TIMEOUT_SECONDS", 3600)
    store = await open_store(link.database, "http://node")
    table = await new_table(store)
    link.become("dead")
    link.become("up")
    failures = await asyncio.gather(store.renew(), store.find("AAAA-AAAA"), return_exceptions=True)
    assert all(isinstance(failure, TimeoutError) for failure in failures)
    await store.renew()
    assert await store.commit([Change(*table, "0 R1\n", None)], 2) == set()
    await store.close()


async def test_a_commit_ends_without_another_word_from_its_node(link, postgres_url):
    store = await open_store(link.database, "http://node")
    table = await new_table(store)
    with psycopg.connect(postgres_url) as blocker:
        blocker.execute("LOCK TABLE lastcard.logs")
        committing = asyncio.create_task(store.commit([Change(*table, "0 R1\n", None)], 2))
        while not run_sql(postgres_url, f"SELECT pid {OURS} AND wait_event_type = 'Lock'"):
            await asyncio.sleep(0.01)
        link.become("stalled")
    while run_sql(postgres_url, "SELECT moves FROM lastcard.logs") != [(b"0 R1\n",)]:
        await asyncio.sleep(0.01)
    link.become("up")
    assert await committing == set()
    await store.close()


async def test_neither_a_query_nor_stopping_waits_long_for_an_answer(link, monkeypatch):
    store = await open_store(link.database, "http://node")
    link.become("stalled")
    with monkeypatch.context() as hurried, pytest.raises(TimeoutError):
        hurried.setattr(postgres_pool, "TIMEOUT_SECONDS", 0.1)
        await store.find("A")
    monkeypatch.setattr(postgres_store, "LEASE_SECONDS", 0.1)
    async with asyncio.timeout(5):
        [failure, _] = await asyncio.gather(store.probe(), store.close(), return_exceptions=True)
    assert isinstance(failure, TimeoutError)


def test_a_connection_that_is_never_answered_does_not_keep_the_process_alive():
    with socket.create_server(("127.0.0.1", 0)) as mute:
        url = f"postgresql://127.0.0.1:{mute.getsockname()[1]}/x?connect_timeout=100"
        command = [sys.executable, "-c", LEAVES_WHILE_CONNECTING, url]
        with subprocess.Popen(command, stdin=subprocess.PIPE) as node, mute.accept()[0]:
            node.communicate(timeout=20)
    assert node.returncode == 0


async def test_bytes_are_kept_whatever_the_server_makes_of_backslashes(postgres_url):
    run_sql(postgres_url, f"ALTER DATABASE {database_of(postgres_url)} SET standard_conforming_strings = off")
    store = await open_store(postgres_url, "http://node")
    table = await new_table(store, "\\'")
    await store.commit([Change(*table, "", snapshot(b'{"a":"\\\0"}'))], 2)
    await store.commit([Change(*table, "0 R1\n", None)], 2)
    claimed = await store.claim(table[0])
    assert (claimed.snapshot, claimed.log) == (b'{"a":"\\\0"}', b"0 R1\n")
    await store.close()
