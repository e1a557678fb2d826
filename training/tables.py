"""The matches that the learner plays: their sizes, rules and opponents, and what it is rewarded for."""

import math
from random import Random

from lastcard import Match, Move, Rules, bots
from lastcard.bots.features import describe, seats_around
from lastcard.bots.memory import Memory
from lastcard.bots.standing import Standing
from lastcard.bots.turns import seat_to_move
from lastcard.game.cards import WILD_BITS, hand_points, matching_bits
from lastcard.game.moves import UNO

# Each seat but the first is drawn from these. None is the learner itself.
OPPONENTS = {
    "two": {None: 20, "baseline": 35, "random": 35, "normal": 10},
    "many": {None: 35, "baseline": 50, "random": 5, "normal": 10},
}
SIZES = {"two": {2: 1}, "many": {3: 8, 4: 75, 5: 5, 6: 4, 7: 2, 8: 4, 9: 1, 10: 1}}
HOUSE_RULES_SHARE = 0.15
# Rewards are in units of about this many points.
UNIT_POINTS = 50
# What going out is worth by itself. With more players, chasing it costs matches.
GOING_OUT = {"two": 0.8, "many": 0.0}


class PracticeTable:
    def __init__(self, kind: str, rng: Random) -> None:
        self._kind, self._rng = kind, rng
        self._new_match()

    def _new_match(self) -> None:
        rng, sizes, opponents = self._rng, SIZES[self._kind], OPPONENTS[self._kind]
        [players] = rng.choices(list(sizes), list(sizes.values()))
        rules = _house_rules(rng) if rng.random() < HOUSE_RULES_SHARE else Rules()
        # Training seeds lie above any that a person would pass to the arena.
        self.match = Match(players, rules, seed=2**64 + rng.getrandbits(64))
        names = [None, *rng.choices(list(opponents), list(opponents.values()), k=players - 1)]
        self._bots = [bots.create(name, rng.getrandbits(64)) if name else None for name in names]
        self._memories: dict[int, Memory] = {}
        self._totals_before = self.match.scores

    def next_round(self) -> None:
        if self.match.over:
            self._new_match()
        else:
            self._totals_before = self.match.scores
            self.match.next_round()

    def next_decision(self) -> tuple[int, list[Move]] | None:
        """Plays on until the learner has a choice. None once the round is over."""
        match = self.match
        while not match.round_over:
            seat = seat_to_move(match)
            legal, bot = match.legal_moves(seat), self._bots[seat]
            if len(legal) == 1:
                match.apply(seat, legal[0])
            elif UNO in legal:
                match.apply(seat, UNO)
            elif bot:
                match.apply(seat, bot.choose(match.view(seat), legal))
            else:
                return seat, legal
        return None

    def seen(self, seat: int, legal: list[Move]) -> list[float]:
        return describe(self.match.view(seat), legal, self._memories)

    def hidden(self, seat: int, legal: list[Move]) -> list[float]:
        """What only the critic is told about each move: the opponents' real hands, and the next card."""
        match, current = self.match, self.match.round
        hands = []
        for hand in current.hands:
            bits = sum({card.bit for card in hand})
            hands.append((bits, min(hand_points(hand), 300) / 60, min((bits & WILD_BITS) >> 52, 2)))
        deck = current.deck[-1].bit if current.deck else 0
        rows: list[float] = []
        for move in legal:
            playable = matching_bits(move.card, move.suit) if move.card else current.playable_bits
            for other in seats_around(seat, match.clockwise, match.players, move.card):
                bits, points, wilds = hands[other]
                follows = (bits & playable & ~WILD_BITS).bit_count()
                rows += (points, wilds == 1, wilds == 2, not follows, not (follows or wilds), min(follows, 4) / 2)
            rows += (deck & playable != 0, deck & WILD_BITS != 0)
        return rows

    def reward(self, seat: int) -> float:
        """The round's change in the chance of winning the match, scaled to read as a difference in points."""
        match = self.match
        went_out = (match.turn == seat) - 1 / match.players
        if match.rules.target == 0:
            return 2 * went_out
        before = Standing(self._totals_before, seat, match.rules)
        chance = _chance(before)
        after = (seat in match.winners) if match.over else _chance(Standing(match.scores, seat, match.rules))
        points = (after - chance) * before.spread / max(chance * (1 - chance), 0.1)
        return max(-6, min(6, points / UNIT_POINTS)) + GOING_OUT[self._kind] * went_out


def _chance(standing: Standing) -> float:
    return 1 / (1 + math.exp(-standing.lead))


def _house_rules(rng: Random) -> Rules:
    return Rules(
        stacking=rng.random() < 0.5,
        seven_zero=rng.random() < 0.5,
        jump_in=rng.random() < 0.5,
        draw_until_playable=rng.random() < 0.4,
        scoring="collect" if rng.random() < 0.25 else "caught",
        # One-round matches are over so soon that they need to come up often.
        target=0 if rng.random() < 0.75 else 500,
    )
