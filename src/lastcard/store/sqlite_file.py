"""Opens a SQLite file as Last Card's database, or says in one line why not."""

import sqlite3
from pathlib import Path
from typing import Final

from lastcard.store.base import StoreError

APPLICATION_ID: Final = int.from_bytes(b"LCRD")

# Entry n takes the schema from version n to n + 1.
MIGRATIONS: Final = [
    f"""
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT, snapshot BLOB NOT NULL, played INTEGER NOT NULL, updated_at REAL NOT NULL
);
CREATE INDEX tables_by_age ON tables (played, updated_at);
-- Logs are small rows in a table of their own, so that a commit for many tables touches few pages.
CREATE TABLE logs (table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE, moves TEXT NOT NULL);
CREATE TABLE codes (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, code TEXT PRIMARY KEY
) WITHOUT ROWID;
CREATE INDEX codes_by_table ON codes (table_id);
CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, device TEXT NOT NULL,
    PRIMARY KEY (table_id, device)
) WITHOUT ROWID;
CREATE INDEX seats_by_device ON seats (device);
CREATE TABLE rounds (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, replay TEXT NOT NULL,
    number INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (replay, number)
);
CREATE INDEX rounds_by_table ON rounds (table_id);
CREATE TABLE results (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, device TEXT NOT NULL, replay TEXT NOT NULL,
    ended_at REAL NOT NULL, won INTEGER NOT NULL, rounds_won INTEGER NOT NULL, data BLOB NOT NULL
);
CREATE INDEX results_by_device ON results (device, ended_at);
CREATE INDEX results_by_table ON results (table_id);
CREATE TABLE probe (id INTEGER PRIMARY KEY, filler BLOB NOT NULL);
PRAGMA application_id = {APPLICATION_ID};
""",
    "-- Rows may now hold stored JSON 2. The new version keeps away the releases that cannot read them.",
    "-- Stored JSON 3.",
]


def connect(path: Path, timeout: float = 2) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=timeout, isolation_level=None, check_same_thread=False)


def open_for_serving(path: Path) -> tuple[sqlite3.Connection, sqlite3.Connection]:
    """Returns the database, and a lock on it that lasts until it is closed or the process ends."""
    opened: list[sqlite3.Connection] = []
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        opened.append(database := connect(path))
        check_version(database, path)
        opened.append(held := lock(path, "Stop it, or choose another --db."))
        # The file holds every hand. SQLite gives its side files the same mode.
        path.chmod(0o600)
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
        migrate(database, path)
        write_probe(database)
    except (OSError, sqlite3.Error, StoreError) as error:
        for connection in opened:
            connection.close()
        if isinstance(error, StoreError):
            raise
        cause = error.strerror if isinstance(error, OSError) else error
        raise StoreError(f"Cannot write to {path} ({cause}). Choose another file with --db.") from None
    return database, held


def open_for_reading(path: Path) -> sqlite3.Connection:
    """An existing database, whether or not a server is using it."""
    if not path.is_file():
        raise StoreError(f"There is no database at {path}. Name the file with --db.")
    database = connect(path)
    if check_version(database, path) == 0:
        raise StoreError(f"{path} holds no games. Name the file with --db.")
    return database


def check_version(database: sqlite3.Connection, path: Path) -> int:
    """0 for an empty database."""
    try:
        [(application, version, objects)] = database.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        )
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        raise StoreError(f"Cannot read {path} ({error}). Restore a backup, or choose another file with --db.") from None
    if application != APPLICATION_ID and objects:
        raise StoreError(f"{path} is another program's database. Choose another file with --db.")
    if version > len(MIGRATIONS):
        raise StoreError(f"{path} is from a newer Last Card. Upgrade, or choose another file with --db.")
    return int(version)


def migrate(database: sqlite3.Connection, path: Path) -> None:
    """In one transaction, with the new version's number, so that a crash leaves all of it or none."""
    if steps := MIGRATIONS[check_version(database, path) :]:
        database.executescript(
            "\n".join(["BEGIN IMMEDIATE;", *steps, f"PRAGMA user_version = {len(MIGRATIONS)}; COMMIT"])
        )


def write_probe(database: sqlite3.Connection) -> None:
    # As large as a busy commit, so that a nearly full disk does not pass for a healthy one.
    database.execute("REPLACE INTO probe VALUES (1, randomblob(65536))")


def lock(path: Path, remedy: str) -> sqlite3.Connection:
    # SQLite's own locking works on every platform. A side file leaves the database free for backups.
    lock_path = Path(f"{path.resolve()}-lock")
    lock_path.touch(mode=0o600)
    held = connect(lock_path, timeout=0)
    try:
        held.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        held.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise StoreError(f"Another Last Card server is using {path}. {remedy}") from None
    return held
