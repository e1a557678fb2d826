"""Puts a chosen position on a table. It lasts until the table is next loaded from the store."""

from lastcard import Match
from lastcard.table import pacing
from lastcard.table.announce import announce


def rig(table, position):
    position = {"scores": table.match.scores, **position}
    table.match = Match.from_position(**position, rules=table.state.rules)
    table.match.round_number = table.state.round.number
    table.state.position += 1
    pacing.restart_clock(table)
    announce(table, list(table.presence.joined))
