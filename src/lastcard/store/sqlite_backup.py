"""Makes a backup of a SQLite database without holding up its server, and puts one back."""

import contextlib
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from lastcard.store.base import StoreError
from lastcard.store.sqlite_copies import cause_of, copy_to, is_sound, name_beside
from lastcard.store.sqlite_file import APPLICATION_ID, connect, lock, open_for_reading, version_of
from lastcard.store.sqlite_stamps import has_foreign_log, side_file


def back_up(source: Path, target: Path) -> None:
    if target.exists():
        raise StoreError(f"{target} already exists. Choose a new name for the copy.")
    if target.resolve() in [side_file(source, ending) for ending in ("wal", "shm", "journal", "lock", "running")]:
        raise StoreError(f"{target} is a name that the database itself uses. Choose another for the copy.")
    try:
        with closing(open_for_reading(source)) as database:
            copy_to(database, target)
        with closing(connect(target)) as copy:
            sound = is_sound(copy)
        if not sound:
            target.unlink()
            raise StoreError(f"{source} is damaged, so no copy was made. Keep your older backups.")
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Cannot copy {source} to {target} ({cause_of(error)}).") from None


def restore(backup: Path, path: Path) -> tuple[int, Path | None]:
    """Returns the number of tables, and where the database that was replaced is kept. The backup stays as it is."""
    path = path.resolve()
    try:
        if not backup.is_file():
            raise StoreError(f"There is no backup file at {backup.absolute()}.")
        if path.is_dir() or (path.exists() and path.samefile(backup)):
            raise StoreError(f"{path} is {'a folder' if path.is_dir() else 'the backup itself'}. Check --db.")
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            tables = _copy_checked(backup, staged := Path(folder, "copy"))
            with closing(lock(path, "Stop it first.")):
                kept = _move_aside(path)
                try:
                    staged.rename(path)
                except OSError as error:
                    raise StoreError(f"Cannot make {path} ({error.strerror}). What was there is in {kept}.") from None
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Cannot restore {backup} to {path} ({cause_of(error)}).") from None
    return tables, kept


def _copy_checked(backup: Path, staged: Path) -> int:
    """Returns the number of tables."""
    has_log = side_file(backup, "wal").exists() and not has_foreign_log(backup)
    try:
        # Unless it is immutable, SQLite wants to write beside it.
        with closing(connect(backup, "mode=ro" if has_log else "immutable=1")) as database:
            if not version_of(database, backup, "Nothing was changed."):
                raise StoreError(f"{backup} holds no games. Nothing was changed.")
            copy_to(database, staged)
        with closing(connect(staged)) as copy:
            if not is_sound(copy):
                raise sqlite3.DatabaseError("it fails SQLite's integrity check")
            return int(copy.execute("SELECT count(*) FROM tables").fetchone()[0])
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        raise StoreError(f"{backup} is damaged ({error}). Nothing was changed.") from None


def _move_aside(path: Path) -> Path | None:
    kept, log = name_beside(path, "replaced"), side_file(path, "wal")
    if has_foreign_log(path):
        log.rename(side_file(name_beside(path, "set-aside"), "wal"))
    if not path.exists():
        return None
    # Closing it moves its log into it. A file that is too damaged for that takes its log along.
    with contextlib.suppress(sqlite3.Error), closing(connect(path)) as database:
        owners = database.execute("SELECT application_id FROM pragma_application_id, sqlite_master").fetchall()
        if owners and owners[0] != (APPLICATION_ID,):
            raise StoreError(f"{path} is another program's database. Check --db. Nothing was changed.")
    path.rename(kept)
    if log.exists():
        log.rename(side_file(kept, "wal"))
    return kept
