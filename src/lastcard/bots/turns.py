"""Who moves next when nobody is racing."""

from lastcard.game.match import Match


def seat_to_move(match: Match) -> int:
    """Under jump-in, whoever holds the top card's twin always gets there first."""
    if match.rules.jump_in:
        for seat in range(match.players):
            if seat != match.turn and match.legal_moves(seat):
                return seat
    return match.turn
