"""A match: rounds, totals and winners. This is the library's front door."""

from __future__ import annotations

from collections.abc import Sequence
from typing import final

from mypy_extensions import mypyc_attr

from lastcard.game.cards import COLORS, NO_SUIT, Card, hand_points, parse_cards
from lastcard.game.colors import Color
from lastcard.game.deal import Deal
from lastcard.game.errors import IllegalMove
from lastcard.game.events import Event
from lastcard.game.moves import Move
from lastcard.game.round import Round
from lastcard.game.rules import MAX_PLAYERS, MIN_PLAYERS, STANDARD, Rules
from lastcard.game.view import History, View


@final
@mypyc_attr(serializable=True)
class Match:
    """Deals the first round at once. With no `seed` or `deal`, the deal comes from the operating system.

    `scores`, `dealer` and `round_number` take up a match at the start of a later round.
    """

    def __init__(
        self,
        players: int = 4,
        rules: Rules = STANDARD,
        seed: int | None = None,
        *,
        deal: Deal | None = None,
        scores: Sequence[int] | None = None,
        dealer: int | None = None,
        round_number: int = 1,
    ) -> None:
        if not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise ValueError(f"A match has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}.")
        if scores is not None and len(scores) != players:
            raise ValueError(f"{players} players need {players} scores, not {len(scores)}.")
        self.players = players
        self.rules = rules
        self._seed = seed
        self._scores: list[int] = [0] * players if scores is None else list(scores)
        self._points: list[int] = []
        self._winners: list[int] = []
        self.round_number = round_number
        deal = deal or _own_deal(seed, round_number)
        self.dealer: int = deal.first_dealer(players) if dealer is None else dealer % players
        # Holds every hidden card. Give players and bots a `view`.
        self.round: Round = Round.dealt(rules, deal, players, self.dealer)

    @staticmethod
    def from_position(
        hands: Sequence[str],
        top: str,
        color: str | None = None,
        deck: str = "",
        discard: str = "",
        turn: int = 0,
        clockwise: bool = True,
        scores: Sequence[int] | None = None,
        rules: Rules = STANDARD,
        seed: int | None = None,
    ) -> Match:
        """A match in mid-round. The deck's first card is drawn first; unlisted cards sit the round out."""
        match = Match(len(hands), rules, seed, scores=scores, dealer=turn - 1)
        held = [parse_cards(hand) for hand in hands]
        if not all(held):
            raise ValueError("Every hand needs a card: an empty one has already won the round.")
        if not 0 <= turn < len(held):
            raise ValueError(f"turn is a seat from 0 to {len(held) - 1}, not {turn}.")
        position = Round(rules, match.round.deal, held, parse_cards(deck)[::-1], Card.parse(top), turn)
        position.discard = parse_cards(discard)
        position.step = 1 if clockwise else -1
        if color is not None:
            position.name_suit(_suit_named(color, position.top))
        match.round = position
        return match

    @property
    def turn(self) -> int:
        """The seat to move. Once the round is over, the seat that won it."""
        return self.round.turn

    @property
    def clockwise(self) -> bool:
        return self.round.step == 1

    @property
    def top(self) -> Card:
        return self.round.top

    @property
    def color(self) -> Color | None:
        suit = self.round.suit
        return None if suit == NO_SUIT else COLORS[suit]

    @property
    def round_over(self) -> bool:
        return self.round.over

    @property
    def round_winner(self) -> int | None:
        return self.round.turn if self.round.over else None

    @property
    def over(self) -> bool:
        return len(self._winners) > 0

    @property
    def scores(self) -> list[int]:
        return self._scores.copy()

    @property
    def points(self) -> list[int]:
        """What the round added to each total. Empty until it is over."""
        return self._points.copy()

    @property
    def winners(self) -> list[int]:
        return self._winners.copy()

    @property
    def hand_sizes(self) -> list[int]:
        return [len(hand) for hand in self.round.hands]

    def hand(self, seat: int) -> list[Card]:
        self._check_seat(seat)
        return self.round.hands[seat].copy()

    def legal_moves(self, seat: int) -> list[Move]:
        self._check_seat(seat)
        return self.round.legal_moves(seat)

    def apply(self, seat: int, move: Move | str) -> list[Event]:
        """Makes a move and returns what happened, or raises IllegalMove with nothing changed."""
        if not 0 <= seat < self.players:
            raise IllegalMove("no_such_seat")
        happened = self.round.apply(seat, move if isinstance(move, Move) else Move.parse(move))
        if self.round.over:
            self._score(seat)
        return happened

    def next_round(self, deal: Deal | None = None, latecomers: int = 0) -> list[Event]:
        """P4: `latecomers` take new seats after the last, on the worst total."""
        if self._winners:
            raise IllegalMove("match_over")
        if not self.round.over:
            raise IllegalMove("round_not_over")
        if not 0 <= latecomers <= MAX_PLAYERS - self.players:
            raise ValueError(f"There is room for 0 to {MAX_PLAYERS - self.players} latecomers, not {latecomers}.")
        self.players += latecomers
        self._scores = scores_for(self.players, self._scores, self.rules)
        self.round_number += 1
        self.dealer = (self.dealer + 1) % self.players
        self._points = []
        deal = deal or _own_deal(self._seed, self.round_number)
        self.round = Round.dealt(self.rules, deal, self.players, self.dealer)
        return self.round.history.copy()

    def view(self, seat: int) -> View:
        self._check_seat(seat)
        current = self.round
        # In the order of View's fields. Keywords would cost a game between simple bots a sixth more time.
        return View(
            seat,
            tuple(current.hands[seat]),
            current.top,
            self.color,
            current.turn,
            self.clockwise,
            tuple(self.hand_sizes),
            tuple(self._scores),
            len(current.deck),
            tuple(current.discard),
            current.pending,
            current.has_called(seat),
            tuple([(place, cards) for giver, place, cards in current.given_away if giver == seat]),
            History(current.history),
            self.rules,
        )

    def _check_seat(self, seat: int) -> None:
        if not 0 <= seat < self.players:
            raise ValueError(f"Seats run from 0 to {self.players - 1}, so there is no seat {seat}.")

    def _score(self, winner: int) -> None:
        """P2 and P3, or H5 and H6."""
        seats = range(self.players)
        collects = self.rules.scoring == "collect"
        caught = [hand_points(hand) for hand in self.round.hands]
        self._points = [sum(caught) if seat == winner else 0 for seat in seats] if collects else caught
        self._scores = [self._scores[seat] + self._points[seat] for seat in seats]
        target: int = self.rules.target
        if target == 0 or (collects and self._scores[winner] >= target):
            self._winners = [winner]
        elif not collects and max(self._scores) >= target:
            lowest = min(self._scores)
            self._winners = [seat for seat in seats if self._scores[seat] == lowest]


def scores_for(players: int, scores: list[int], rules: Rules) -> list[int]:
    """P4: `scores`, and the worst of them again for each further seat."""
    worst = min(scores) if rules.scoring == "collect" else max(scores)
    return scores + [worst] * (players - len(scores))


def _own_deal(seed: int | None, round_number: int) -> Deal:
    return Deal.fresh() if seed is None else Deal.seeded(seed, round_number)


def _suit_named(color: str, top: Card) -> int:
    letter = color.strip().upper()
    if letter not in COLORS:
        raise ValueError(f"{color!r} is not a colour. Colours are R, Y, G and B.")
    suit = COLORS.index(Color(letter))
    if not top.wild and suit != top.suit:
        raise ValueError(f"Only a wild names a colour, and the top card is {top}.")
    return suit
