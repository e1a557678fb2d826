"""Fills a database with finished matches, played by the real table code without sockets."""

import time
from pathlib import Path
from random import Random

from lastcard import Rules
from lastcard.store.base import Change
from lastcard.store.sqlite import SqliteStore
from lastcard.table import hosting, play, seating
from lastcard.table.settings import Settings
from lastcard.table.table import Table

MATCHES_PER_COMMIT = 500


async def store_matches(db: Path, count: int, rules: Rules) -> str:
    """Each is one person's, against three bots. Returns the last one's replay id."""
    store, chance, replay = SqliteStore(db), Random(), ""
    changes: list[Change] = []
    for left in reversed(range(count)):
        table = Table.new(rules, Settings(), chance)
        seating.seat_person(table, chance.randbytes(16).hex(), "Player")
        for _ in range(3):
            table.state.seats.append(hosting.new_bot(table, "normal"))
        await store.create(table.take_snapshot(), time.time())
        table_id = await store.find(table.state.code)
        replay = _play_out(table, chance)
        changes.append(Change(table_id or 0, 0, "", table.take_snapshot()))
        if left % MATCHES_PER_COMMIT == 0:
            await store.commit(changes, time.time())
            changes = []
    await store.close()
    return replay


def _play_out(table: Table, chance: Random) -> str:
    while table.phase != "finished":
        play.deal(table)
        match = table.match
        while match and not match.round_over:
            legal = match.legal_moves(match.turn)
            play.make_move(table, match, match.turn, legal[-1] if legal[-1].card is None else chance.choice(legal))
    return table.state.round.replay if table.state.round else ""
