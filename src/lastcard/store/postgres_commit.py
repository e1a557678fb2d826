"""Builds the one statement that commits a batch of changes on PostgreSQL.

It is planned afresh each time, so it has only the parts that have something to write.
"""

from collections.abc import Sequence
from typing import Final

from lastcard.store.base import Change
from lastcard.store.rows import Rows

# Every write hangs on `ours`: the tables whose epoch is still the one that we claimed.
_LOGS: Final = """ours AS (
    UPDATE logs SET moves = CASE WHEN replaced THEN '' ELSE moves || added END
    FROM unnest({}::bigint[], {}::bigint[], {}::bytea[], {}::boolean[]) AS c (id, claimed, added, replaced)
    WHERE table_id = id AND epoch = claimed RETURNING id
)"""
_TABLES: Final = """snapshots AS (
    UPDATE tables SET snapshot = s.snapshot, played = s.played, updated_at = s.updated_at
    FROM unnest({}::bigint[], {}::bytea[], {}::boolean[], {}::float8[]) AS s (id, snapshot, played, updated_at)
    JOIN ours USING (id) WHERE tables.id = s.id
)"""
_CODES: Final = """new_codes AS (
    INSERT INTO codes SELECT * FROM unnest({}::bigint[], {}::text[]) AS c (id) JOIN ours USING (id)
)"""
_SEATS: Final = """seated AS (
    SELECT * FROM unnest({}::bigint[], {}::text[]) AS s (id, device) JOIN ours USING (id)
), old_seats AS (
    DELETE FROM seats USING ours
    WHERE table_id = id AND id = ANY({}::bigint[]) AND (table_id, device) NOT IN (SELECT * FROM seated)
), new_seats AS (
    INSERT INTO seats SELECT * FROM seated ON CONFLICT DO NOTHING
)"""
_ROUNDS: Final = """new_rounds AS (
    INSERT INTO rounds SELECT * FROM unnest({}::bigint[], {}::text[], {}::int[], {}::bytea[])
    AS r (id, replay, number, data) JOIN ours USING (id)
)"""
_RESULTS: Final = """new_results AS (
    INSERT INTO results
    SELECT * FROM unnest({}::bigint[], {}::text[], {}::text[], {}::float8[], {}::int[], {}::int[], {}::bytea[])
    AS r (id, device, replay, ended_at, won, rounds_won, data) JOIN ours USING (id)
)"""


def commit_statement(changes: list[Change], date: float) -> tuple[str, list[list[object]]]:
    """With its arguments. It selects the ids of the tables that are still ours."""
    rows = Rows([(change.table_id, change.snapshot) for change in changes if change.snapshot], date)
    logs = [(c.table_id, c.epoch, c.log.encode(), c.snapshot is not None) for c in changes]
    optional = {
        _TABLES: _columns(rows.tables, 4),
        _CODES: _columns(rows.codes, 2),
        _SEATS: _columns(rows.seats, 2) + _columns(rows.reseated, 1),
        _ROUNDS: _columns(rows.rounds, 4),
        _RESULTS: _columns(rows.results, 7),
    }
    parts = {_LOGS: _columns(logs, 4)} | {part: columns for part, columns in optional.items() if any(columns)}
    arguments = [column for columns in parts.values() for column in columns]
    numbered = ", ".join(parts).format(*(f"${number}" for number in range(1, len(arguments) + 1)))
    return f"WITH {numbered} SELECT id FROM ours", arguments


def _columns(rows: Sequence[Sequence[object]], width: int) -> list[list[object]]:
    return [[row[index] for row in rows] for index in range(width)]
