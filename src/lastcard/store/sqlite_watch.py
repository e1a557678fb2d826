"""Notices when a running server's SQLite file is deleted, moved, replaced or overwritten. SQLite would carry on."""

import contextlib
import logging
import os
import sqlite3
import threading
from pathlib import Path
from typing import Final

from lastcard.store.base import StoreError
from lastcard.store.sqlite_copies import cause_of, copy_to, name_beside, restore_command
from lastcard.store.sqlite_stamps import UNSTAMPED, Page, Stamp, log_is_whole, side_file, token_in

log = logging.getLogger(__name__)

# As large as a busy commit, so that a nearly full disk does not pass for a healthy one.
PROBE_BYTES: Final = 65536
_STAMP_PAGE: Final = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'probe'"


class Watch:
    """`all_is_well` is quick, and for any thread. The other methods are for the thread that writes."""

    def __init__(self, path: Path, database: sqlite3.Connection) -> None:
        # Set for good: nothing more may be read or written.
        self.trouble: StoreError | None = None
        self._path = path.absolute()
        self._database = database
        # These stay open, because closing the first two would release SQLite's own locks.
        self._file, self._index, self._log = (
            name.open("rb", buffering=0) for name in (path, side_file(path, "shm"), side_file(path, "wal"))
        )
        self._reading = threading.Lock()
        self._seen: bytes | None = None
        self._page = Page(*database.execute(_STAMP_PAGE).fetchone())
        self._known = {self._token_in_database()}
        self._holds_our_stamp()
        self._stamp, self._stamp_is_written = Stamp.after(self._seen or UNSTAMPED), False
        self._known |= set(self._stamp)
        self._stamp_the_file()
        paths = [self._path, *(side_file(path, ending) for ending in ("wal", "shm", "lock"))]
        self._identities = {str(watched): _identity(str(watched)) for watched in paths}
        self._advice = ""

    def all_is_well(self) -> bool:
        """False can be a false alarm, during a write. `check` tells."""
        return not self.trouble and self._holds_our_stamp() and self._log_is_whole() and not self._displaced()

    def check(self) -> None:
        """Raises StoreError, and the first time says what to do."""
        if not self.trouble:
            if not self._log_is_whole():
                self._give_up(f"{side_file(self._path, 'wal')} was overwritten", _after_overwriting(self._path))
            elif self._is_overwritten():
                self._give_up(f"{self._path} was overwritten", _after_overwriting(self._path))
            elif displaced := self._displaced():
                self._give_up(f"{displaced[0]} was deleted, moved or replaced", self._rescue())
        if self.trouble:
            raise self.trouble.with_traceback(None)
        self.stamp_if_due()

    def stamp_if_due(self) -> None:
        if self._seen == self._stamp.token:
            # SQLite has made a checkpoint. Backups from before it have the token that the file has now.
            self._take_next_stamp()
            self._stamp_the_file()
        if not self._stamp_is_written:
            self.probe()

    def probe(self) -> None:
        """Writes the stamp."""
        filler = self._stamp.encode()
        self._database.execute("REPLACE INTO probe VALUES (1, ?)", (filler + os.urandom(PROBE_BYTES - len(filler)),))
        self._stamp_is_written = True

    def close(self, writer: sqlite3.Connection, reader: sqlite3.Connection) -> None:
        """Also closes the database. The last to close copies the log into the file, unless it can only read."""
        is_ours = False
        if self._advice:
            log.critical(self._advice)
        with contextlib.suppress(StoreError, sqlite3.Error, OSError):
            self.check()
        with contextlib.suppress(OSError):
            is_ours = str(self._path) not in self._displaced() and self._holds_our_stamp() and self._log_is_whole()
        # On Windows, SQLite could not delete these two while they are open.
        for opened in (self._index, self._log, *((reader, writer) if is_ours else (writer, reader)), self._file):
            opened.close()

    def _stamp_the_file(self) -> None:
        self.probe()
        self._database.execute("PRAGMA wal_checkpoint")
        # A reader can keep a checkpoint from getting that far.
        if self._holds_our_stamp() and self._seen == self._stamp.token:
            self._take_next_stamp()
            self.probe()

    def _take_next_stamp(self) -> None:
        self._stamp, self._stamp_is_written = Stamp.after(self._stamp.token), False
        self._known = set(self._stamp)

    def _is_overwritten(self) -> bool:
        try:
            if not self._holds_our_stamp():
                # VACUUM moves it.
                self._page = Page(*self._database.execute(_STAMP_PAGE).fetchone() or self._page)
            # Another program can also put a backup in through SQLite, and so into the log.
            return not (self._holds_our_stamp() and self._token_in_database() in self._known)
        except sqlite3.DatabaseError:
            return not self._holds_our_stamp()

    def _holds_our_stamp(self) -> bool:
        with self._reading:
            self._seen = token_in(self._file, self._page)
            return self._seen in self._known

    def _log_is_whole(self) -> bool:
        with self._reading:
            return log_is_whole(self._log, self._index, self._page.size)

    def _token_in_database(self) -> bytes:
        [(start,)] = self._database.execute("SELECT CAST(substr(max(filler), 1, 100) AS BLOB) FROM probe")
        return Stamp.within(start or b"").token

    def _displaced(self) -> list[str]:
        return [name for name, identity in self._identities.items() if _identity(name) != identity]

    def _rescue(self) -> str:
        """The open file is still whole, though it has lost its name."""
        rescued = name_beside(self._path, "rescued")
        try:
            rescued.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            copy_to(self._database, rescued)
        except (OSError, sqlite3.Error) as error:
            return f"Its games could not be rescued ({cause_of(error)}). {_after_overwriting(self._path)}"
        command = restore_command(self._path, rescued)
        return f"All its games have been rescued. To go on with them, stop the server and run: {command}"

    def _give_up(self, what: str, remedy: str) -> None:
        self._advice = f"{what} while the server was running, so play has stopped. {remedy}"
        log.critical(self._advice)
        self.trouble = StoreError("The database's file is no longer the one that was opened.")


def _after_overwriting(path: Path) -> str:
    return f"Stop the server. Start it again to serve what is in that file now, or first run: {restore_command(path)}"


def _identity(name: str) -> tuple[int, int] | None:
    try:
        status = os.stat(name)  # noqa: PTH116 - it runs at every commit
    except (FileNotFoundError, NotADirectoryError):
        return None
    return status.st_dev, status.st_ino
