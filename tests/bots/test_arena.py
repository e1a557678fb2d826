import json
import re
import subprocess
import sys

import pytest

from lastcard.bots.arena import interval

MY_BOTS = """
import os, random, sys
print("loading")

class Chatty:
    def choose(self, view, legal):
        print("thinking")
        return random.choice(legal)

class Seats:
    def choose(self, view, legal):
        print("seat", view.seat)
        return legal[-1]

class Raises:
    def choose(self, view, legal):
        return legal[-1] if len(view.hand) < 14 else 1 / 0

class Reneges:
    def choose(self, view, legal):
        return "draw"

class Forgets:
    def choose(self, view, legal):
        pass

class NeverCalls:
    def choose(self, view, legal):
        return legal[0]

class Exits:
    def choose(self, view, legal):
        sys.exit("\\x1b[2J")

class Dies:
    def choose(self, view, legal):
        os._exit(1)
"""


@pytest.fixture
def arena(tmp_path):
    (tmp_path / "mine.py").write_text(MY_BOTS)

    def run(arguments):
        command = [sys.executable, "-P", "-m", "lastcard", "arena", *arguments.split()]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


def test_a_seed_gives_the_same_results_on_any_number_of_cores(arena):
    one, two = (arena(f"Expert baseline mine:Chatty --matches 24 --seed 5 --json --jobs {jobs}") for jobs in (1, 2))
    results = json.loads(one.stdout)
    assert results == json.loads(two.stdout)
    assert sum(bot["wins"] for bot in results["bots"]) == pytest.approx(24)
    assert all(bot["win_interval"][0] <= bot["win_rate"] <= bot["win_interval"][1] for bot in results["bots"])


def test_seats_rotate_and_rates_are_printed(arena):
    run = arena("mine.py:Seats easy normal --matches 3 --target 0 --stacking --jobs 1")
    assert set(re.findall(r"seat (\d)", run.stderr)) == {"0", "1", "2"}
    assert re.search(r"normal +[\d.]+% \([\d.]+% to [\d.]+%\)", run.stdout)


def test_a_bot_that_raises_is_named_with_a_seed_that_repeats_it(arena):
    run = arena("random mine:Raises --matches 500 --seed 1 --target 0")
    last_line = run.stderr.splitlines()[-1]
    assert run.returncode == 1
    assert "mine:Raises (bot 2) raised ZeroDivisionError" in last_line
    again = arena("random mine:Raises --target 0 " + last_line.partition("To repeat it: ")[2])
    assert again.stderr.splitlines()[-1] == last_line


@pytest.mark.parametrize(
    ("bots", "message"),
    [
        ("mine:Reneges normal", "mine:Reneges (bot 1) made the illegal move draw: You have a card you can play."),
        ("mine:Forgets normal", "returned None, which is not a move."),
        ("mine:NeverCalls mine:NeverCalls", "do these bots ever call UNO?"),
        ("mine:Exits normal", "raised SystemExit('\\x1b[2J')"),
        ("mine:Dies normal", "A bot ended its process"),
        ("mine:Missing normal", "Cannot load mine:Missing"),
        ("hard normal", "There is no bot called 'hard'"),
        ("normal", "Name 2 to 10 bots, not 1."),
    ],
)
def test_faults_get_one_line(arena, bots, message):
    run = arena(f"{bots} --matches 2 --seed 1")
    assert run.returncode == 1
    assert message in run.stderr.splitlines()[-1]
    assert "Traceback" not in run.stderr


def test_the_interval_is_wilsons():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
