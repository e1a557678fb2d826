"""The store on one SQLite file, which one process owns."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Final, TypeVar

import msgspec

from lastcard.store.base import Change, Claimed, Store, TableDamaged
from lastcard.store.rows import Rows
from lastcard.store.sqlite_file import connect, open_for_serving
from lastcard.table.changes import Snapshot

T = TypeVar("T")

# Within the 999 parameters of SQLite before 3.32.
ROWS_AT_ONCE: Final = 128

# Each statement is for all tables, since each further one would wait for the event loop to hand back the GIL.
_SNAPSHOTS: Final = """
INSERT INTO tables SELECT * FROM (VALUES {}) WHERE column1 IN (SELECT id FROM tables)
ON CONFLICT (id) DO UPDATE SET snapshot = excluded.snapshot, played = excluded.played, updated_at = excluded.updated_at
"""
_APPEND: Final = """
INSERT INTO logs SELECT key, value FROM json_each(?) WHERE true
ON CONFLICT (table_id) DO UPDATE SET moves = moves || excluded.moves
"""
_DROP_RESULT: Final = "DELETE FROM results WHERE rowid = ? AND device = ? AND replay = ?"
_LOAD: Final = """
SELECT 0, CAST(snapshot AS BLOB), CAST(coalesce(moves, '') AS BLOB)
FROM tables LEFT JOIN logs ON table_id = id WHERE id = ?
"""


class SqliteStore(Store):
    rejections = (sqlite3.IntegrityError, sqlite3.DataError, sqlite3.ProgrammingError, ValueError, TypeError)

    def __init__(self, path: Path) -> None:
        self._writer, self._lock, self._watch = open_for_serving(path)
        self._reader = connect(path, "mode=ro")
        # It then holds the file open, which `close` relies on.
        _query(self._reader, "SELECT 1 FROM sqlite_master", ())
        # One thread keeps writes and claims in order. The other keeps reads from holding up a commit.
        self._write_thread = ThreadPoolExecutor(1, "store-write")
        self._read_thread = ThreadPoolExecutor(1, "store-read")
        # Each write waits for the disk, so a commit is never behind more than one of the others.
        self._between_commits = asyncio.Lock()

    async def create(self, snapshot: Snapshot, date: float) -> bool:
        async with self._between_commits:
            return await self._write(self._create, snapshot, date)

    async def claim(self, table_id: int) -> Claimed | None:
        await self._look()
        try:
            rows = await self._on(self._write_thread, _query, self._writer, _LOAD, (table_id,))
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT:
                raise TableDamaged from None
            raise
        return Claimed(*rows[0]) if rows else None

    async def commit(self, changes: list[Change], date: float) -> set[int]:
        logs = {change.table_id: change.log for change in changes if change.log}
        snapshots = [(change.table_id, change.snapshot) for change in changes if change.snapshot]
        if logs or snapshots:
            await self._write(self._commit, msgspec.json.encode(logs).decode(), Rows(snapshots, date))
        return set()

    async def delete(self, table_ids: list[int]) -> None:
        rows = [(table_id,) for table_id in table_ids]
        await self._write(self._writer.executemany, "DELETE FROM tables WHERE id = ?", rows)

    async def drop_result(self, device: str, replay: str) -> None:
        # Found first, so that the writer need not go through all of a device's results.
        for (row,) in await self.fetch("SELECT rowid FROM results WHERE device = $1 AND replay = $2", device, replay):
            async with self._between_commits:
                await self._write(self._writer.execute, _DROP_RESULT, (row, device, replay))

    async def probe(self) -> None:
        await self._write(self._watch.probe)

    async def inspect(self) -> None:
        await self._on(self._write_thread, self._watch.check)

    async def fetch(self, sql: str, *arguments: object) -> Sequence[Sequence[Any]]:
        if self._watch.trouble:
            await self.inspect()
        return await self._on(self._read_thread, _query, self._reader, sql.replace("$", "?"), arguments)

    async def close(self) -> None:
        self._read_thread.shutdown()
        self._write_thread.shutdown()
        self._watch.close(self._writer, self._reader)
        self._lock.close()

    async def _on(self, thread: ThreadPoolExecutor, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(thread, work, *arguments)

    async def _write(self, work: Callable[..., T], *arguments: object) -> T:
        """Harms no file that has taken the database's place, and returns only if this one still has its place."""
        await self._look()
        result: T = await self._on(self._write_thread, self._transaction, work, arguments)
        await self._look()
        return result

    async def _look(self) -> None:
        # On the event loop, since on the other thread each system call would wait for the GIL.
        if not self._watch.all_is_well():
            await self.inspect()

    def _transaction(self, work: Callable[..., T], arguments: tuple[object, ...]) -> T:
        self._watch.stamp_if_due()
        with self._writer:
            self._writer.execute("BEGIN IMMEDIATE")
            return work(*arguments)

    def _create(self, snapshot: Snapshot, date: float) -> bool:
        if _query(self._writer, "SELECT 1 FROM codes WHERE code = ?", (snapshot.code,)):
            return False
        table_id = self._writer.execute("INSERT INTO tables VALUES (NULL, x'', 0, 0)").lastrowid
        assert table_id
        self._save(Rows([(table_id, snapshot)], date))
        return True

    def _commit(self, logs: str, rows: Rows) -> None:
        self._writer.execute(_APPEND, (logs,))
        self._save(rows)

    def _save(self, rows: Rows) -> None:
        statements: list[tuple[str, Sequence[Sequence[object]]]] = [
            (_SNAPSHOTS, rows.tables),
            ("DELETE FROM logs WHERE table_id IN ({})", [row[:1] for row in rows.tables]),
            ("INSERT INTO codes VALUES {}", rows.codes),
            ("DELETE FROM seats WHERE table_id IN ({})", rows.reseated),
            ("INSERT INTO seats VALUES {}", rows.seats),
            ("INSERT INTO rounds VALUES {}", rows.rounds),
            ("INSERT INTO results VALUES {}", rows.results),
        ]
        for sql, values in statements:
            for start in range(0, len(values), ROWS_AT_ONCE):
                some = values[start : start + ROWS_AT_ONCE]
                places = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
                self._writer.execute(sql.format(places), [value for row in some for value in row])


def _query(connection: sqlite3.Connection, sql: str, arguments: tuple[object, ...]) -> list[Any]:
    return connection.execute(sql, arguments).fetchall()
