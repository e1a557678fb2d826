"""Run with the compiled form alone, which is why this file's name does not start with test_."""

from lastcard import Rules
from lastcard.bots import features
from lastcard.bots.arena import play_match
from lastcard.game import events, round


def test_the_rules_are_compiled_and_the_wire_types_are_not():
    assert not round.__file__.endswith(".py")
    assert not features.__file__.endswith(".py")
    assert events.__file__.endswith(".py")


def test_the_compiled_expert_plays_every_house_rule():
    rules = Rules(stacking=True, seven_zero=True, jump_in=True, draw_until_playable=True)
    assert sum(play_match(["expert"] * 4, rules, 1).wins) == 1
