"""The chance that a hand holds some kind of card, given the cards that one seat has not seen."""

from __future__ import annotations

from typing import Final, final

from lastcard.game.cards import ALL_BITS, DRAW_TWO, FACE_BITS, PACK, REVERSE, SKIP, WILD, WILD_BITS, Card
from lastcard.game.view import View

ACTION_BITS: Final = FACE_BITS[SKIP] | FACE_BITS[REVERSE] | FACE_BITS[DRAW_TWO]
_COLORED_BITS: Final = ALL_BITS ^ WILD_BITS
_PAIRED_BITS: Final = sum({card.bit for card in PACK if PACK.count(card) == 2})
_PLAIN_WILD_BIT: Final = FACE_BITS[WILD]
_WILD_FOUR_BIT: Final = WILD_BITS ^ _PLAIN_WILD_BIT


@final
class Unseen:
    """The cards that are in the deck or in someone else's hand."""

    def __init__(self, view: View) -> None:
        # The coloured kinds with at least one card unseen, and those with two.
        self._once = _COLORED_BITS
        self._twice = _PAIRED_BITS
        self._wilds = 4
        self._wild_fours = 4
        for cards in (view.hand, view.discard, (view.top,)):
            for card in cards:
                self._see(card)
        self.total = max(1, self.count(ALL_BITS))

    def _see(self, card: Card) -> None:
        if card.bit == _PLAIN_WILD_BIT:
            self._wilds = max(0, self._wilds - 1)
        elif card.wild:
            self._wild_fours = max(0, self._wild_fours - 1)
        elif self._twice & card.bit:
            self._twice ^= card.bit
        else:
            self._once &= ~card.bit

    def count(self, kinds: int) -> int:
        cards = (self._once & kinds).bit_count() + (self._twice & kinds).bit_count()
        if kinds & _PLAIN_WILD_BIT:
            cards += self._wilds
        if kinds & _WILD_FOUR_BIT:
            cards += self._wild_fours
        return cards

    def share(self, kinds: int) -> float:
        return self.count(kinds) / self.total


@final
class HandOdds:
    """Treats the cards of a hand as independent of each other, which is near enough."""

    def __init__(self, remembered: list[int], size: int, unseen: Unseen) -> None:
        self._unseen = unseen
        # Cards that are alike: the kinds they could be, how many they are, and the unseen cards of those kinds.
        self._groups: list[tuple[int, int, int]] = []
        # A position that was set up by hand need not have started with seven cards.
        cards = remembered[-size:] + [ALL_BITS] * (size - len(remembered))
        start = 0
        for end in range(1, size + 1):
            if end == size or cards[end] != cards[start]:
                pool = unseen.count(cards[start])
                self._groups.append(
                    (cards[start], end - start, pool) if pool else (ALL_BITS, end - start, unseen.total)
                )
                start = end

    def lacks(self, wanted: int) -> float:
        chance = 1.0
        for kinds, cards, pool in self._groups:
            miss = 1.0 - self._unseen.count(kinds & wanted) / pool
            for _ in range(cards):
                chance *= miss
        return chance

    def holds(self, wanted: int) -> float:
        """How many, on average."""
        expected = 0.0
        for kinds, cards, pool in self._groups:
            expected += cards * self._unseen.count(kinds & wanted) / pool
        return expected
