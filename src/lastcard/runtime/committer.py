"""Commits all tables' changes as one group, and only then lets their output go."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Final

from lastcard.runtime.clock import Clock
from lastcard.runtime.room import Room
from lastcard.store.base import Store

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
        await self.drained()

    async def drained(self) -> None:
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
        started = time.perf_counter()
        try:
            changes = [room.begin_commit() for room in rooms]
            lost = await self._store.commit(changes, self._clock.now())
        except Exception as error:
            self.failed(error)
            for room in rooms:
                room.close("not_saved")
            return
        self.on_commit(time.perf_counter() - started)
        for room, change in zip(rooms, changes, strict=True):
            if room.id in lost:
                room.close("restarting")
            else:
                self.moves += change.moves
                room.committed()
