import subprocess
import sys

import pytest

from tests.simulation.audit import Broken
from tests.simulation.reach import rare_branches, rare_commands, traced_episode
from tests.simulation.world import simulate


def test_a_short_run_passes_and_meets_every_command_and_every_kind_of_fault():
    counts = simulate(1, 100)
    assert counts["matches"] >= 100
    assert all(counts[name] for name in ("crashes", "writes failed", "commits hung", "sleeps", "commands refused"))
    assert all(counts[f"faults while {when}"] for when in ("acting", "preparing", "writing"))
    assert all(counts[f"{name} compared"] for name in ("replays", "results", "pages", "restores"))
    assert all(counts[name] for name in ("ways out found", "latecomers", "matches ended early", "pages frozen"))
    assert rare_commands(counts) == []


def test_what_a_run_hardly_reaches_is_reported():
    counts, branches = traced_episode(1, 2, None)
    counts["done: pause"] = 0
    assert "pause: 0 times" in rare_commands(counts)
    report = "\n".join(rare_branches([branches]))
    assert "if table.play.overlong:" in report
    assert "if isinstance(claimed, Node):" in report
    assert "if not isinstance(result, Moved):" not in report


def test_one_seed_gives_one_run():
    assert simulate(2, 3) == simulate(2, 3)


@pytest.mark.parametrize(
    ("fault", "finding"),
    [
        ("send-before-commit", "told before the commit"),
        ("unsaved-calls", "restored table differs|stored table is unreadable"),
        ("failing-snapshot", "the server logged: table failed"),
        ("dropped-rounds", "stored rounds are not those that were played"),
        ("dropped-results", "home page lists other results"),
        ("stand-in-wins", "home page counts other wins"),
        ("rewritten-names", "names someone who did not play|replay differs"),
        ("shared-failure", "the server logged: the database failed"),
        ("unheard-clock", "clock ran while nobody could hear"),
        ("sleeping-clock", "clock ran while nobody could hear"),
        ("untold-change", "not told of a change"),
        ("leaked-card", "hidden card leaked"),
        ("leaked-secret", "secret leaked"),
        ("lost-card", "not conserved"),
        ("no-stand-in", "stuck|cannot get to playing"),
        ("stale-moves", "stale or refused command"),
        ("idle-host", "cannot get to playing"),
        ("lasting-lock", "cannot get to playing"),
        ("no-take-over", "cannot get to playing"),
        ("open-to-the-removed", "removed browser got in"),
        ("claims-believed", "seat moved on nobody's word|removed browser got in"),
        ("removable-owner", "owner was removed"),
    ],
)
def test_a_planted_fault_is_caught(fault, finding):
    with pytest.raises(Broken, match=finding):
        for seed in range(1, 101):
            simulate(seed, 10, fault)


def test_a_failure_exits_non_zero_with_its_seed():
    command = [sys.executable, "-m", "tests.simulation", "--seed", "7", "--matches", "10", "--plant", "leaked-secret"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 1
    assert "--seed 7 --matches 10" in run.stdout
