"""Puts a chosen position on a table. It lasts until the table is next loaded from the store."""

from lastcard import Match
from lastcard.table.results import Done


def rig(room, position):
    def replace_match(_now):
        play = room.table.play
        play.match = Match.from_position(**{"scores": play.match.scores, **position}, rules=room.table.setup.rules)
        play.match.round_number = play.round.number
        play.round.lineups = []
        play.position += 1
        # So that each is sent a whole view, as on joining.
        for client in room.table.presence.clients:
            client.member = None
        return Done(save=False)

    room.run(replace_match)
