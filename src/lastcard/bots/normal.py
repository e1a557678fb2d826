"""The ordinary bot: sheds points, keeps its hand playable, and slows down whoever is about to go out."""

from collections.abc import Sequence

from lastcard.bots.base import Policy
from lastcard.game.cards import REVERSE, SKIP
from lastcard.game.moves import Move
from lastcard.game.view import View


class Normal(Policy):
    def pick(self, view: View, legal: Sequence[Move]) -> Move:
        return max(legal, key=lambda move: _worth(view, move))


def _worth(view: View, move: Move) -> float:
    card = move.card
    if card is None:
        return -100
    sizes = view.hand_sizes
    following = sizes[(view.seat + (1 if view.clockwise else -1)) % len(sizes)]
    shortest = min(size for seat, size in enumerate(sizes) if seat != view.seat)
    worth = 3.0 * sum(held.suit == move.suit for held in view.hand)
    if card.wild:
        # A wild is the surest way out, and the dearest card to be caught with.
        worth += 30 if shortest <= 2 else -20
    else:
        worth += card.points / 2
    if following <= 2 and (card.penalty or card.face in (SKIP, REVERSE)):
        worth += 15
    if move.target is not None:
        worth += 5 * (len(view.hand) - 1 - sizes[move.target])
    return worth
