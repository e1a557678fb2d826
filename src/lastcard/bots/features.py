"""Describes each legal move as a row of numbers, for the expert's network. Changing a row needs new weights."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, final

from lastcard.bots.hand_features import HandLeft, flag
from lastcard.bots.memory import Clues, Memory
from lastcard.bots.odds import ACTION_BITS, HandOdds, Unseen
from lastcard.bots.standing import Standing
from lastcard.game.cards import (
    DRAW_TWO,
    FACE_BITS,
    REVERSE,
    SKIP,
    SUIT_BITS,
    WILD,
    WILD_BITS,
    WILD_DRAW_FOUR,
    Card,
    matching_bits,
)
from lastcard.game.colors import Color
from lastcard.game.moves import Move
from lastcard.game.view import View

_PENALTY_BITS: Final = FACE_BITS[DRAW_TWO] | FACE_BITS[WILD_DRAW_FOUR]
_SUITS: Final = {color: suit for suit, color in enumerate(Color)}


def describe(view: View, legal: Sequence[Move], memories: dict[int, Memory]) -> list[float]:
    """One row after another. Rows for two players have a length of their own."""
    position = _Position(view, Memory.of(view, memories))
    rows: list[float] = []
    for move in legal:
        position.describe(move, rows)
    return rows


def seats_around(seat: int, clockwise: bool, players: int, card: Card | None) -> list[int]:
    """The next opponent, the one after, and the one before `seat`, in the direction that `card` leaves."""
    if players == 2:
        return [1 - seat]
    step = 1 if clockwise != (card is not None and card.face == REVERSE) else -1
    return [(seat + step) % players, (seat + 2 * step) % players, (seat - step) % players]


@final
class _Opponent:
    def __init__(self, clues: Clues, size: int, unseen: Unseen, rivalry: float, room: int) -> None:
        self.clues = clues
        self.proved = HandOdds(clues.proved, size, unseen)
        self.likely = self.proved if clues.likely == clues.proved else HandOdds(clues.likely, size, unseen)
        self.lacks_suit = [self.likely.lacks(SUIT_BITS[suit]) for suit in range(4)]
        points = 5 * size + 45 * self.proved.holds(WILD_BITS) + 15 * self.proved.holds(ACTION_BITS)
        self.summary = [
            min(size, 20) / 6,
            2 / size,
            flag(size == 1),
            flag(size == 2),
            min(points, 300.0) / 60,
            self.proved.lacks(WILD_BITS),
            min(clues.plays_since_draw, 8) / 3,
            rivalry * 2,
            # Whether this hand could end the match.
            min(points / max(room, 1), 2.0),
        ]

    def describe(self, playable: int, suit: int, answers: int, row: list[float]) -> None:
        row.extend(self.summary)
        row.append(self.proved.lacks(playable) * 2)
        row.append(self.likely.lacks(playable & ~WILD_BITS) * 2)
        row.append(self.lacks_suit[suit] * 2)
        row.append(self.likely.lacks(playable & _PENALTY_BITS) * 2)
        # Whether they can leave a top card that we could not follow.
        row.append(self.likely.lacks(playable & ~answers & ~WILD_BITS) * 2)
        row.append(self.clues.named[suit])
        row.append(self.clues.named_with_four[suit])
        row.append(float(min(self.clues.avoided[suit], 2)))


@final
class _Position:
    """Works out once what all the moves of a decision share."""

    def __init__(self, view: View, memory: Memory) -> None:
        rules = view.rules
        self._seat: int = view.seat
        self._clockwise: bool = view.clockwise
        self._hand: tuple[Card, ...] = view.hand
        self._top: Card = view.top
        self._suit = -1 if view.color is None else _SUITS[view.color]
        self._sizes: tuple[int, ...] = view.hand_sizes
        self._seven_zero: bool = rules.seven_zero
        self._clues = memory.hands
        self._unseen = unseen = Unseen(view)
        self._standing = standing = Standing(view.scores, self._seat, rules)
        self._room: list[int] = [rules.target - score for score in view.scores]
        self._opponents: dict[int, _Opponent] = {}
        self._left: HandLeft | None = None
        self._left_by: Card | None = None
        self._suit_shares = [unseen.share(SUIT_BITS[suit]) * 4 for suit in range(4)]
        players = len(self._sizes)
        step = 1 if self._clockwise else -1
        self._shortest = (self._seat + step) % players
        for distance in range(2, players):
            other = (self._seat + distance * step) % players
            if self._sizes[other] < self._sizes[self._shortest]:
                self._shortest = other
        self._summary = [
            4 / players,
            flag(players == 3),
            flag(rules.stacking),
            flag(rules.seven_zero),
            flag(rules.jump_in),
            flag(rules.draw_until_playable),
            flag(rules.scoring == "collect"),
            flag(rules.target == 0),
            min(view.pending, 16) / 4,
            min(3.0, max(-3.0, standing.lead)) / 2,
            min(standing.rounds_left, 15.0) / 8,
            1 / (standing.rounds_left + 0.5),
            unseen.total / 60,
            unseen.share(FACE_BITS[WILD]) * 20,
            unseen.share(FACE_BITS[WILD_DRAW_FOUR]) * 20,
        ]

    def describe(self, move: Move, row: list[float]) -> None:
        card, unseen = move.card, self._unseen
        top, suit = (self._top, max(self._suit, 0)) if card is None else (card, move.suit)
        playable = matching_bits(top, suit)
        left = self._hand_left(card)
        row.extend(self._summary)
        self._describe_play(move, row)
        row.extend(left.summary)
        row.append(unseen.share(playable) * 3)
        row.append(unseen.share(playable & ~left.answers & ~WILD_BITS) * 6)
        row.append(unseen.share(SUIT_BITS[suit] & _PENALTY_BITS) * 40)
        around = seats_around(self._seat, self._clockwise, len(self._sizes), card)
        opponents = [self._opponent(seat) for seat in around]
        for ranked in left.suits_from(suit):
            row.extend(left.about_suit(ranked))
            row.append(self._suit_shares[ranked])
            row.append(opponents[0].lacks_suit[ranked] * 2)
            row.append(opponents[-1].lacks_suit[ranked] * 2)
        for opponent in opponents:
            opponent.describe(playable, suit, left.answers, row)
        if len(around) == 1:
            row.extend(left.about_run(top, suit))
        else:
            row.append(2 / self._sizes[self._shortest])
            row.append(self._opponent(self._shortest).proved.lacks(playable) * 2)

    def _describe_play(self, move: Move, row: list[float]) -> None:
        card = move.card
        face = -1 if card is None else card.face
        row.append(flag(card is None))
        row.append(face / 5 if 0 <= face < SKIP else 0.0)
        for special in range(SKIP, WILD_DRAW_FOUR + 1):
            row.append(flag(face == special))
        row.append(flag(move.suit == self._suit))
        # Under seven-zero, the hand that we would get for ours.
        giver = move.target
        if self._seven_zero and face == 0:
            giver = (self._seat + (-1 if self._clockwise else 1)) % len(self._sizes)
        if giver is None:
            row.extend([0.0, 0.0, 0.0, 0.0])
        else:
            gain = min(8, max(-8, len(self._hand) - 1 - self._sizes[giver]))
            row.extend([1.0, gain / 2, 2 / self._sizes[giver], self._standing.rivalry[giver] * 2])

    def _hand_left(self, card: Card | None) -> HandLeft:
        """The moves of one card are listed together."""
        if self._left is None or card is not self._left_by:
            self._left, self._left_by = HandLeft(self._hand, card, self._unseen), card
        return self._left

    def _opponent(self, seat: int) -> _Opponent:
        if seat not in self._opponents:
            self._opponents[seat] = _Opponent(
                self._clues[seat], self._sizes[seat], self._unseen, self._standing.rivalry[seat], self._room[seat]
            )
        return self._opponents[seat]
