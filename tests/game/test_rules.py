"""What the worked positions leave out."""

from collections import Counter
from random import Random

import pytest

from lastcard import IllegalMove, Match, Rules
from lastcard.game import events
from tests.support.games import every_card, random_move, texts


def test_s1_the_pack_has_108_cards():
    expected = {"W": 4, "W4": 4}
    for color in "RYGB":
        expected |= {color + face: 1 if face == "0" else 2 for face in "0123456789SRD"}
    assert Counter(every_card(Match(4))) == expected


@pytest.mark.parametrize("players", [-1, 0, 1, 11])
def test_s1_two_to_ten_play(players):
    with pytest.raises(ValueError, match="2 to 10 players"):
        Match(players)


@pytest.mark.parametrize("players", range(2, 11))
def test_s2_everyone_gets_seven_cards(players):
    match = Match(players)
    assert match.hand_sizes == [7] * players
    assert match.view(0).deck_size == 108 - 7 * players - 1


def test_s3_the_first_dealer_is_random():
    dealers = Counter(Match(4, seed=seed).dealer for seed in range(800))
    assert all(160 < dealers[seat] < 240 for seat in range(4))


def test_s3_the_deal_moves_on_and_each_round_starts_clockwise_after_the_dealer():
    match, rng = Match(5, Rules(target=5000), seed=3), Random(3)
    first = match.dealer
    for number in range(12):
        assert (match.dealer, match.turn, match.clockwise) == ((first + number) % 5, (first + number + 1) % 5, True)
        while not match.round_over:
            match.apply(*random_move(match, rng))
        match.next_round()


def test_s4_the_opening_card_has_no_effect():
    openings = set()
    for seed in range(300):
        match = Match(3, seed=seed)
        openings.add(str(match.top).lstrip("RYGB") or "R")
        assert (match.turn, match.clockwise, match.hand_sizes) == ((match.dealer + 1) % 3, True, [7, 7, 7])
        assert match.color == match.top.color
    assert openings >= {"S", "R", "D", "W", "W4"}


def test_t2_a_wild_may_name_the_colour_already_in_force():
    match = Match.from_position(["W G1 G2", "B1 B2"], top="R8")
    assert match.apply(0, "W:R") == [events.Played(0, match.top, match.color)]
    assert str(match.color) == "R"


def test_t5_a_short_deck_gives_what_there_is():
    match = Match.from_position(["W4 G1 G2", "B1 B2", "Y1 Y2"], top="R8")
    assert match.apply(0, "W4:G")[1:] == [events.Reshuffled(), events.Drew(1, 1, "penalty")]
    assert match.turn == 2


def test_u2_the_table_sees_who_was_caught():
    match = Match.from_position(["R5 G1", "B1 B2"], top="R8", deck="Y1 Y2")
    assert match.apply(0, "R5")[1:] == [events.Caught(0), events.Drew(0, 2, "caught")]


def test_u3_a_call_lapses_when_anyone_plays():
    match = Match.from_position(["R5 R6", "R8 R1 R2"], top="R8", deck="Y1 Y2", rules=Rules(jump_in=True))
    for seat, move in [(0, "uno"), (1, "R8"), (0, "R5")]:
        match.apply(seat, move)
    assert texts(match.hand(0)) == ["R6", "Y1", "Y2"]


def test_h1_a_last_card_cannot_be_answered():
    match = Match.from_position(["RD", "BD GD G1"], top="RS", turn=0, deck="Y1 Y2 Y3", rules=Rules(stacking=True))
    match.apply(0, "RD")
    assert match.scores == [0, 44]


def test_h1_only_a_wild_draw_four_answers_one():
    match = Match.from_position(["W4 G1 G2", "GD W4 G3"], top="R8", rules=Rules(stacking=True))
    match.apply(0, "W4:G")
    assert texts(match.legal_moves(1)) == ["W4:B", "W4:G", "W4:R", "W4:Y", "draw"]


def test_h2_a_last_seven_names_nobody():
    match = Match.from_position(["R7", "B1 B2"], top="R8", rules=Rules(seven_zero=True))
    assert texts(match.legal_moves(0)) == ["R7"]
    match.apply(0, "R7")
    assert match.scores == [0, 3]


def test_h2_a_seat_remembers_the_hand_it_gave_away():
    match = Match.from_position(["R7 G1 G2", "B1", "Y1"], top="R8", rules=Rules(seven_zero=True))
    match.apply(0, "R7>1")
    assert [[texts(cards) for _, cards in match.view(seat).given_away] for seat in range(3)] == [
        [["G1", "G2"]],
        [["B1"]],
        [],
    ]


@pytest.mark.parametrize(
    ("hands", "top", "move"),
    [(["G1 G2", "B1", "R8 Y1 Y2"], "R8", "draw"), (["RD G1 G2", "B1", "RD Y1 Y2"], "R8", "RD")],
    ids=["a drawn card waits", "a total is pending"],
)
def test_h3_no_jumping_in_while(hands, top, move):
    match = Match.from_position(hands, top, deck="R1", rules=Rules(jump_in=True, stacking=True))
    match.apply(0, move)
    assert match.legal_moves(2) == []


def test_h3_a_wild_has_no_twin():
    match = Match.from_position(["G1 G2", "W B1 B2"], top="W", color="R", rules=Rules(jump_in=True))
    assert match.legal_moves(1) == []


def test_h4_drawing_stops_when_the_cards_run_out():
    match = Match.from_position(["G1", "R1"], top="R8", deck="Y1 Y2", rules=Rules(draw_until_playable=True))
    assert match.apply(0, "draw") == [events.Drew(0, 2, "turn")]
    assert match.turn == 1


@pytest.mark.parametrize(
    ("seat", "move", "sentence"),
    [
        (0, "draw", "You have a card you can play."),
        (1, "B1", "It is not your turn."),
        (0, "R9", "You do not have that card."),
        (0, "G1", "That card matches neither the colour nor the top card."),
        (0, "W", "Name a colour for your wild."),
        (0, "R7>1", "That card swaps hands with nobody."),
        (0, "uno", "Call UNO when you hold two cards and can play one."),
        (-1, "draw", "There is no such seat at this table."),
    ],
)
def test_a_refusal_says_why(seat, move, sentence):
    match = Match.from_position(["R7 G1 W", "B1 B2"], top="R8")
    with pytest.raises(IllegalMove) as refusal:
        match.apply(seat, move)
    assert str(refusal.value) == sentence


def test_the_next_round_waits_for_this_one_and_never_follows_the_last():
    match = Match.from_position(["R1", "B9"], top="R8", scores=[0, 495])
    with pytest.raises(IllegalMove, match="still being played"):
        match.next_round()
    match.apply(0, "R1")
    with pytest.raises(IllegalMove, match="match is over"):
        match.next_round()


@pytest.mark.parametrize(("scoring", "totals"), [("caught", [10, 27, 27, 27]), ("collect", [17, 20, 17, 17])])
def test_p4_latecomers_sit_after_the_last_seat_and_start_on_the_worst_total(scoring, totals):
    match = Match.from_position(["R1", "B7"], "R9", scores=[10, 20], rules=Rules(scoring=scoring))
    match.apply(0, "R1")
    for too_many in (-1, 9):
        with pytest.raises(ValueError, match="room for 0 to 8"):
            match.next_round(latecomers=too_many)
    match.next_round(latecomers=2)
    assert (match.scores, match.hand_sizes, match.round_number) == (totals, [7] * 4, 2)
    assert (match.dealer, match.turn) == (2, 3)
