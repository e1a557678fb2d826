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
from lastcard.store.sqlite_file import connect, open_for_serving, write_probe
from lastcard.table.changes import Snapshot

T = TypeVar("T")

# One statement for all tables: each further one would wait for the event loop to hand back the GIL.
_APPEND: Final = """
INSERT INTO logs SELECT key, value FROM json_each(?) WHERE true
ON CONFLICT (table_id) DO UPDATE SET moves = moves || excluded.moves
"""
_LOAD: Final = """
SELECT 0, CAST(snapshot AS BLOB), CAST(coalesce(moves, '') AS BLOB)
FROM tables LEFT JOIN logs ON table_id = id WHERE id = ?
"""


class SqliteStore(Store):
    rejections = (sqlite3.IntegrityError, sqlite3.DataError, sqlite3.ProgrammingError, ValueError, TypeError)

    def __init__(self, path: Path) -> None:
        self._writer, self._lock = open_for_serving(path)
        self._reader = connect(path)
        # One thread keeps writes and claims in order. The other keeps reads from holding up a commit.
        self._write_thread = ThreadPoolExecutor(1, "store-write")
        self._read_thread = ThreadPoolExecutor(1, "store-read")

    async def create(self, snapshot: Snapshot, date: float) -> bool:
        return await self._write(self._create, snapshot, date)

    async def claim(self, table_id: int) -> Claimed | None:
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
        await self._write(_query, self._writer, "DELETE FROM results WHERE device = ? AND replay = ?", (device, replay))

    async def probe(self) -> None:
        await self._write(write_probe, self._writer)

    async def fetch(self, sql: str, *arguments: object) -> Sequence[Sequence[Any]]:
        return await self._on(self._read_thread, _query, self._reader, sql.replace("$", "?"), arguments)

    async def close(self) -> None:
        self._read_thread.shutdown()
        self._write_thread.shutdown()
        for connection in (self._reader, self._writer, self._lock):
            connection.close()

    async def _on(self, thread: ThreadPoolExecutor, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(thread, work, *arguments)

    async def _write(self, work: Callable[..., T], *arguments: object) -> T:
        return await self._on(self._write_thread, self._transaction, work, arguments)

    def _transaction(self, work: Callable[..., T], arguments: tuple[object, ...]) -> T:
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
            ("UPDATE tables SET snapshot = ?2, played = ?3, updated_at = ?4 WHERE id = ?1", rows.tables),
            ("DELETE FROM logs WHERE table_id = ?", [row[:1] for row in rows.tables]),
            ("INSERT INTO codes VALUES (?, ?)", rows.codes),
            ("DELETE FROM seats WHERE table_id = ?", rows.reseated),
            ("INSERT INTO seats VALUES (?, ?)", rows.seats),
            ("INSERT INTO rounds VALUES (?, ?, ?, ?)", rows.rounds),
            ("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?)", rows.results),
        ]
        for sql, values in statements:
            if values:
                self._writer.executemany(sql, values)


def _query(connection: sqlite3.Connection, sql: str, arguments: tuple[object, ...]) -> list[Any]:
    return connection.execute(sql, arguments).fetchall()
