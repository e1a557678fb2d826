"""Bots that hardly think: the easy level, and two to measure others against."""

from collections.abc import Sequence
from typing import Final

from lastcard.bots.base import Policy
from lastcard.game.cards import WILD
from lastcard.game.moves import UNO, Move
from lastcard.game.view import View

FORGOTTEN_CALLS: Final = 0.25


class RandomPlay(Policy):
    def pick(self, view: View, legal: Sequence[Move]) -> Move:
        return self.random.choice(legal)


class Baseline(Policy):
    """A random coloured card; else a Wild with a random colour; else a Wild Draw Four with its longest colour."""

    def pick(self, view: View, legal: Sequence[Move]) -> Move:
        colored = [move for move in legal if move.card and not move.card.wild]
        plain_wilds = [move for move in legal if move.card and move.card.face == WILD]
        if colored or plain_wilds:
            return self.random.choice(colored or plain_wilds)
        return _in_longest_color(view, [move for move in legal if move.card])


class Easy(Policy):
    """Plays any card, names a sensible colour, and forgets some of its calls."""

    def choose(self, view: View, legal: Sequence[Move]) -> Move:
        if UNO in legal and self.random.random() < FORGOTTEN_CALLS:
            legal = [move for move in legal if move is not UNO]
        return super().choose(view, legal)

    def pick(self, view: View, legal: Sequence[Move]) -> Move:
        move = self.random.choice(legal)
        if move.color is None:
            return move
        return _in_longest_color(view, [other for other in legal if other.card is move.card])


def _in_longest_color(view: View, wilds: list[Move]) -> Move:
    suits = [card.suit for card in view.hand]
    return max(wilds, key=lambda move: suits.count(move.suit))
