"""The ledger that counts what crashes lose must itself see each kind of loss."""

import sqlite3
from contextlib import closing

import pytest

from benchmarks.harness.ledger import Witness, share_ledgers
from benchmarks.harness.players import Board, Heard, Tally, open_tables, start_playing, until
from benchmarks.harness.serving import server_for


def heard(kind, position=5, hand=None, callers=0):
    return Heard(kind, Board(position, "R5", "R", 0, True, [2, 7], 80, callers=callers), hand=hand)


@pytest.mark.parametrize(
    ("view", "lost"),
    [
        (heard("view", hand=["R1", "R2"], callers=1), 0),
        (heard("view", position=6, hand=["R1"]), 0),
        (heard("view", position=4, hand=["R1", "R2"]), 1),
        (heard("view", hand=["R1", "R2"]), 1),
        (heard("view", hand=["R1", "B2"], callers=1), 1),
    ],
    ids=["nothing", "a move made meanwhile", "a move", "a call", "a card"],
)
def test_each_kind_of_loss_counts(view, lost):
    witness = Witness(Tally(), "join")
    for message in (heard("update", 4, ["R1", "R2"]), heard("update"), heard("update", callers=1)):
        witness.hear(message)
    witness.expect_view()
    witness.hear(view)
    assert witness.ledger.lost == lost


@pytest.mark.parametrize("sabotaged", [False, True])
async def test_a_call_that_stands_at_a_crash_is_kept_or_missed(db, sabotaged):
    class Caller(Witness):
        def hear(self, message):
            if message.board and message.board.callers:
                tally.playing = False
            super().hear(message)

    tally = Tally()
    with server_for(db) as server:
        tables = await open_tables(server.port, tally, 1, Caller)
        [ledger] = share_ledgers(tables)
        start_playing(tally, tables)
        await until(lambda: not tally.playing)
        server.kill()
        await until(lambda: not any(player.wire for player in tables[0]))
        with closing(sqlite3.connect(db, isolation_level=None)) as database:
            database.execute("UPDATE logs SET moves = substr(moves, 1, length(moves) - 6) WHERE ?", (sabotaged,))
        server.start()
        for player in tables[0]:
            await player.connect(server.port)
            player.hang_up()
    assert (ledger.lost > 0) == sabotaged
