"""What a table's commits cost: the bytes that they write, and the bytes that they add to the store."""

from typing import Final, final

from lastcard.runtime.budgets import Budget
from lastcard.store.base import Change
from lastcard.table.changes import Snapshot

# Besides its data, with its entries in the indexes.
ROW_BYTES: Final = 200
# A table's own row, its log's, its code's and its seats'.
TABLE_ROWS: Final = 5


def charge_for_table(payer: Budget, first: Snapshot) -> None:
    payer.store(len(first.data) + TABLE_ROWS * ROW_BYTES)


@final
class Footprint:
    def __init__(self, snapshot_bytes: int, log_bytes: int) -> None:
        self._snapshot_bytes = snapshot_bytes
        self._log_bytes = log_bytes
        # Room that a round has taken is used again by the next.
        self._most_bytes = snapshot_bytes + log_bytes

    def charge(self, payer: Budget, change: Change) -> None:
        snapshot, added = change.snapshot, 0
        if snapshot:
            self._snapshot_bytes, self._log_bytes = len(snapshot.data), 0
            added += sum([len(row.data) + ROW_BYTES for row in snapshot.rounds])
            added += sum([len(row.data) + ROW_BYTES for row in snapshot.results])
            added += ROW_BYTES if snapshot.code else 0
            payer.spend(0, self._snapshot_bytes + added)
        elif change.log:
            self._log_bytes += len(change.log)
            # The whole row is written again.
            payer.spend(0, self._log_bytes)
        size = self._snapshot_bytes + self._log_bytes
        if size > self._most_bytes:
            added, self._most_bytes = added + size - self._most_bytes, size
        if added:
            payer.store(added)
