"""One round: who may do what, and what each move does. Rule numbers are those of docs/rules.md."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import mypyc_attr

from lastcard.game import events
from lastcard.game.cards import NO_SUIT, PACK, REVERSE, SKIP, Card, answering_bits, matching_bits
from lastcard.game.deal import Deal
from lastcard.game.errors import IllegalMove
from lastcard.game.events import Event
from lastcard.game.moves import DRAW, NAMING, PLAIN, SWAPPING, UNO, Move
from lastcard.game.rules import HAND_SIZE, MAX_PLAYERS, Rules

_DREW_ONE: Final[list[Event]] = [events.Drew(seat, 1, "turn") for seat in range(MAX_PLAYERS)]
_SKIPPED: Final[list[Event]] = [events.Skipped(seat) for seat in range(MAX_PLAYERS)]


@final
@mypyc_attr(serializable=True)
class Round:
    """The deck and the discards under `top` have their top at the end of the list."""

    def __init__(
        self, rules: Rules, deal: Deal, hands: list[list[Card]], deck: list[Card], top: Card, turn: int
    ) -> None:
        self.stacking: bool = rules.stacking
        self.seven_zero: bool = rules.seven_zero
        self.jump_in: bool = rules.jump_in
        self.draw_until_playable: bool = rules.draw_until_playable
        self.deal = deal
        self.players = len(hands)
        self.hands = hands
        self.deck = deck
        self.discard: list[Card] = []
        self.top = top
        self.suit = top.suit
        self.playable_bits = matching_bits(top, top.suit)
        self.turn = turn
        self.step = 1
        # Cards that the seat on turn must answer or draw (H1).
        self.pending = 0
        self.drawn_card_waits = False
        # Bit n is set while seat n's call stands.
        self.callers = 0
        self.over = False
        # The order that each shuffle gave, for the record.
        self.shuffles: list[list[Card]] = []
        self.history: list[Event] = [events.Dealt((turn - 1) % len(hands), top)]
        # (seat, place in the history, cards) for each hand given away, which its giver remembers (H2).
        self.given_away: list[tuple[int, int, tuple[Card, ...]]] = []

    @staticmethod
    def dealt(rules: Rules, deal: Deal, players: int, dealer: int) -> Round:
        pack = PACK.copy()
        deal.shuffle(pack, 0)
        dealt = players * HAND_SIZE
        hands = [pack[start : start + HAND_SIZE] for start in range(0, dealt, HAND_SIZE)]
        deck = pack[dealt + 1 :]
        deck.reverse()
        new = Round(rules, deal, hands, deck, pack[dealt], (dealer + 1) % players)
        new.shuffles.append(pack)
        return new

    def after(self, seat: int) -> int:
        return (seat + self.step) % self.players

    def name_suit(self, suit: int) -> None:
        self.suit = suit
        self.playable_bits = matching_bits(self.top, suit)

    def has_called(self, seat: int) -> bool:
        return self.callers >> seat & 1 == 1

    def seats_that_may_move(self) -> list[int]:
        return list(range(self.players)) if self._open_to_jumps() else [self.turn]

    def twin_may_be_held(self) -> bool:
        """Whether anyone could jump in, for all that the face-up cards show. A 0 has no twin."""
        return self._open_to_jumps() and self.top.face != 0 and self.top not in self.discard

    def legal_moves(self, seat: int) -> list[Move]:
        moves: list[Move] = []
        if self.over:
            return moves
        hand = self.hands[seat]
        unlisted = self._allowed_bits(seat)
        for card in hand:
            if unlisted & card.bit:
                unlisted ^= card.bit
                if card.wild:
                    moves.extend(NAMING[card.index])
                elif card.face == 7 and self._swaps(card, hand):
                    swaps = SWAPPING[card.index]
                    moves.extend([swaps[other] for other in range(self.players) if other != seat])
                else:
                    moves.append(PLAIN[card.index])
        if len(hand) == 2 and moves and not self.has_called(seat):
            moves.append(UNO)
        if seat == self.turn and (self.pending or not moves):
            moves.append(DRAW)
        return moves

    def apply(self, seat: int, move: Move) -> list[Event]:
        if self.over:
            raise IllegalMove("round_over")
        start = len(self.history)
        card = move.card
        if card is not None:
            self._play(seat, move, card)
        elif move is DRAW:
            self._draw(seat)
        else:
            self._call(seat)
        return self.history[start:]

    def _open_to_jumps(self) -> bool:
        return self.jump_in and not (self.top.wild or self.pending or self.drawn_card_waits)

    def _allowed_bits(self, seat: int) -> int:
        if seat == self.turn:
            return self.playable_bits
        return self.top.bit if self._open_to_jumps() else 0

    def _can_play(self, seat: int) -> bool:
        allowed = self._allowed_bits(seat)
        for card in self.hands[seat]:  # noqa: SIM110 - a generator costs more than the search
            if allowed & card.bit:
                return True
        return False

    def _swaps(self, card: Card, hand: list[Card]) -> bool:
        return self.seven_zero and card.face == 7 and len(hand) > 1

    def _call(self, seat: int) -> None:
        if self.has_called(seat):
            raise IllegalMove("already_called")
        if len(self.hands[seat]) != 2 or not self._can_play(seat):
            raise IllegalMove("cannot_call" if seat == self.turn else "not_your_turn")
        self.callers |= 1 << seat
        self.history.append(events.Called(seat))

    def _draw(self, seat: int) -> None:
        if seat != self.turn:
            raise IllegalMove("not_your_turn")
        if not self.pending and self._can_play(seat):
            raise IllegalMove("must_play")
        self.callers = 0
        if self.pending:
            self._take_pending(seat)
            return
        hand = self.hands[seat]
        count = 0
        while self._take(hand, 1):
            count += 1
            self.drawn_card_waits = self.playable_bits & hand[-1].bit != 0
            if self.drawn_card_waits or not self.draw_until_playable:
                break
        self.history.append(_DREW_ONE[seat] if count == 1 else events.Drew(seat, count, "turn"))
        if not self.drawn_card_waits:
            self.turn = self.after(seat)

    def _play(self, seat: int, move: Move, card: Card) -> None:
        hand = self.hands[seat]
        place = self._check_play(seat, move, card, hand)
        if seat != self.turn:
            self.history.append(events.Jumped(seat))
        del hand[place]
        self.discard.append(self.top)
        self.top = card
        self.suit, self.playable_bits = move.suit, move.playable_bits
        self.history.append(move.played_by[seat])
        called = self.has_called(seat)
        self.callers = 0
        self.drawn_card_waits = False
        if self.seven_zero and hand and (card.face == 7 or card.face == 0):
            self._move_hands(seat, move.target)
        elif len(hand) == 1 and not called:
            self.history.append(events.Caught(seat))
            self.history.append(events.Drew(seat, self._take(hand, 2), "caught"))
        self.over = not hand
        self._take_effect(seat, card)
        if self.over:
            self.turn = seat
            self.history.append(events.Won(seat))

    def _check_play(self, seat: int, move: Move, card: Card, hand: list[Card]) -> int:
        """Returns the card's place in the hand."""
        allowed = self._allowed_bits(seat) & card.bit
        if not allowed and seat != self.turn:
            raise IllegalMove("not_your_turn")
        place = len(hand) - 1
        while place >= 0 and hand[place] is not card:
            place -= 1
        if place < 0:
            raise IllegalMove("not_in_hand")
        if not allowed:
            raise IllegalMove("must_answer" if self.pending else "no_match")
        if move.suit == NO_SUIT:
            raise IllegalMove("needs_color")
        target = move.target
        if card.face == 7 and self._swaps(card, hand):
            if target is None or target == seat or target >= self.players:
                raise IllegalMove("needs_target")
        elif target is not None:
            raise IllegalMove("no_target")
        return place

    def _take_effect(self, seat: int, card: Card) -> None:
        """Passes the turn on as the card says (C1 to C4). Of a last card only its penalty counts (P1)."""
        self.turn = self.after(seat)
        if card.face < SKIP:
            return
        if card.penalty:
            self.pending += card.penalty
            if self.stacking and not self.over:
                self.playable_bits = answering_bits(card)
                self.history.append(events.Stacked(self.turn, self.pending))
            else:
                self._take_pending(self.turn)
        elif self.over:
            return
        elif card.face == REVERSE and self.players > 2:
            self.step = -self.step
            self.turn = self.after(seat)
            self.history.append(events.Reversed(self.step == 1))
        elif card.face == SKIP or card.face == REVERSE:
            self.history.append(_SKIPPED[self.turn])
            self.turn = self.after(self.turn)

    def _take_pending(self, seat: int) -> None:
        self.history.append(events.Drew(seat, self._take(self.hands[seat], self.pending), "penalty"))
        self.pending = 0
        self.name_suit(self.suit)
        self.turn = self.after(seat)

    def _take(self, hand: list[Card], wanted: int) -> int:
        """Moves cards from the deck to a hand, and returns how many there were (T5)."""
        for taken in range(wanted):
            if not self.deck:
                if not self.discard:
                    return taken
                self._reshuffle()
            hand.append(self.deck.pop())
        return wanted

    def _reshuffle(self) -> None:
        cards = self.discard
        self.discard = []
        self.deal.shuffle(cards, len(self.shuffles))
        self.shuffles.append(cards)
        self.deck = cards[::-1]
        self.history.append(events.Reshuffled())

    def _move_hands(self, seat: int, target: int | None) -> None:
        """A 7 swaps with its target; a 0 has none, and passes every hand on (H2)."""
        hands = self.hands
        for giver in list(range(self.players)) if target is None else [seat, target]:
            self.given_away.append((giver, len(self.history), tuple(hands[giver])))
        if target is None:
            self.hands = [hands[(taker - self.step) % self.players] for taker in range(self.players)]
            self.history.append(events.Rotated(self.step == 1))
        else:
            hands[seat], hands[target] = hands[target], hands[seat]
            self.history.append(events.Swapped(seat, target))
