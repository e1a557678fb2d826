"""What has happened at a table since its last commit."""

from typing import final

from msgspec.json import encode

from lastcard.game.outcome import Outcome
from lastcard.game.record import record_round
from lastcard.table.changes import ResultRow, RoundRow, Snapshot
from lastcard.table.play import STAND_IN_MARK
from lastcard.table.standings import result_rows
from lastcard.table.state import FORMAT, StoredRound, TableState
from lastcard.table.table import Table


def first_snapshot(state: TableState) -> Snapshot:
    return Snapshot(encode(state), False, state.setup.code, [m.device for m in state.roster.seats if m.device], [], [])


@final
class Unsaved:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._log = ""
        self._moves = 0
        self.snapshot_due = False
        self._rounds: list[RoundRow] = []
        self._results: list[ResultRow] = []
        self._saved_code: str = table.setup.code
        self._saved_devices = self._unfinished_devices()

    def add_move(self, outcome: Outcome) -> None:
        """The one that has just been made."""
        assert self._table.play.round
        self._log += self._table.play.round.moves[-1] + "\n"
        self._moves += outcome.advances

    def add_change(self, results: list[ResultRow]) -> None:
        self.snapshot_due = True
        self._results += results

    def add_finished_round(self) -> None:
        """For replays. A round that ends the match also adds each person's result."""
        match, stored = self._table.play.match, self._table.play.round
        assert match and stored
        names, winners = [player.name for player in stored.lineups[-1].players], match.winners
        moves = [line.removesuffix(STAND_IN_MARK) for line in stored.moves]
        finished = StoredRound(FORMAT, match.rules, winners, record_round(match, names, moves), stored.lineups)
        self._rounds.append(RoundRow(stored.replay, stored.number, encode(finished)))
        self._results += result_rows(self._table) if winners else []

    def take(self) -> tuple[str, Snapshot | None, int]:
        """Returns lines for the log, or a snapshot to replace it, and a count of moves. All then counts as saved."""
        log, moves, self._log, self._moves = self._log, self._moves, "", 0
        if not self.snapshot_due:
            return log, None, moves
        table, devices = self._table, self._unfinished_devices()
        snapshot = Snapshot(
            data=encode(table.state()),
            played=table.play.position > 0,
            code=table.setup.code if table.setup.code != self._saved_code else None,
            devices=devices if devices != self._saved_devices else None,
            rounds=self._rounds,
            results=self._results,
        )
        self._saved_code, self._saved_devices = table.setup.code, devices
        self.snapshot_due, self._rounds, self._results = False, [], []
        return "", snapshot, moves

    def _unfinished_devices(self) -> list[str]:
        seats = () if self._table.phase == "finished" else self._table.roster.seats
        return [member.device for member in seats if member.device and not member.dropped]
