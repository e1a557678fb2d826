"""The expert's inputs about its own hand, as a move would leave it. Changing any of them needs new weights."""

from __future__ import annotations

from typing import Final, final

from lastcard.bots.odds import Unseen
from lastcard.game.cards import (
    DRAW_TWO,
    FACE_BITS,
    NO_SUIT,
    REVERSE,
    SKIP,
    SUIT_BITS,
    WILD,
    WILD_DRAW_FOUR,
    Card,
    matching_bits,
)

# Searching for a run of turns takes time that doubles with each card.
LONGEST_RUN_SEARCHED: Final = 7


@final
class HandLeft:
    def __init__(self, hand: tuple[Card, ...], played: Card | None, unseen: Unseen) -> None:
        cards = list(hand)
        if played is not None:
            cards.remove(played)
        self.cards = cards
        # By suit.
        self.counts = [0] * 5
        self.points = [0] * 5
        self.actions = [0] * 5
        faces = [0] * 15
        self.bits = 0
        # The top cards that it could follow without a wild, and those of its own cards that can change colour.
        self.answers = 0
        self.bridges = 0
        dearest = 0
        for card in cards:
            self.counts[card.suit] += 1
            self.points[card.suit] += card.points
            faces[card.face] += 1
            self.bits |= card.bit
            if not card.wild:
                self.actions[card.suit] += 1 if card.face >= SKIP else 0
                self.answers |= SUIT_BITS[card.suit] | FACE_BITS[card.face]
                dearest = max(dearest, card.points)
        for card in cards:
            if not card.wild and self.bits & FACE_BITS[card.face] & ~card.bit:
                self.bridges |= card.bit
        size = len(cards)
        self.summary = [
            min(size, 20) / 6,
            2 / (size + 1),
            flag(size == 1),
            flag(size == 2),
            flag(size == 3),
            min(sum(self.points), 400) / 80,
            dearest / 20,
            float(faces[WILD]),
            float(faces[WILD_DRAW_FOUR]),
            flag(self.counts[NO_SUIT] > 0),
            flag(self.counts[NO_SUIT] == size),
            flag(self.counts[NO_SUIT] == size - 1),
            float(faces[SKIP]),
            float(faces[REVERSE]),
            float(faces[DRAW_TWO]),
            float(faces[0] + faces[7]),
            self.counts[:4].count(0) / 2,
            min(self.bridges.bit_count(), 8) / 3,
            unseen.share(self.answers) * 2,
            flag(played is not None and self.bits & played.bit != 0),
            0.0 if played is None or played.wild else float(faces[played.face]),
        ]

    def suits_from(self, first: int) -> list[int]:
        """`first`, and then the other suits from the longest down, so that no colour is special."""
        ranked = [(self.counts[suit] * 1000 + self.points[suit]) * 4 + suit for suit in range(4) if suit != first]
        ranked.sort(reverse=True)
        return [first] + [rank % 4 for rank in ranked]

    def about_suit(self, suit: int) -> list[float]:
        return [
            min(self.counts[suit], 6) / 2,
            flag(self.counts[suit] == 0),
            min(self.points[suit], 100) / 25,
            float(min(self.actions[suit], 3)),
            flag(self.bridges & SUIT_BITS[suit] != 0),
        ]

    def about_run(self, top: Card, suit: int) -> list[float]:
        """With two players an action card gives another turn, so a hand can often shed several cards in a row."""
        size = len(self.cards)
        run = _longest_run(self.cards, 0, matching_bits(top, suit)) if size <= LONGEST_RUN_SEARCHED else 0
        this_turn = run if keeps_turn(top) else 0
        return _about_shedding(run, size) + _about_shedding(this_turn, size)


def flag(condition: bool) -> float:
    return 1.0 if condition else 0.0


def keeps_turn(card: Card) -> bool:
    return card.face >= SKIP and card.face != WILD


def _about_shedding(cards: int, size: int) -> list[float]:
    return [cards / 2, flag(cards == size), flag(cards == size - 1)]


def _longest_run(cards: list[Card], used: int, playable: int) -> int:
    longest = 0
    for place in range(len(cards)):
        card = cards[place]
        if playable & card.bit and not used >> place & 1:
            run = 1
            if keeps_turn(card):
                run += _longest_run(cards, used | 1 << place, matching_bits(card, card.suit))
            longest = max(longest, run)
    return longest
