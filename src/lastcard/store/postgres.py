"""The store on PostgreSQL, which many nodes share.

Each write is a single statement, so a node that freezes holds no lock.
"""

import asyncio
import contextlib
import secrets
from collections.abc import Sequence
from typing import Any, Final, Self
from weakref import WeakSet

import asyncpg

from lastcard.store.base import Change, Claimed, Node, Store, StoreError
from lastcard.store.postgres_setup import TIMEOUT_SECONDS, connect, explained, migrate
from lastcard.store.rows import Rows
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

# Every write hangs on `ours`: the tables whose epoch is still the one that we claimed.
_COMMIT: Final = """
WITH ours AS (
    UPDATE logs SET moves = CASE WHEN replaced THEN '' ELSE moves || added END
    FROM unnest($1::bigint[], $2::bigint[], $3::bytea[], $4::boolean[]) AS c (id, claimed, added, replaced)
    WHERE table_id = id AND epoch = claimed RETURNING id
), snapshots AS (
    UPDATE tables SET snapshot = s.snapshot, played = s.played, updated_at = s.updated_at
    FROM unnest($5::bigint[], $6::bytea[], $7::boolean[], $8::float8[]) AS s (id, snapshot, played, updated_at)
    JOIN ours USING (id) WHERE tables.id = s.id
), new_codes AS (
    INSERT INTO codes SELECT * FROM unnest($9::bigint[], $10::text[]) AS c (id) JOIN ours USING (id)
), seated AS (
    SELECT * FROM unnest($12::bigint[], $13::text[]) AS s (id, device) JOIN ours USING (id)
), old_seats AS (
    DELETE FROM seats USING ours
    WHERE table_id = id AND id = ANY($11::bigint[]) AND (table_id, device) NOT IN (SELECT * FROM seated)
), new_seats AS (
    INSERT INTO seats SELECT * FROM seated ON CONFLICT DO NOTHING
), new_rounds AS (
    INSERT INTO rounds SELECT * FROM unnest($14::bigint[], $15::text[], $16::int[], $17::bytea[])
    AS r (id, replay, number, data) JOIN ours USING (id)
), new_results AS (
    INSERT INTO results
    SELECT * FROM unnest($18::bigint[], $19::text[], $20::text[], $21::float8[], $22::int[], $23::int[], $24::bytea[])
    AS r (id, device, replay, ended_at, won, rounds_won, data) JOIN ours USING (id)
)
SELECT unnest($1) EXCEPT SELECT id FROM ours
"""

_LOAD: Final = """
SELECT epoch, node, url, CASE WHEN node = $1 THEN snapshot END, moves
FROM logs JOIN tables ON id = table_id LEFT JOIN nodes ON token = node WHERE id = $2
"""


class PostgresStore(Store):
    rejections = (
        asyncpg.IntegrityConstraintViolationError,
        asyncpg.DataError,
        asyncpg.ProgramLimitExceededError,
        asyncpg.PLPGSQLError,
    )

    def __init__(self, node_url: str) -> None:
        """`node_url` is where the other nodes reach this one."""
        self._node_url = node_url
        self._connections: WeakSet[asyncpg.Connection] = WeakSet()

    async def open(self, url: str) -> Self:
        with explained():
            async with await connect(url, 1) as unhurried:
                await migrate(unhurried)
            # Apart, so that a rush of requests holds up neither a commit nor the lease.
            self._requests, self._commits, self._lease = [
                await connect(url, size, command_timeout=TIMEOUT_SECONDS, init=self._track)
                for size in (REQUEST_CONNECTIONS, 1, 1)
            ]
            await self.renew()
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
            await self._lease.execute(
                f"INSERT INTO nodes VALUES ($1, $2, {_LEASE_END}, {FORMAT})", token, self._node_url
            )
            self.token = token
        alive = await self._lease.fetch(
            "WITH dead AS (DELETE FROM nodes WHERE lease_until < clock_timestamp() RETURNING token)"
            " SELECT token FROM nodes EXCEPT SELECT token FROM dead"
        )
        return {token for (token,) in alive}

    async def create(self, snapshot: Snapshot, date: float) -> bool:
        try:
            await self._requests.execute(_CREATE, snapshot.data, snapshot.played, date, snapshot.code, snapshot.devices)
        except asyncpg.UniqueViolationError:
            return False
        return True

    async def claim(self, table_id: int) -> Claimed | Node | None:
        token = self.token
        take = f"UPDATE logs SET node = $1, epoch = epoch + 1 WHERE table_id = $2 AND {_FREE_TO_US} RETURNING epoch"
        claimed = await self._requests.fetchval(take, token, table_id)
        # A statement of its own, so that it sees a commit for which the first one had to wait.
        row = await self._requests.fetchrow(_LOAD, token, table_id)
        if row is None:
            return None
        epoch, node, url, snapshot, moves = row
        if node is None:
            raise Refusal("newer_version")
        if url and node != token:
            return Node(url, node)
        if url and epoch == claimed and token == self.token:
            return Claimed(epoch, snapshot, moves)
        raise StoreError("A lease ended while a table was being claimed.")

    async def commit(self, changes: list[Change], date: float) -> set[int]:
        rows = Rows([(change.table_id, change.snapshot) for change in changes if change.snapshot], date)
        logs = [(c.table_id, c.epoch, c.log.encode(), c.snapshot is not None) for c in changes]
        columns = [
            *_columns(logs, 4),
            *_columns(rows.tables, 4),
            *_columns(rows.codes, 2),
            *_columns(rows.reseated, 1),
            *_columns(rows.seats, 2),
            *_columns(rows.rounds, 4),
            *_columns(rows.results, 7),
        ]
        return {table_id for (table_id,) in await self._commits.fetch(_COMMIT, *columns)}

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
        await self._requests.execute(
            "DELETE FROM tables WHERE id IN"
            f" (SELECT table_id FROM logs WHERE {_FREE_TO_US} AND table_id = ANY($2) FOR UPDATE SKIP LOCKED)",
            self.token,
            table_ids,
        )

    async def drop_result(self, device: str, replay: str) -> None:
        await self._requests.execute("DELETE FROM results WHERE device = $1 AND replay = $2", device, replay)

    async def probe(self) -> None:
        await self._commits.execute("UPDATE versions SET version = version")

    async def fetch(self, sql: str, *arguments: object) -> Sequence[Sequence[Any]]:
        rows: Sequence[Sequence[Any]] = await self._requests.fetch(sql, *arguments)
        return rows

    async def close(self) -> None:
        """Gives up this node's tables at once. If the database cannot be reached, the lease runs out instead."""
        leaving = asyncio.create_task(self._leave())
        await asyncio.wait([leaving], timeout=LEASE_SECONDS)
        for pool in (self._requests, self._commits, self._lease):
            pool.terminate()

    async def _leave(self) -> None:
        with contextlib.suppress(Exception):
            await self._lease.execute("DELETE FROM nodes WHERE token = $1", self.token)

    async def _track(self, connection: asyncpg.Connection) -> None:
        self._connections.add(connection)

    def _cut_connections(self) -> None:
        for connection in list(self._connections):
            connection.terminate()


def _columns(rows: Sequence[Sequence[object]], width: int) -> list[Sequence[object]]:
    return list(zip(*rows, strict=True)) or [()] * width
