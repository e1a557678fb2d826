"""Keeps the tables that have someone connected in memory, and loads the others on demand."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable
from random import Random
from typing import Final, TypeVar

from lastcard.game.rules import Rules
from lastcard.runtime.budgets import Budgets
from lastcard.runtime.clock import Clock
from lastcard.runtime.committer import Committer
from lastcard.runtime.footprint import charge_for_table
from lastcard.runtime.outbox import Encode
from lastcard.runtime.quota import UNLIMITED, Quota
from lastcard.runtime.room import Room
from lastcard.store.base import Claimed, Node, Store, TableDamaged
from lastcard.table import formats
from lastcard.table.refusals import PassingReason, Refusal
from lastcard.table.settings import Level, Settings
from lastcard.table.state import TableState
from lastcard.table.table import Table, new_lobby
from lastcard.table.unsaved import first_snapshot

log = logging.getLogger(__name__)
T = TypeVar("T")

DAY_SECONDS: Final = 86_400
LOBBY_DAYS: Final = 7
EXPIRY_BATCH: Final = 200
# A round takes memory as it goes on, so an address may keep only so many open that are ten times the usual length.
LONG_ROUND_EVENTS: Final = 1000
MAX_LONG_ROUNDS: Final = 50
# A commit that takes longer than this is left unacknowledged.
STOP_SECONDS: Final = 3


class Elsewhere(Exception):
    """Another node runs the table."""

    def __init__(self, node: Node) -> None:
        self.node = node


class Runtime:
    """`rng` makes every secret, so outside a simulation it is a SystemRandom."""

    def __init__(self, store: Store, clock: Clock, rng: Random, encode: Encode, quota: Quota = UNLIMITED) -> None:
        self.store = store
        self.clock = clock
        self.budgets = Budgets(clock, quota)
        self.committer = Committer(store, clock)
        self.rooms: dict[int, Room] = {}
        self._rng = rng
        self._encode = encode
        self._loading: dict[int, asyncio.Task[Claimed | Node | None]] = {}
        # Tables that are being deleted, and so must not be loaded.
        self._expiring: set[int] = set()
        self._stopping = False

    async def create(
        self, device: str, name: str, bots: list[Level], rules: Rules, settings: Settings, address: str = ""
    ) -> str:
        """Stores a lobby with this device as its host, and returns its code."""
        while True:
            state = new_lobby(device, name, bots, rules, settings, self._rng)
            self._check_open()
            payer, first = self.budgets.of(address), first_snapshot(state)
            if not payer.may_store:
                raise Refusal("too_much_stored")
            charge_for_table(payer, first)
            if await self.ask(self.store.create(first, self.clock.date())):
                return state.setup.code

    async def open(self, code: str) -> Room:
        """Raises Refusal or Elsewhere."""
        self._check_open()
        table_id = await self.ask(self.store.find(code))
        if table_id is None or table_id in self._expiring:
            raise Refusal("unknown_table")
        while (room := self.rooms.get(table_id)) is None or room.closed:
            self._check_open()
            if table_id not in self._loading:
                self._loading[table_id] = asyncio.create_task(self._ask(self.store.claim(table_id)))
            claim = self._loading[table_id]
            await asyncio.wait([claim])
            # The first to hear builds the table, in their own turn.
            if first := self._loading.get(table_id) is claim:
                del self._loading[table_id]
            claimed = _ours(claim.result())
            if first:
                self._check_open()
                self.rooms[table_id] = self._load(table_id, claimed)
        return room

    async def ask(self, request: Awaitable[T]) -> T:
        """Waits for the store, and turns its failure into a refusal."""
        # A task of its own, so that it holds no connection or lock while its caller waits for a turn.
        return await asyncio.create_task(self._ask(request))

    async def tidy(self) -> None:
        """Drops idle and surplus tables, restarts clocks after a sleep, and tries a failing database. Once a second."""
        long_rounds: Counter[str] = Counter()
        for room in list(self.rooms.values()):
            match = room.table.play.match
            if match and len(match.round.history) > LONG_ROUND_EVENTS and (keeper := room.keeper()):
                long_rounds[keeper] += 1
                if long_rounds[keeper] > MAX_LONG_ROUNDS:
                    room.close("too_many_connections")
            if room.closed or room.idle:
                room.close("restarting")
                del self.rooms[room.id]
            room.notice_sleep()
        if not self.committer.healthy:
            await self.committer.check()

    async def inspect(self) -> None:
        """So that a lost database is noticed while nobody writes to it. Call once a second."""
        try:
            await self.store.inspect()
        except Exception as error:
            self.committer.failed(error)
            self._close_rooms("not_saved")

    async def renew(self) -> set[str]:
        """Keeps this node's lease, and returns the living nodes. Losing it closes every room, as another may run it."""
        token = self.store.token
        try:
            living = await self.store.renew()
        except Exception as error:
            self.committer.failed(error)
            self._close_rooms("not_saved")
            raise Refusal("not_saved") from None
        if self.store.token != token:
            log.warning("the lease ran out; this node has joined afresh")
            self._close_rooms("restarting")
        return living

    async def expire(self, retention_days: float | None) -> None:
        """Deletes old lobbies that never started, and played tables past the operator's retention period."""
        for played, days in ((False, LOBBY_DAYS), (True, retention_days)):
            while days is not None:
                since = self.clock.date() - days * DAY_SECONDS
                old = await self.ask(self.store.untouched(played, since, EXPIRY_BATCH))
                self._expiring = set(old) - self.rooms.keys() - self._loading.keys()
                if not self._expiring:
                    break
                try:
                    await self.ask(self.store.delete(sorted(self._expiring)))
                finally:
                    self._expiring = set()

    async def stop(self) -> None:
        """Finishes the commit under way, lets go of the store and its tables, and tells everyone to reconnect."""
        self._stopping = True
        await asyncio.wait(
            [asyncio.create_task(self.committer.finish()), *self._loading.values()], timeout=STOP_SECONDS
        )
        await self.store.close()
        self._close_rooms("restarting")
        self.budgets.lift()

    def _close_rooms(self, reason: PassingReason) -> None:
        for room in self.rooms.values():
            room.close(reason)

    def _check_open(self) -> None:
        if self._stopping:
            raise Refusal("restarting")
        if not self.committer.healthy:
            raise Refusal("not_saved")

    async def _ask(self, request: Awaitable[T]) -> T:
        try:
            return await request
        except Refusal:
            raise
        except TableDamaged:
            log.error("stored table is unreadable")
            raise Refusal("table_damaged") from None
        except Exception as error:
            # One request's failure must not pause every table.
            if self.committer.healthy and not self._stopping:
                log.error("a request to the database failed", extra={"error": type(error).__name__})
                await self.committer.check()
            raise Refusal("not_saved") from None

    def _load(self, table_id: int, claimed: Claimed) -> Room:
        try:
            state = formats.read(claimed.snapshot, TableState, formats.TABLE)
            table = Table(state, claimed.log.decode(), self._rng, self.clock)
        except Refusal:
            raise
        except Exception as error:
            # The error's text could quote a card.
            log.error("stored table is unreadable", extra={"table": table_id, "error": type(error).__name__})
            raise Refusal("table_damaged") from None
        return Room(table_id, claimed, table, self.clock, self.budgets, self._encode, self.committer.request)


def _ours(claimed: Claimed | Node | None) -> Claimed:
    if claimed is None:
        raise Refusal("unknown_table")
    if isinstance(claimed, Node):
        raise Elsewhere(claimed)
    return claimed
