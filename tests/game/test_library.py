import pickle
import subprocess
import sys
from random import Random

import pytest

from lastcard import Card, IllegalMove, Match, Move, Rules
from tests.support.games import EVERY_MOVE, random_move, whole_state


def test_importing_the_library_loads_the_game_alone():
    code = "import sys, lastcard; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {name.split(".")[1] for name in loaded if name.startswith("lastcard.")} == {"game"}
    assert not {"aiohttp", "sqlite3", "typer", "numpy"} & set(loaded)


def test_text_forms_go_both_ways():
    assert all(Move.parse(str(move)) is move for move in EVERY_MOVE)
    assert [str(Move.parse(text)) for text in (" w4 : g\r\n", "DRAW", "Uno", "r7>2")] == ["W4:G", "draw", "uno", "R7>2"]


@pytest.mark.parametrize("text", ["", "X5", "R10", "R5:G", "W:P", "R6>1", "R7>10"])
def test_a_malformed_move_is_not_an_illegal_one(text):
    with pytest.raises(ValueError, match="is not a move") as error:
        Move.parse(text)
    assert not isinstance(error.value, IllegalMove)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hands": ["R5 X1", "B1"]}, "'X1' is not a card"),
        ({"hands": ["R5", ""]}, "Every hand needs a card"),
        ({"turn": 2}, "turn is a seat from 0 to 1"),
        ({"color": "G"}, "Only a wild names a colour"),
        ({"top": "W", "color": "pink"}, "is not a colour"),
        ({"scores": [1]}, "2 players need 2 scores"),
    ],
)
def test_a_bad_position_names_its_fault(change, message):
    with pytest.raises(ValueError, match=message):
        Match.from_position(**{"hands": ["R5", "B1"], "top": "R8", **change})


@pytest.mark.parametrize("fields", [{"target": -1}, {"target": "500"}, {"scoring": "most"}, {"stacking": "no"}])
def test_bad_rules_name_their_field(fields):
    with pytest.raises(ValueError, match=next(iter(fields))):
        Rules(**fields)


def test_a_seed_fixes_the_deal_and_no_seed_does_not():
    assert whole_state(Match(4, seed=7)) == whole_state(Match(4, seed=7)) != whole_state(Match(4, seed=8))
    assert whole_state(Match(4)) != whole_state(Match(4))


def test_a_view_is_a_moment_and_shares_its_history():
    match = Match(4, seed=1)
    early = match.view(0)
    match.apply(*random_move(match, Random(1)))
    late = match.view(1)
    assert len(early.history) == 1 < len(late.history)
    assert list(early.history) == late.history[:1] == [early.history[-1]]
    assert late.history.continues(early.history)


def test_what_a_match_hands_out_cannot_change_it():
    match = Match(4, seed=1)
    before = whole_state(match)
    for items in (match.hand(0), match.scores, match.legal_moves(match.turn)):
        items.clear()
    assert whole_state(match) == before


def test_a_match_survives_pickling():
    match = Match(4, seed=1)
    assert whole_state(pickle.loads(pickle.dumps(match))) == whole_state(match)
    assert pickle.loads(pickle.dumps(Card.parse("W4"))) is Card.parse("W4")
