"""Commits all tables' changes as one group, and only then lets their output go."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Final

from lastcard.runtime.clock import Clock
from lastcard.runtime.room import Room
from lastcard.store.base import Change, Store

log = logging.getLogger(__name__)

# A commit costs much the same for one table or fifty, so a busy server spaces them out. A quiet one never waits.
GAP_SECONDS_PER_TABLE: Final = 0.002
MAX_GAP_SECONDS: Final = 0.010


class Committer:
    def __init__(self, store: Store, clock: Clock) -> None:
        self.healthy = True
        self.max_gap_seconds = MAX_GAP_SECONDS
        self.moves = 0
        # Is given each commit's seconds.
        self.on_commit: Callable[[float], None] = lambda seconds: None
        self._store = store
        self._clock = clock
        self._waiting: dict[Room, None] = {}
        self._task: asyncio.Task[None] | None = None
        self._finishing = False

    def request(self, room: Room) -> None:
        if self._finishing:
            return
        self._waiting[room] = None
        if self._task is None:
            self._task = asyncio.create_task(self._commit_while_needed())

    async def finish(self) -> None:
        """Commits what is waiting now, and nothing after it."""
        self._finishing = True
        while self._task:
            await asyncio.wait([self._task])

    def failed(self, error: Exception) -> None:
        if self.healthy:
            log.error("the database failed; play is paused", extra={"error": repr(error)})
        self.healthy = False

    async def check(self) -> None:
        """Finds out whether the database takes writes."""
        try:
            await self._store.probe()
        except Exception as error:
            self.failed(error)
        else:
            if not self.healthy:
                log.warning("the database works again")
            self.healthy = True

    async def _commit_while_needed(self) -> None:
        try:
            while self._waiting:
                rooms = [room for room in self._waiting if not room.closed]
                self._waiting = {}
                started = time.perf_counter()
                await self._commit(rooms)
                gap = min(self.max_gap_seconds, (len(rooms) - 1) * GAP_SECONDS_PER_TABLE)
                await asyncio.sleep(max(0, started + gap - time.perf_counter()))
        finally:
            self._task = None

    async def _commit(self, rooms: list[Room]) -> None:
        started, changes = time.perf_counter(), {}
        for room in rooms:
            try:
                changes[room] = room.begin_commit()
            except Exception as error:
                room.fail(error)
        try:
            await self._write(list(changes.items()))
        except Exception as error:
            self.failed(error)
            for room in rooms:
                room.close("not_saved")
        else:
            self.on_commit(time.perf_counter() - started)

    async def _write(self, changes: list[tuple[Room, Change]]) -> None:
        """Commits, and lets the output go. Closes rooms that are no longer ours, and finds rejected ones by halving."""
        # A table that has closed may have been loaded again since, and its old changes would corrupt it.
        changes = [(room, change) for room, change in changes if not room.closed]
        try:
            lost = await self._store.commit([change for _, change in changes], self._clock.date())
        except self._store.rejections as error:
            if len(changes) == 1:
                changes[0][0].fail(error)
            elif changes:
                await self._write(changes[: len(changes) // 2])
                await self._write(changes[len(changes) // 2 :])
            return
        now = self._clock.now()
        for room, change in changes:
            if room.id in lost:
                room.close("restarting")
                continue
            self.moves += change.moves
            try:
                room.committed(now)
            except Exception as error:
                room.fail(error)
