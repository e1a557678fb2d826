import copy
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lastcard import Match, Move, Rules, bots
from lastcard.bots.arena import SEED_STEP, interval, play_match
from lastcard.bots.features import describe
from lastcard.bots.memory import Memory
from lastcard.bots.turns import seat_to_move
from tests.support.games import EVERY_COMBINATION, random_move, rearrange_hidden, seeds, table_sizes

any_rules = st.sampled_from(EVERY_COMBINATION)


def choices(name, **position):
    match = Match.from_position(**position)
    return {str(bots.create(name, seed).choose(match.view(0), match.legal_moves(0))) for seed in range(60)}


@pytest.mark.parametrize("name", bots.NAMES)
@settings(max_examples=40)
@given(players=table_sizes, rules=any_rules, seed=seeds)
def test_every_bot_finishes_a_round_at_any_table(name, players, rules, seed):
    match, bot = Match(players, rules, seed), bots.create(name, seed)
    while not match.round_over:
        seat = seat_to_move(match)
        move = bot.choose(match.view(seat), match.legal_moves(seat))
        assert move in match.legal_moves(seat)
        match.apply(seat, move)


@pytest.mark.parametrize("name", bots.NAMES)
@settings(max_examples=15)
@given(players=table_sizes, rules=any_rules, seed=seeds)
def test_rearranging_the_hidden_cards_gives_the_same_move(name, players, rules, seed):
    match, rng = Match(players, rules, seed), Random(seed)
    for step in range(40):
        if match.round_over:
            break
        seat, other = match.turn, copy.deepcopy(match)
        rearrange_hidden(other, seat, rng)
        moves = {bots.create(name, step).choose(each.view(seat), each.legal_moves(seat)) for each in (match, other)}
        assert len(moves) == 1
        match.apply(*random_move(match, rng))


@settings(max_examples=40)
@given(players=table_sizes, rules=any_rules, seed=seeds)
def test_the_expert_can_take_over_at_any_moment_and_remembers_only_what_is_true(players, rules, seed):
    match, rng, kept = Match(players, rules, seed), Random(seed), {}
    for _ in range(150):
        if match.round_over:
            break
        view, legal = match.view(match.turn), match.legal_moves(match.turn)
        legal = [move for move in legal if str(move) != "uno"]
        assert describe(view, legal, kept) == describe(view, legal, {})
        for seat, clues in enumerate(Memory.of(view, kept).hands):
            assert len(clues.proved) == len(match.hand(seat))
            assert seat == view.seat or all(any(c.bit & kinds for kinds in clues.proved) for c in match.hand(seat))
        match.apply(*random_move(match, rng, forget=0.2))


def test_baseline_prefers_a_coloured_card_then_a_wild_then_a_wild_draw_four():
    assert choices("baseline", hands=["R1 G5 W W4", "B1"], top="R5") == {"R1", "G5"}
    assert choices("baseline", hands=["G1 G2 W W4", "B1"], top="R5") == {"W:R", "W:Y", "W:G", "W:B"}
    assert choices("baseline", hands=["G1 G2 B3 W4", "B1"], top="R5") == {"W4:G"}


@pytest.mark.parametrize("name", bots.NAMES)
def test_only_easy_forgets_to_call(name):
    assert choices(name, hands=["R1 G2", "B1"], top="R5") == ({"uno", "R1"} if name == "easy" else {"uno"})


def test_the_expert_sheds_its_hand_in_one_run_when_it_can():
    match, expert = Match.from_position(hands=["RS R3 RD", "B1 B2"], top="R5", deck="Y1 Y2 Y3"), bots.create("expert")
    while not match.round_over and match.turn == 0:
        match.apply(0, expert.choose(match.view(0), match.legal_moves(0)))
    assert match.hand(0) == []


# The expert's lead among eight takes thousands of matches to show. docs/bots.md has that figure.
@pytest.mark.parametrize(
    ("stronger", "weaker", "players", "matches"),
    [
        *(("normal", "easy", players, 60) for players in (2, 4, 8)),
        ("expert", "normal", 2, 60),
        ("expert", "normal", 4, 600),
    ],
)
def test_each_level_beats_the_one_below(stronger, weaker, players, matches):
    names = [stronger] + [weaker] * (players - 1)
    wins = sum(play_match(names, Rules(), 1 + number * SEED_STEP).wins[0] for number in range(matches))
    assert interval(wins, matches)[0] > 1 / players


def test_names_and_mistakes():
    assert type(bots.create(" Expert ")) is type(bots.create("expert"))
    with pytest.raises(ValueError, match="no bot called 'hard'"):
        bots.create("hard")
    match = Match(2, seed=1)
    with pytest.raises(ValueError, match="no move"):
        bots.create("normal").choose(match.view(0), [])
    assert bots.create("random").choose(match.view(0), [Move.parse("draw")]) is Move.parse("draw")
