"""Copies a SQLite database as it stood at one moment, without holding up the server that uses it."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from lastcard.store.base import StoreError
from lastcard.store.sqlite_file import connect, open_for_reading


def back_up(source: Path, target: Path) -> None:
    if target.exists():
        raise StoreError(f"{target} already exists. Choose a new name for the copy.")
    try:
        # Under another name until it is whole, so that a copy which was cut short is never taken for a backup.
        with closing(open_for_reading(source)) as database, tempfile.TemporaryDirectory(dir=target.parent) as folder:
            partial = Path(folder, "copy")
            partial.touch(mode=0o600)
            with closing(connect(partial)) as copy:
                database.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
            partial.rename(target)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise StoreError(f"Cannot copy {source} to {target} ({cause}).") from None
