"""The store on PostgreSQL, which many nodes share.

Each write is a single statement, so a node that freezes holds no lock.
"""

import asyncio
import contextlib
import secrets
from collections.abc import Sequence
from typing import Any, Final, Self

import psycopg

from lastcard.store.base import Change, Claimed, Node, Store, StoreError
from lastcard.store.postgres_commit import commit_statement
from lastcard.store.postgres_connection import connect
from lastcard.store.postgres_errors import REJECTIONS, explained
from lastcard.store.postgres_pool import Pool, on_own_thread
from lastcard.store.postgres_rights import LOST_ROW_RIGHTS, lost_row_rights
from lastcard.store.postgres_setup import migrate
from lastcard.table.changes import Snapshot
from lastcard.table.refusals import Refusal
from lastcard.table.state import FORMAT

LEASE_SECONDS: Final = 2.0
REQUEST_CONNECTIONS: Final = 6

_LEASE_END: Final = f"clock_timestamp() + interval '{LEASE_SECONDS} seconds'"
# A node's tables are its own for as long as its row exists. Renewing that row and deleting it take turns.
_FREE_TO_US: Final = "(node = $1 OR NOT EXISTS (SELECT FROM nodes WHERE token = node))"

_CREATE: Final = """
WITH new AS (INSERT INTO tables (snapshot, played, updated_at) VALUES ($1, $2, $3) RETURNING id),
log AS (INSERT INTO logs (table_id) SELECT id FROM new),
code AS (INSERT INTO codes SELECT id, $4 FROM new)
INSERT INTO seats SELECT id, unnest($5::text[]) FROM new
"""

_LOAD: Final = """
SELECT epoch, node, url, CASE WHEN node = $1 THEN snapshot END, moves
FROM logs JOIN tables ON id = table_id LEFT JOIN nodes ON token = node WHERE id = $2
"""


class PostgresStore(Store):
    rejections = REJECTIONS

    def __init__(self, node_url: str) -> None:
        """`node_url` is where the other nodes reach this one."""
        self._node_url = node_url

    async def open(self, url: str) -> Self:
        # Apart, so that a rush of requests holds up neither a commit nor the lease.
        self._pools = [Pool(url, size) for size in (REQUEST_CONNECTIONS, 1, 1)]
        self._requests, self._commits, self._lease = self._pools
        with explained(url), contextlib.ExitStack() as on_failure:
            on_failure.callback(self._close_pools)
            # A pooler lets us in with no database behind it, and a migration has no time limit.
            await self._lease.fetch("SELECT")
            await on_own_thread(lambda: _migrate(url))
            for pool in (self._requests, self._commits):
                await pool.fetch("SELECT")
            await self.renew()
            on_failure.pop_all()
        return self

    async def renew(self) -> set[str]:
        # When one connection has died in silence, as in a failover, so have the rest. Each would take its time to fail.
        watchdog = asyncio.get_running_loop().call_later(LEASE_SECONDS, self._cut_connections)
        try:
            return await self._renew()
        finally:
            watchdog.cancel()

    async def _renew(self) -> set[str]:
        if not await self._lease.fetch(
            f"UPDATE nodes SET lease_until = {_LEASE_END} WHERE token = $1 RETURNING true", self.token
        ):
            token = secrets.token_hex(16)
            await self._lease.fetch(f"INSERT INTO nodes VALUES ($1, $2, {_LEASE_END}, {FORMAT})", token, self._node_url)
            self.token = token
        alive = await self._lease.fetch(
            "WITH dead AS (DELETE FROM nodes WHERE lease_until < clock_timestamp() RETURNING token)"
            " SELECT token FROM nodes EXCEPT SELECT token FROM dead"
        )
        return {token for (token,) in alive}

    async def create(self, snapshot: Snapshot, date: float) -> bool:
        try:
            await self._requests.fetch(_CREATE, snapshot.data, snapshot.played, date, snapshot.code, snapshot.devices)
        except psycopg.errors.UniqueViolation:
            return False
        return True

    async def claim(self, table_id: int) -> Claimed | Node | None:
        token = self.token
        take = f"UPDATE logs SET node = $1, epoch = epoch + 1 WHERE table_id = $2 AND {_FREE_TO_US} RETURNING epoch"
        claimed = await self._requests.fetch(take, token, table_id)
        # A statement of its own, so that it sees a commit for which the first one had to wait.
        rows = await self._requests.fetch(_LOAD, token, table_id)
        if not rows:
            return None
        [(epoch, node, url, snapshot, moves)] = rows
        if node is None:
            raise Refusal("newer_version")
        if url and node != token:
            return Node(url, node)
        if url and claimed == [(epoch,)] and token == self.token:
            return Claimed(epoch, snapshot, moves)
        raise StoreError("A lease ended while a table was being claimed.")

    async def commit(self, changes: list[Change], date: float) -> set[int]:
        sql, columns = commit_statement(changes, date)
        ours = {table_id for (table_id,) in await self._commits.fetch(sql, *columns)}
        return {change.table_id for change in changes} - ours

    async def untouched(self, played: bool, since: float, limit: int) -> list[int]:
        """Leaves out the tables of other nodes, which alone know whether those are in use."""
        rows = await self.fetch(
            "SELECT id FROM tables JOIN logs ON table_id = id"
            f" WHERE {_FREE_TO_US} AND played = $2 AND updated_at < $3 ORDER BY updated_at LIMIT $4",
            self.token,
            played,
            since,
            limit,
        )
        return [table_id for (table_id,) in rows]

    async def delete(self, table_ids: list[int]) -> None:
        await self._requests.fetch(
            "DELETE FROM tables WHERE id IN"
            f" (SELECT table_id FROM logs WHERE {_FREE_TO_US} AND table_id = ANY($2::bigint[]) FOR UPDATE SKIP LOCKED)",
            self.token,
            table_ids,
        )

    async def drop_result(self, device: str, replay: str) -> None:
        await self._requests.fetch("DELETE FROM results WHERE device = $1 AND replay = $2", device, replay)

    async def probe(self) -> None:
        for (role,) in await self._commits.fetch(LOST_ROW_RIGHTS):
            raise lost_row_rights(role)
        await self._commits.fetch("UPDATE versions SET version = version")

    async def fetch(self, sql: str, *arguments: object) -> Sequence[Sequence[Any]]:
        return await self._requests.fetch(sql, *arguments)

    async def close(self) -> None:
        """Gives up this node's tables at once. If the database cannot be reached, the lease runs out instead."""
        leaving = asyncio.create_task(self._leave())
        await asyncio.wait([leaving], timeout=LEASE_SECONDS)
        self._close_pools()

    async def _leave(self) -> None:
        with contextlib.suppress(Exception):
            await self._lease.fetch("DELETE FROM nodes WHERE token = $1", self.token)

    def _cut_connections(self) -> None:
        for pool in self._pools:
            pool.cut()

    def _close_pools(self) -> None:
        for pool in self._pools:
            pool.close()


def _migrate(url: str) -> None:
    with connect(url) as database:
        migrate(database)
