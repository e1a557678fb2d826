"""The faults that the simulation injects. The server may log those, and close tables for them, and nothing else."""

import logging
import sqlite3


class TableFault(Exception):
    """Thrown into one table."""


class Rejection(sqlite3.IntegrityError):
    """The database refuses one table's rows."""


class DiskFault(sqlite3.OperationalError):
    """A write fails as a whole."""

    sqlite_errorcode = sqlite3.SQLITE_IOERR


class ExpectedFaults(logging.Handler):
    def __init__(self, require):
        super().__init__()
        self._require = require
        # The reasons for which each room may close.
        self._closing = {}
        self._disk_faults = 0
        self._paused = False

    def table_fault(self, room):
        self._closing.setdefault(room, set()).add("server_error")

    def disk_fault(self, rooms):
        self._disk_faults += 1
        for room in rooms:
            self._closing.setdefault(room, set()).add("not_saved")

    def check_closing(self, room, reason):
        self._require(reason in self._closing.get(room, ()), f"a table closed with {reason}, for no fault of its own")

    def emit(self, record):
        self._require(
            self._expected(record), f"the server logged: {self.format(record)} {getattr(record, 'error', '')}"
        )

    def _expected(self, record):
        match record.getMessage():
            case "table failed":
                hit = any(room.id == record.table and "server_error" in why for room, why in self._closing.items())
                return hit and isinstance(record.exc_info[1], TableFault | Rejection)
            case "the database failed; play is paused" | "a request to the database failed" as message:
                self._disk_faults -= 1
                self._paused |= "paused" in message
                return self._disk_faults >= 0 and record.error.startswith("DiskFault")
            case "the database works again":
                was_paused, self._paused = self._paused, False
                return was_paused
        return False
