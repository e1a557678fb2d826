"""Helpers for tests of the rules."""

import itertools
from random import Random

import msgspec
from hypothesis import strategies as st

from lastcard import Match, Move, Record, Rules
from lastcard.game.cards import KINDS
from lastcard.game.record import move_line, record_round

EVERY_MOVE = [
    Move.parse(text)
    for text in ["draw", "uno", *map(str, KINDS)]
    + [f"{wild}:{color}" for wild in ("W", "W4") for color in "RYGB"]
    + [f"{color}7>{seat}" for color in "RYGB" for seat in range(10)]
]

EVERY_COMBINATION = [
    Rules(stacking=h1, seven_zero=h2, jump_in=h3, draw_until_playable=h4, scoring=h5, target=h6)
    for h1, h2, h3, h4, h5, h6 in itertools.product(*[[False, True]] * 4, ["caught", "collect"], [500, 0])
]

seeds = st.integers(0, 2**32)
table_sizes = st.integers(2, 10)


def texts(items):
    return sorted(map(str, items))


def whole_state(match):
    """Everything about a match, hidden cards included."""
    seats = range(match.players)
    return (
        [match.view(seat) for seat in seats],
        [match.legal_moves(seat) for seat in seats],
        list(match.round.deck),
        match.round_over,
        match.winners,
    )


def every_card(match):
    current = match.round
    return texts([current.top, *current.deck, *current.discard, *itertools.chain(*current.hands)])


def random_move(match, rng, forget=0.0):
    """Any seat that can move does. It calls UNO, but for a share of the time."""
    seat = rng.choice([seat for seat in range(match.players) if match.legal_moves(seat)])
    legal = match.legal_moves(seat)
    call = Move.parse("uno")
    if call in legal and rng.random() >= forget:
        return seat, call
    return seat, rng.choice(legal)


def rearrange_hidden(match, seat, rng):
    """Deals out again all the cards that `seat` cannot see."""
    places = [match.round.deck, *(hand for other, hand in enumerate(match.round.hands) if other != seat)]
    hidden = list(itertools.chain(*places))
    rng.shuffle(hidden)
    for place in places:
        place[:] = [hidden.pop() for _ in place]


def recorded_match(players, rules, seed):
    """A record of a match of random moves, as plain JSON values."""
    match, rng, rounds = Match(players, rules, seed), Random(seed), []
    while True:
        moves = []
        while not match.round_over:
            seat, move = random_move(match, rng, forget=0.1)
            match.apply(seat, move)
            moves.append(move_line(seat, move))
        rounds.append(record_round(match, [f"Seat {seat}" for seat in range(players)], moves))
        if match.over:
            return msgspec.to_builtins(Record(rules=rules, winners=match.winners, rounds=rounds))
        match.next_round()
