import copy
from random import Random

import pytest
from hypothesis import given, settings

from lastcard import IllegalMove, Match, Rules
from lastcard.game.cards import PACK
from lastcard.game.outcome import Outcome
from tests.support.games import (
    EVERY_COMBINATION,
    EVERY_MOVE,
    every_card,
    random_move,
    rearrange_hidden,
    seeds,
    table_sizes,
    texts,
    whole_state,
)


def check_cards_are_conserved_and_the_round_ends(rules, players, seed):
    match, rng, pack = Match(players, rules, seed), Random(seed), texts(PACK)
    for _ in range(20_000):
        match.apply(*random_move(match, rng))
        assert every_card(match) == pack
        if match.round_over:
            return
    pytest.fail("the round did not end")


def positions(rules, players, seed):
    """A few positions from one round, early and late."""
    match, rng = Match(players, rules, seed), Random(seed)
    for _ in range(400):
        if rng.random() < (0.2 if min(match.hand_sizes) <= 2 else 0.02) or match.round_over:
            yield match, rng
        if match.round_over:
            return
        match.apply(*random_move(match, rng, forget=0.3))


def check_exactly_the_listed_moves_are_accepted(rules, players, seed):
    for match, rng in positions(rules, players, seed):
        before = whole_state(match)
        movers = [seat for seat in range(players) if match.legal_moves(seat)]
        for seat in {rng.randrange(players), *movers}:
            legal = match.legal_moves(seat)
            assert len(set(legal)) == len(legal)
            for move in legal:
                assert copy.deepcopy(match).apply(seat, move)
            for move in set(EVERY_MOVE) - set(legal):
                with pytest.raises(IllegalMove):
                    match.apply(seat, move)
        assert whole_state(match) == before


def check_hidden_cards_change_nothing_a_seat_sees(rules, players, seed):
    for match, rng in positions(rules, players, seed):
        seat, other = rng.choice([match.turn, rng.randrange(players)]), copy.deepcopy(match)
        rearrange_hidden(other, seat, rng)
        assert other.view(seat) == match.view(seat)
        assert other.legal_moves(seat) == match.legal_moves(seat)
        # A draw shows its player a new card, so only plays must look the same.
        for move in set(match.legal_moves(seat)) - {EVERY_MOVE[0]}:
            assert copy.deepcopy(other).apply(seat, move) == copy.deepcopy(match).apply(seat, move)


def check_an_outcome_says_whose_hands_changed_and_whether_play_went_on(rules, players, seed):
    match, rng = Match(players, rules, seed), Random(seed)
    assert Outcome(match.round.history, players).changed == set(range(players))
    while not match.round_over:
        before, (seat, move) = [match.hand(seat) for seat in range(players)], random_move(match, rng, forget=0.3)
        outcome = Outcome(match.apply(seat, move), players)
        assert outcome.advances == (str(move) != "uno")
        assert outcome.ends_round == match.round_over
        # A hand can change and still look the same: a swap for its like, or a card played and drawn back.
        moved = {seat for seat in range(players) if match.hand(seat) != before[seat]}
        assert moved <= outcome.changed
        assert all(len(before[same]) <= 2 for same in outcome.changed - moved)


CHECKS = [
    check_an_outcome_says_whose_hands_changed_and_whether_play_went_on,
    check_cards_are_conserved_and_the_round_ends,
    check_exactly_the_listed_moves_are_accepted,
    check_hidden_cards_change_nothing_a_seat_sees,
]


@pytest.mark.parametrize("check", CHECKS)
@settings(max_examples=40)
@given(players=table_sizes, seed=seeds)
def test_the_standard_game(check, players, seed):
    check(Rules(), players, seed)


@pytest.mark.parametrize("check", CHECKS)
def test_every_combination_of_house_rules(check):
    for seed, rules in enumerate(EVERY_COMBINATION):
        check(rules, 2 + seed % 9, seed)
