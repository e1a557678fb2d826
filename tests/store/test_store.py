"""One suite for both databases, and for PostgreSQL through a pooler."""

import pytest

from lastcard.store.base import Change
from lastcard.store.opening import open_store
from lastcard.table.changes import ResultRow, RoundRow, Snapshot


def snapshot(data=b"{}", played=False, code=None, devices=None, rounds=(), results=()):
    return Snapshot(data, played, code, devices, list(rounds), list(results))


@pytest.fixture(params=["db", "postgres_url", "pooled_url"])
def address(request):
    return str(request.getfixturevalue(request.param))


@pytest.fixture
async def store(address):
    store = await open_store(address, "http://127.0.0.1:1")
    yield store
    await store.close()


async def new_table(store, code="AAAA-AAAA", date=1.0):
    """Returns its id and epoch, which start a Change."""
    assert await store.create(snapshot(b"first", code=code, devices=["ann"]), date)
    table_id = await store.find(code)
    return table_id, (await store.claim(table_id)).epoch


async def content(store, table):
    claimed = await store.claim(table[0])
    return claimed.snapshot, claimed.log


async def test_a_code_is_given_once(store):
    await new_table(store)
    assert not await store.create(snapshot(code="AAAA-AAAA", devices=["ben"]), 2)
    assert await store.unfinished("ben") == []
    assert await store.find("'; DROP TABLE codes; --") is None
    assert await store.claim(999) is None


async def test_one_commit_extends_some_logs_and_replaces_others(store):
    first, second, third = [await new_table(store, code) for code in "ABC"]
    assert await store.commit([Change(*table, "0 R1\n", None) for table in (first, second, third)], 2) == set()
    changes = [Change(*first, "1 W:G\n", None), Change(*second, "", snapshot("é\0".encode())), Change(*third, "", None)]
    assert await store.commit(changes, 3) == set()
    assert await content(store, first) == (b"first", b"0 R1\n1 W:G\n")
    assert await content(store, second) == ("é\0".encode(), b"")
    assert await content(store, third) == (b"first", b"0 R1\n")


async def test_what_was_committed_is_there_for_the_next_server(address):
    store = await open_store(address, "http://127.0.0.1:1")
    table = await new_table(store)
    await store.commit([Change(*table, "0 R1\n", None)], 2)
    await store.close()
    store = await open_store(address, "http://127.0.0.1:2")
    assert await content(store, table) == (b"first", b"0 R1\n")
    await store.probe()
    await store.close()


async def test_a_commit_that_fails_leaves_nothing_behind(store):
    first, second = await new_table(store, "A"), await new_table(store, "B")
    with pytest.raises(store.rejections, match=r"(?i)unique"):
        await store.commit([Change(*first, "0 R1\n", None), Change(*second, "", snapshot(b"new", code="A"))], 2)
    assert await content(store, first) == await content(store, second) == (b"first", b"")


async def test_old_codes_still_name_a_table_and_seats_follow_the_snapshot(store):
    table = await new_table(store)
    await store.commit([Change(*table, "", snapshot(b"2", code="NEW", devices=["ann", "ben"]))], 2)
    await store.commit([Change(*table, "", snapshot(b"3"))], 3)
    assert await store.find("AAAA-AAAA") == await store.find("NEW") == table[0]
    assert await store.unfinished("ann") == await store.unfinished("ben") == [(b"3", 3)]
    await store.commit([Change(*table, "", snapshot(b"4", devices=["ben"]))], 4)
    assert (await store.unfinished("ann"), await store.unfinished("ben")) == ([], [(b"4", 4)])
    await store.commit([Change(*table, "", snapshot(b"5", devices=[]))], 5)
    assert await store.unfinished("ben") == []


async def test_rounds_and_results_are_kept_and_go_with_their_table(store):
    table, other = await new_table(store, "A"), await new_table(store, "B")
    for date, replay in enumerate(["old", "new"], 5):
        rounds = [RoundRow(replay, number, b"%d" % number) for number in (2, 1, 3)]
        ended = snapshot(played=True, rounds=rounds, results=[ResultRow("ann", replay, date - 5, 2, b"end")])
        await store.commit([Change(*table, "", ended)], date)
    assert await store.rounds("old") == [b"1", b"2", b"3"]
    assert await store.rounds("new", 2, 2) == [b"2"]
    assert await store.results("ann") == [("new", 6, b"end"), ("old", 5, b"end")]
    assert await store.tally("ann") == (2, 1, 4, 2)
    assert [await store.untouched(*asked, 9) for asked in ((True, 6), (True, 7), (False, 7))] == [
        [],
        [table[0]],
        [other[0]],
    ]
    await store.delete([table[0]])
    assert (await store.find("A"), await store.rounds("old"), await store.tally("ann")) == (None, [], (0, 0, 0, 1))
    assert await content(store, other) == (b"first", b"")
