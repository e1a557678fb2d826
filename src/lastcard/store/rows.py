"""Sorts a batch's snapshots into the rows that each database writes."""

from lastcard.table.changes import Snapshot


class Rows:
    """Each row starts with its table's id."""

    def __init__(self, snapshots: list[tuple[int, Snapshot]], date: float) -> None:
        self.tables = [(id_, taken.data, taken.played, date) for id_, taken in snapshots]
        self.codes = [(id_, taken.code) for id_, taken in snapshots if taken.code]
        self.reseated = [(id_,) for id_, taken in snapshots if taken.devices is not None]
        self.seats = [(id_, device) for id_, taken in snapshots for device in taken.devices or ()]
        self.rounds = [(id_, row.replay, row.number, row.data) for id_, taken in snapshots for row in taken.rounds]
        self.results = [
            (id_, row.device, row.replay, date, row.won, row.rounds_won, row.data)
            for id_, taken in snapshots
            for row in taken.results
        ]
