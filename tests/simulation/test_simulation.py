import subprocess
import sys

import pytest

from tests.simulation.audit import Broken
from tests.simulation.world import simulate


def test_a_short_run_passes_and_meets_every_kind_of_fault():
    counts = simulate(1, 40)
    assert counts["matches"] >= 40
    assert all(counts[name] for name in ("crashes", "writes failed", "exceptions", "commands refused"))


def test_one_seed_gives_one_run():
    assert simulate(2, 3) == simulate(2, 3)


@pytest.mark.parametrize(
    ("fault", "finding"),
    [
        ("send-before-commit", "told before the commit"),
        ("unsaved-calls", "restored table differs"),
        ("leaked-card", "hidden card leaked"),
        ("leaked-secret", "secret leaked"),
        ("lost-card", "not conserved"),
        ("no-stand-in", "stuck"),
        ("stale-moves", "stale or refused command"),
    ],
)
def test_a_planted_fault_is_caught(fault, finding):
    with pytest.raises(Broken, match=finding):
        simulate(1, 100, fault)


def test_a_failure_exits_non_zero_with_its_seed():
    command = [sys.executable, "-m", "tests.simulation", "--seed", "7", "--matches", "10", "--plant", "leaked-secret"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 1
    assert "--seed 7 --matches 10" in run.stdout
