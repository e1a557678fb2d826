"""What a round's public history tells one seat about the other hands.

Each card in a hand is remembered as the set of kinds that it could be. Nobody may renege, so a forced draw
proves that none of that player's cards matched.
"""

from __future__ import annotations

from typing import final

from lastcard.game import events
from lastcard.game.cards import ALL_BITS, COLORS, NO_SUIT, WILD_BITS, WILD_DRAW_FOUR, Card, matching_bits
from lastcard.game.rules import HAND_SIZE
from lastcard.game.view import History, View


@final
class Clues:
    """What is known of one hand. For each card, oldest first, `proved` has the kinds that it could be.

    `likely` is the same, with one guess added: whoever plays a wild had no other card to play.
    """

    def __init__(self, proved: list[int]) -> None:
        self.proved = proved
        self.likely = proved.copy()
        # By suit: 1 when the player names it with a Wild (or Wild Draw Four), halved whenever they then play that suit.
        self.named = [0.0] * 4
        self.named_with_four = [0.0] * 4
        # By suit: how often the player has changed to another colour from it, since they last played it.
        self.avoided = [0] * 4
        self.plays_since_draw = 0

    def drew(self, count: int) -> None:
        self.proved.extend([ALL_BITS] * count)
        self.likely.extend([ALL_BITS] * count)

    def could_not_play(self, playable: int) -> None:
        self.proved = [kinds & ~playable for kinds in self.proved]
        self.likely = [kinds & ~playable for kinds in self.likely]
        self.plays_since_draw = 0

    def played(self, card: Card, suit: int, suit_before: int, playable: int) -> None:
        _remove(self.proved, card)
        if not _remove(self.likely, card):
            self.likely = self.proved.copy()
        if card.wild:
            self.likely = [kinds & (~playable | WILD_BITS) for kinds in self.likely]
            (self.named_with_four if card.face == WILD_DRAW_FOUR else self.named)[suit] = 1.0
            return
        self.plays_since_draw += 1
        self.named[suit] /= 2
        self.named_with_four[suit] /= 2
        self.avoided[suit] = 0
        if suit_before != suit and suit_before != NO_SUIT:
            self.avoided[suit_before] += 1


def _remove(hand: list[int], card: Card) -> bool:
    """Takes out the oldest entry that `card` fits, and returns False if there is none.

    Older cards have had more kinds ruled out, so removing the oldest never claims too much about the rest.
    """
    for place in range(len(hand)):
        if hand[place] & card.bit:
            hand.pop(place)
            return True
    return False


@final
class Memory:
    """The clues about every hand. They are the same whether the events are read as they come, or all at once."""

    def __init__(self, view: View) -> None:
        self.hands = [Clues([ALL_BITS] * HAND_SIZE) for _ in view.hand_sizes]
        self._history: History = view.history
        self._events_read = 0
        self._suit = NO_SUIT
        self._playable = WILD_BITS
        # The seat that has just drawn on its turn. If it plays next, it plays the card that it drew (T4).
        self._just_drew: int | None = None

    @staticmethod
    def of(view: View, kept: dict[int, Memory]) -> Memory:
        """Updates and returns the seat's memory in `kept`, or puts a new one there if the round is another."""
        memory = kept.get(view.seat)
        if memory is None or not view.history.continues(memory._history):
            memory = kept[view.seat] = Memory(view)
        memory._catch_up(view)
        return memory

    def _catch_up(self, view: View) -> None:
        self._history = view.history
        for event in view.history[self._events_read :]:
            if isinstance(event, events.Played):
                self._see_play(event)
            elif isinstance(event, events.Drew):
                self._see_draw(event)
            elif isinstance(event, events.Dealt):
                self._turn_up(event.top, event.top.suit)
            elif isinstance(event, (events.Swapped, events.Rotated)):
                self._see_hands_move(event, view)
            self._events_read += 1

    def _turn_up(self, top: Card, suit: int) -> None:
        self._suit = suit
        self._playable = WILD_BITS if suit == NO_SUIT else matching_bits(top, suit)

    def _see_play(self, play: events.Played) -> None:
        seat: int = play.seat
        card: Card = play.card
        suit = card.suit if play.color is None else COLORS.index(play.color)
        clues = self.hands[seat]
        if seat == self._just_drew and card.bit & self._playable:
            clues.proved[-1] = clues.likely[-1] = card.bit
        clues.played(card, suit, self._suit, self._playable)
        self._just_drew = None
        self._turn_up(card, suit)

    def _see_draw(self, draw: events.Drew) -> None:
        seat: int = draw.seat
        count: int = draw.count
        self.hands[seat].drew(count)
        self._just_drew = None
        if draw.why == "turn":
            self.hands[seat].could_not_play(self._playable)
            self._just_drew = seat if count else None

    def _see_hands_move(self, move: events.Swapped | events.Rotated, view: View) -> None:
        hands = self.hands
        for place, cards in view.given_away:
            if place == self._events_read:
                hands[view.seat] = Clues([card.bit for card in cards])
        if isinstance(move, events.Swapped):
            hands[move.seat], hands[move.other] = hands[move.other], hands[move.seat]
        else:
            step = 1 if move.clockwise else -1
            self.hands = [hands[(taker - step) % len(hands)] for taker in range(len(hands))]
