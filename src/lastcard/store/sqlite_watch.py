"""Notices when a running server's SQLite file is deleted, moved, replaced or overwritten. SQLite would carry on."""

import logging
import os
import sqlite3
import threading
from pathlib import Path
from typing import Final

from lastcard.store.base import StoreError
from lastcard.store.sqlite_copies import cause_of, copy_to, name_beside, restore_command
from lastcard.store.sqlite_stamps import UNSTAMPED, Page, Stamp, side_file, token_in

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
        # It stays open, because closing it would release SQLite's own locks.
        self._file = path.open("rb", buffering=0)
        self._reading = threading.Lock()
        self._page = Page(*database.execute(_STAMP_PAGE).fetchone())
        self._seen = self._token_in_file(self._page)
        self._stamp, self._stamp_is_written = Stamp.after(self._seen or UNSTAMPED), False
        self._known = {*self._stamp, self._token_in_database()}
        self.probe()
        # From here on the file differs from every earlier copy of it.
        database.execute("PRAGMA wal_checkpoint")
        paths = [self._path, *(side_file(path, ending) for ending in ("wal", "shm", "lock"))]
        self._identities = {str(watched): _identity(str(watched)) for watched in paths}

    @property
    def file_is_ours(self) -> bool:
        return str(self._path) not in self._displaced() and self._holds_our_stamp()

    def all_is_well(self) -> bool:
        """False can be a false alarm, during a write. `check` tells."""
        return not self.trouble and self._holds_our_stamp() and not self._displaced()

    def check(self) -> None:
        """Raises StoreError, and the first time says what to do."""
        if not self.trouble:
            if self._is_overwritten():
                self._give_up(f"{self._path} was overwritten", _after_overwriting(self._path))
            elif displaced := self._displaced():
                self._give_up(f"{displaced[0]} was deleted, moved or replaced", self._rescue())
        if self.trouble:
            raise self.trouble.with_traceback(None)
        self.stamp_if_due()

    def stamp_if_due(self) -> None:
        if self._seen == self._stamp.token:
            self._stamp, self._stamp_is_written = Stamp.after(self._stamp.token), False
            self._known = set(self._stamp)
        if not self._stamp_is_written:
            self.probe()

    def probe(self) -> None:
        """Writes the stamp."""
        filler = self._stamp.encode()
        self._database.execute("REPLACE INTO probe VALUES (1, ?)", (filler + os.urandom(PROBE_BYTES - len(filler)),))
        self._stamp_is_written = True

    def close(self) -> None:
        """After the database."""
        self._file.close()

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
        self._seen = self._token_in_file(self._page)
        return self._seen in self._known

    def _token_in_file(self, page: Page) -> bytes | None:
        with self._reading:
            return token_in(self._file, page)

    def _token_in_database(self) -> bytes:
        rows = self._database.execute("SELECT substr(filler, 1, 100) FROM probe").fetchall()
        return Stamp.within(rows[0][0] if rows else b"").token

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
        log.critical(f"{what} while the server was running, so play has stopped. {remedy}")
        self.trouble = StoreError("The database's file is no longer the one that was opened.")


def _after_overwriting(path: Path) -> str:
    return f"Stop the server. Start it again to serve what is in that file now, or first run: {restore_command(path)}"


def _identity(name: str) -> tuple[int, int] | None:
    try:
        status = os.stat(name)  # noqa: PTH116 - it runs at every commit
    except OSError:
        return None
    return status.st_dev, status.st_ino
