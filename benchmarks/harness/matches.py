"""Fills a database with finished matches, played by the real table code without sockets."""

from pathlib import Path
from random import Random

from lastcard import Rules
from lastcard.runtime.clock import Clock
from lastcard.store.base import Change
from lastcard.store.sqlite import SqliteStore
from lastcard.table.actions import playing
from lastcard.table.codes import new_code
from lastcard.table.runner import Runner
from lastcard.table.settings import Settings
from lastcard.table.table import Table, new_lobby
from lastcard.table.unsaved import first_snapshot

MATCHES_PER_COMMIT = 500


async def store_matches(db: Path, count: int, rules: Rules) -> str:
    """Each is one person's, against three bots. Returns the last one's replay id."""
    store, rng, clock, replay = SqliteStore(db), Random(), Clock(), ""
    changes: list[Change] = []
    for left in reversed(range(count)):
        state = new_lobby(rng.randbytes(16).hex(), "Player", ["normal"] * 3, rules, Settings(), rng)
        await store.create(first_snapshot(state), clock.date())
        runner = Runner(Table(state, "", rng, clock))
        replay = _play_out(runner)
        changes.append(Change(await store.find(state.setup.code) or 0, 0, *runner.unsaved.take()))
        if left % MATCHES_PER_COMMIT == 0:
            await store.commit(changes, clock.date())
            changes = []
    await store.close()
    return replay


async def store_endless_rounds(db: Path, count: int, device: str) -> list[str]:
    """Tables of nine experts, whose round is as long as one can be, since nobody has called. Returns their codes."""
    store, rng, clock = SqliteStore(db), Random(1), Clock()
    runner = Runner(Table(new_lobby(device, "Player", ["expert"] * 9, Rules(), Settings(), rng), "", rng, clock))
    table = runner.table
    runner.settle(playing.deal(table), 0)
    while (match := table.play.match) and not table.play.overlong:
        legal = [move for move in match.legal_moves(match.turn) if move.text != "uno"]
        runner.settle(playing.make_move(table, match, match.turn, rng.choice(legal)), 0)
    codes = [new_code(rng) for _ in range(count)]
    for code in codes:
        table.change_setup(code=code, settings=Settings(pace_ms=0))
        state = table.state()
        assert state.play.round
        state.play.round.replay = rng.randbytes(12).hex()
        await store.create(first_snapshot(state), clock.date())
    await store.close()
    return codes


def _play_out(runner: Runner) -> str:
    table = runner.table
    while table.phase != "finished":
        runner.settle(playing.deal(table), 0)
        match = table.play.match
        while match and not match.round_over:
            legal = match.legal_moves(match.turn)
            move = legal[-1] if legal[-1].card is None else table.rng.choice(legal)
            runner.settle(playing.make_move(table, match, match.turn, move), 0)
    return table.play.round.replay if table.play.round else ""
