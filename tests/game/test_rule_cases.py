import re
import tomllib
from pathlib import Path

import pytest

from lastcard import IllegalMove, Match, Rules
from lastcard.game.record import parse_move_line
from tests.support.games import texts, whole_state

HERE = Path(__file__).parent
CASES = tomllib.loads((HERE / "rule-cases.toml").read_text())["case"]

OBSERVERS = {
    "legal": lambda match: texts(match.legal_moves(match.turn)),
    "hands": lambda match: [texts(match.hand(seat)) for seat in range(match.players)],
    "sizes": lambda match: match.hand_sizes,
    "top": lambda match: str(match.top),
    "color": lambda match: str(match.color),
}
READERS = {"legal": lambda text: sorted(text.split()), "hands": lambda hands: [sorted(h.split()) for h in hands]}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_position(case):
    match = Match.from_position(**case["position"], rules=Rules(**case.get("rules", {})))
    for line in case.get("moves", []):
        match.apply(*parse_move_line(line))
    before = whole_state(match)
    for line in case.get("refused", []):
        with pytest.raises(IllegalMove):
            match.apply(*parse_move_line(line))
        assert whole_state(match) == before
    for name, expected in case.get("expect", {}).items():
        observed = OBSERVERS[name](match) if name in OBSERVERS else getattr(match, name)
        assert observed == (READERS[name](expected) if name in READERS else expected), name


def test_every_documented_rule_has_a_test():
    rules = set(re.findall(r"\*\*([A-Z]\d)\b", (HERE.parents[1] / "docs/rules.md").read_text(encoding="utf-8")))
    sentences = re.findall(r"def test_([a-z]\d)_", (HERE / "test_rules.py").read_text())
    assert len(rules) == 26
    assert rules == {case["name"][:2] for case in CASES} | {name.upper() for name in sentences}
