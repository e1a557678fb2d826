"""A match's result, as each of its people's home page will list it."""

from msgspec.json import encode

from lastcard.table.changes import ResultRow
from lastcard.table.state import FORMAT, StoredResult
from lastcard.table.table import Table


def result_rows(table: Table) -> list[ResultRow]:
    """For a match that is over, or that is being ended early. None before it has finished a round."""
    match, stored, rounds = table.play.match, table.play.round, table.play.finished_rounds
    if not (match and stored and rounds):
        return []
    seats, winners = table.roster.seats[: match.players], match.winners
    names = [member.name for member in seats]
    forfeited = [seat for seat, player in enumerate(stored.lineups[-1].players) if player.forfeited] if winners else []
    return [
        ResultRow(
            member.device,
            stored.replay,
            int(seat in winners and seat not in forfeited),
            member.rounds_won,
            encode(StoredResult(FORMAT, seat, names, match.scores, winners, rounds, forfeited)),
        )
        for seat, member in enumerate(seats)
        if member.device and not member.dropped
    ]
