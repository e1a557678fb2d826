"""Copies a SQLite database into an empty PostgreSQL one: all of it, or nothing."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Final

from lastcard.store import sqlite_file
from lastcard.store.base import StoreError
from lastcard.store.postgres_connection import connect, transaction
from lastcard.store.postgres_errors import explained
from lastcard.store.postgres_setup import migrate

_SOURCES: Final = {
    "tables": "SELECT id, CAST(snapshot AS BLOB), played, updated_at FROM tables",
    "logs": "SELECT id, CAST(coalesce(moves, '') AS BLOB), NULL, 0 FROM tables LEFT JOIN logs ON table_id = id",
    **{name: f"SELECT * FROM {name}" for name in ("codes", "seats", "rounds", "results")},
}


def copy_into_postgres(source: Path, url: str) -> dict[str, int]:
    """Returns the number of rows of each kind."""
    copied = {}
    with _upgraded_copy(source) as games, explained(url), connect(url) as database:
        migrate(database, copying=True)
        with transaction(database), database.cursor() as cursor:
            cursor.execute("LOCK TABLE tables")
            if cursor.execute("SELECT FROM tables LIMIT 1").rowcount:
                raise StoreError("That PostgreSQL database already holds games. Copy into an empty one.")
            for name in _SOURCES:
                with cursor.copy(f"COPY {name} FROM STDIN") as copy:
                    for row in _rows(games, name):
                        copy.write_row(row)
                copied[name] = cursor.rowcount
            cursor.execute("SELECT setval(pg_get_serial_sequence('tables', 'id'), max(id)) FROM tables")
            cursor.execute(f"ANALYZE {', '.join(_SOURCES)}")
    return copied


@contextmanager
def _upgraded_copy(source: Path) -> Iterator[sqlite3.Connection]:
    """A temporary database with today's schema. The file itself stays as it is."""
    try:
        with (
            closing(sqlite_file.open_for_reading(source)) as original,
            # The server's own lock, because a move made after the copy would be left behind.
            closing(sqlite_file.lock(source, "Stop it first.")),
            closing(sqlite3.connect("", isolation_level=None)) as copy,
        ):
            original.backup(copy)
            sqlite_file.migrate(copy, source)
            yield copy
    except sqlite3.Error as error:
        raise StoreError(f"Cannot read the SQLite database ({error}), so nothing was copied.") from None


def _rows(games: sqlite3.Connection, name: str) -> Iterator[tuple[Any, ...]]:
    for row in games.execute(_SOURCES[name]):
        yield (*row[:2], bool(row[2]), row[3]) if name == "tables" else row
