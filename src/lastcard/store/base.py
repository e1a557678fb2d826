"""The store's interface, and the reads that are the same SQL on every database."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Final

from msgspec import Struct

from lastcard.table.changes import Snapshot

HOME_ROWS: Final = 30


class StoreError(Exception):
    """The database cannot be used. The message is one line, and gives the remedy."""


class TableDamaged(Exception):
    """One table's rows cannot be read, though the database works."""


class Change(Struct, gc=False):
    """`log` extends the table's log; a `snapshot` empties it instead. Either may be empty."""

    table_id: int
    epoch: int
    log: str
    snapshot: Snapshot | None
    # How many plays and draws it holds, for the metrics.
    moves: int = 0


class Claimed(Struct):
    """A table that this process now runs. Only commits with this `epoch` count."""

    epoch: int
    snapshot: bytes
    log: bytes


class Node(Struct):
    """Another node, which runs a table. It takes forwarded players from whoever shows its `token`."""

    url: str
    token: str


class Store(ABC):
    # This node's secret name, where several share the store. It changes when the node has lost its lease.
    token: str | None = None
    # A commit that raises one of these wrote nothing, and the fault lies with a change in it, not with the database.
    rejections: tuple[type[Exception], ...]

    async def renew(self) -> set[str]:
        """Extends this node's lease on its tables, and returns the tokens of the nodes that hold one."""
        return set()

    async def inspect(self) -> None:  # noqa: B027
        """Raises if the database is no longer the one that was opened. Call once a second."""

    @abstractmethod
    async def create(self, snapshot: Snapshot, date: float) -> bool:
        """Stores a new table. False if its code is taken."""

    @abstractmethod
    async def claim(self, table_id: int) -> Claimed | Node | None:
        """Loads a table as every earlier commit left it, unless another node has it. None if it no longer exists.

        Raises Refusal where it is left to a newer node, and none is running.
        """

    @abstractmethod
    async def commit(self, changes: list[Change], date: float) -> set[int]:
        """Makes all changes durable at once, but for the tables returned: those are no longer ours."""

    @abstractmethod
    async def delete(self, table_ids: list[int]) -> None:
        """Removes tables with all that belongs to them."""

    @abstractmethod
    async def drop_result(self, device: str, replay: str) -> None:
        """Takes a past match off one device's home page."""

    @abstractmethod
    async def probe(self) -> None:
        """Writes something, and raises if that fails."""

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def fetch(self, sql: str, *arguments: object) -> Sequence[Sequence[Any]]:
        """Runs a query whose placeholders are $1, $2 and so on."""

    async def find(self, code: str) -> int | None:
        """The table that has, or once had, this invitation code."""
        rows = await self.fetch("SELECT table_id FROM codes WHERE code = $1", code)
        return int(rows[0][0]) if rows else None

    async def unfinished(self, device: str, skip: int = 0) -> list[tuple[bytes, float]]:
        """Snapshots, and when they were taken, newest first."""
        rows = await self.fetch(
            # Only the ids are sorted, however many there are.
            "SELECT snapshot, updated_at FROM tables WHERE id IN (SELECT id FROM seats JOIN tables ON id = table_id"
            " WHERE device = $1 ORDER BY updated_at DESC, id LIMIT $2 OFFSET $3) ORDER BY updated_at DESC, id",
            device,
            HOME_ROWS,
            skip,
        )
        return [(snapshot, updated_at) for snapshot, updated_at in rows]

    async def shared_without(self, device: str) -> list[tuple[bytes, float]]:
        """As `unfinished`, for the latest tables at which several people sit, and this device does not."""
        rows = await self.fetch(
            "SELECT snapshot, updated_at FROM tables WHERE id IN (SELECT table_id FROM seats GROUP BY table_id"
            " HAVING count(*) > 1 AND count(CASE WHEN device = $1 THEN 1 END) = 0)"
            " ORDER BY updated_at DESC, id LIMIT $2",
            device,
            HOME_ROWS,
        )
        return [(snapshot, updated_at) for snapshot, updated_at in rows]

    async def results(self, device: str, skip: int = 0) -> list[tuple[str, float, bytes]]:
        """Replay ids, end times and results, newest first."""
        rows = await self.fetch(
            "SELECT replay, ended_at, data FROM results"
            " WHERE device = $1 ORDER BY ended_at DESC, replay LIMIT $2 OFFSET $3",
            device,
            HOME_ROWS,
            skip,
        )
        return [(replay, ended_at, data) for replay, ended_at, data in rows]

    async def tally(self, device: str) -> tuple[int, int, int, int]:
        """Matches played, matches won, rounds won and unfinished games."""
        [(played, won, rounds_won, unfinished)] = await self.fetch(
            "SELECT count(*), coalesce(sum(won), 0), coalesce(sum(rounds_won), 0),"
            " (SELECT count(*) FROM seats WHERE device = $1) FROM results WHERE device = $1",
            device,
        )
        return played, won, rounds_won, unfinished

    async def rounds(self, replay: str, first: int = 1, last: int = 2**31 - 1) -> list[bytes]:
        rows = await self.fetch(
            "SELECT data FROM rounds WHERE replay = $1 AND number BETWEEN $2 AND $3 ORDER BY number",
            replay,
            first,
            last,
        )
        return [data for (data,) in rows]

    async def last_round(self, replay: str) -> tuple[int, bytes] | None:
        """With its number."""
        rows = await self.fetch(
            "SELECT number, data FROM rounds WHERE replay = $1 ORDER BY number DESC LIMIT 1", replay
        )
        return (rows[0][0], rows[0][1]) if rows else None

    async def untouched(self, played: bool, since: float, limit: int) -> list[int]:
        """Tables with no snapshot after `since`, among those that were played or those that never were."""
        rows = await self.fetch(
            "SELECT id FROM tables WHERE played = $1 AND updated_at < $2 ORDER BY updated_at LIMIT $3",
            played,
            since,
            limit,
        )
        return [table_id for (table_id,) in rows]
