"""The real SQLite store, whose writes happen when the simulation says so, and fail when it says so."""

import asyncio
from collections import deque

from lastcard.store.sqlite import SqliteStore
from tests.simulation.faults import DiskFault, Rejection


class SimulatedDisk(SqliteStore):
    def __init__(self, path, audit):
        super().__init__(path)
        # A simulated crash leaves the operating system running.
        self._writer.execute("PRAGMA synchronous = OFF")
        self.queue = deque()
        # Rooms whose changes are refused.
        self.rejected = set()
        self._audit = audit
        self._written = None

    async def commit(self, changes, date):
        self._written = self._audit.committing(changes)
        if any(self._audit.rooms[change.table_id] in self.rejected for change in changes):
            self._written = None
            await self._on(self._write_thread, lambda: None)
            raise Rejection
        lost = await super().commit(changes, date)
        if self._written:
            # There was nothing to write.
            self._take_callback()()
        return lost

    def turn(self, fault=None):
        """Does the oldest write. A fault "before" it loses it; one "after" it keeps it and still reports failure."""
        answer, work, written = self.queue.popleft()
        if fault != "before":
            result = work()
            if written:
                written()
        if fault:
            answer.set_exception(DiskFault())
        else:
            answer.set_result(result)

    def stored(self, table_id):
        sql = "SELECT snapshot, coalesce(moves, '') FROM tables LEFT JOIN logs ON table_id = id WHERE id = ?"
        return self._reader.execute(sql, (table_id,)).fetchone()

    async def _on(self, thread, work, *arguments):
        if thread is self._read_thread:
            return work(*arguments)
        answer = asyncio.get_running_loop().create_future()
        self.queue.append((answer, lambda: work(*arguments), self._take_callback()))
        return await answer

    def _take_callback(self):
        written, self._written = self._written, None
        return written
