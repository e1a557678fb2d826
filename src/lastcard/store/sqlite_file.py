"""Opens a SQLite file as Last Card's database, or says in one line why not."""

import logging
import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Final
from urllib.parse import quote

from lastcard.store.base import StoreError
from lastcard.store.sqlite_copies import cause_of, copy_to, latest_beside, name_beside, restore_command
from lastcard.store.sqlite_stamps import has_foreign_log, side_file
from lastcard.store.sqlite_watch import Watch

log = logging.getLogger(__name__)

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


def connect(path: Path, how: str = "mode=rwc", timeout: float = 2) -> sqlite3.Connection:
    """`how` is a parameter of SQLite's file URIs."""
    address = f"file:///{quote(os.fsencode(path.absolute().as_posix().removeprefix('/')))}?{how}"
    database = sqlite3.connect(address, timeout=timeout, isolation_level=None, check_same_thread=False, uri=True)
    # On macOS a plain fsync leaves the data in the drive's cache.
    database.execute("PRAGMA fullfsync = ON")
    return database


def open_for_serving(path: Path) -> tuple[sqlite3.Connection, sqlite3.Connection, Watch]:
    """Returns the database, a lock on it that lasts until it is closed or the process ends, and a watch on its file."""
    opened: list[sqlite3.Connection] = []
    remedy = f"Choose another file with --db, or run: {restore_command(path)}"
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _refuse_if_rescued(path)
        _set_foreign_log_aside(path)
        path.touch(mode=0o600)
        opened.append(database := connect(path))
        version = version_of(database, path, remedy)
        opened.append(held := lock(path, "Stop it, or choose another --db."))
        # The file holds every hand. SQLite gives its side files the same mode.
        path.chmod(0o600)
        if 0 < version < len(MIGRATIONS):
            _keep_copy(database, path)
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
        migrate(database, path)
        return database, held, Watch(path, database)
    except (OSError, sqlite3.Error, StoreError) as error:
        for connection in opened:
            connection.close()
        if isinstance(error, StoreError):
            raise
        if type(error) is sqlite3.DatabaseError:
            raise StoreError(f"{path} is damaged ({error}). {remedy}") from None
        raise StoreError(f"Cannot write to {path} ({cause_of(error)}). Choose another file with --db.") from None


def open_for_reading(path: Path) -> sqlite3.Connection:
    """An existing database, whether or not a server is using it."""
    _refuse_if_rescued(path)
    if not path.is_file():
        raise StoreError(f"There is no database at {path}. Name the file with --db.")
    _set_foreign_log_aside(path)
    database = connect(path)
    if version_of(database, path) == 0:
        raise StoreError(f"{path} holds no games. Name the file with --db.")
    return database


def version_of(database: sqlite3.Connection, path: Path, remedy: str = "Choose another file with --db.") -> int:
    """0 for an empty database. Raises StoreError for one that this release cannot use."""
    try:
        [(application, version, objects)] = database.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        )
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        raise StoreError(f"Cannot read {path} ({error}): it is damaged, or no database. {remedy}") from None
    if application != APPLICATION_ID and objects:
        raise StoreError(f"{path} is another program's database. {remedy}")
    if version > len(MIGRATIONS):
        raise StoreError(f"{path} is from a newer Last Card, so it needs an upgrade. {remedy}")
    return int(version)


def migrate(database: sqlite3.Connection, path: Path) -> None:
    """In one transaction, with the new version's number, so that a crash leaves all of it or none."""
    if steps := MIGRATIONS[version_of(database, path) :]:
        database.executescript(
            "\n".join(["BEGIN IMMEDIATE;", *steps, f"PRAGMA user_version = {len(MIGRATIONS)}; COMMIT"])
        )


def lock(path: Path, remedy: str) -> sqlite3.Connection:
    # SQLite's own locking works on every platform. A side file leaves the database free for backups.
    lock_path = side_file(path, "lock")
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


def _refuse_if_rescued(path: Path) -> None:
    if not path.exists() and (rescued := latest_beside(path, "rescued")):
        raise StoreError(
            f"{path} is missing, and its games were rescued. To start with no games, delete {rescued}."
            f" To go on with them, run: {restore_command(path, rescued)}"
        )


def _set_foreign_log_aside(path: Path) -> None:
    """A crash leaves a log behind, and then someone copies a backup into place."""
    # Twice, because a running server can make a checkpoint between reading the log and the file.
    if has_foreign_log(path) and has_foreign_log(path):
        with closing(lock(path, "Stop it first.")):
            if has_foreign_log(path):
                kept = side_file(path, "wal").rename(side_file(name_beside(path, "set-aside"), "wal"))
                log.warning(
                    f"The file that was last served from {path} has been replaced or removed since."
                    f" What is there now is used as it is. The old file's latest changes are set aside in {kept}"
                )


def _keep_copy(database: sqlite3.Connection, path: Path) -> None:
    kept = name_beside(path, "before-upgrade")
    try:
        copy_to(database, kept)
    except (OSError, sqlite3.Error) as error:
        problem = f"Cannot copy {path} before upgrading it ({cause_of(error)}), so it is unchanged."
        raise StoreError(f"{problem} Its folder needs room for a copy.") from None
    log.info(f"The database is being upgraded. A copy from before is kept in {kept}")
