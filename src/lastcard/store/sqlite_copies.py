"""Whole copies of a SQLite database, and names for those that are kept beside it."""

import glob
import itertools
import sqlite3
import tempfile
from contextlib import closing
from datetime import datetime
from pathlib import Path

from lastcard.invocation import command_line


def copy_to(database: sqlite3.Connection, target: Path) -> None:
    """As it stands at one moment, in one file that only its owner can read."""
    # Under another name until it is whole, so that a copy which was cut short is never taken for a backup.
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        partial = Path(folder, "copy")
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(partial, isolation_level=None)) as copy:
            copy.execute("PRAGMA fullfsync = ON")
            database.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        partial.rename(target)


def is_sound(database: sqlite3.Connection) -> bool:
    """Reads all of it."""
    try:
        findings = database.execute("PRAGMA integrity_check(2147483647)")
        # SQLite 3.40 says this of every row of a table whose key is not its first column.
        return all(finding == "ok" or finding.startswith("NULL value in codes.") for (finding,) in findings)
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        return False


def latest_beside(path: Path, why: str) -> Path | None:
    path = path.resolve()
    kept = path.parent.glob(glob.escape(f"{path.stem}.{why}-") + "*[0-9]" + glob.escape(path.suffix))
    return max(kept, key=lambda copy: copy.stat().st_mtime, default=None)


def name_beside(path: Path, why: str) -> Path:
    """A new one, such as lastcard.replaced-2027-01-31-2045.db."""
    path, start = path.resolve(), f"{path.resolve().stem}.{why}-{datetime.now():%Y-%m-%d-%H%M}"
    names = (f"{start}{f'-{number}' if number > 1 else ''}{path.suffix}" for number in itertools.count(1))
    return next(kept for kept in map(path.with_name, names) if not (kept.exists() or Path(f"{kept}-wal").exists()))


def restore_command(path: Path, backup: Path | str = "BACKUP") -> str:
    return command_line("restore", str(backup), "--db", str(path))


def cause_of(error: OSError | sqlite3.Error) -> object:
    return error.strerror if isinstance(error, OSError) else error
