"""The rules' speed: plays and draws for each CPU-second, in random four-player rounds, through the public calls.

uv run benchmarks/engine.py --json
"""

import argparse
import json
import subprocess
import sys
import time
from random import Random

from benchmarks.harness.report import report
from lastcard import Match, Move, Rules
from scripts import compiled

SECONDS = 4


def play_rounds(seeds: range) -> int:
    """Every player calls UNO, which takes time and is not counted."""
    rules, uno, random = Rules(target=0), Move.parse("uno"), Random(seeds.start).random
    decisions = 0
    for seed in seeds:
        match = Match(4, rules, seed)
        while not match.round_over:
            seat = match.turn
            legal = match.legal_moves(seat)
            if legal[-1] is uno:
                match.apply(seat, legal.pop())
            match.apply(seat, legal[int(random() * len(legal))])
            decisions += 1
    return decisions


def measure() -> int:
    started, decisions, seed = time.process_time(), 0, 0
    while time.process_time() - started < SECONDS:
        decisions += play_rounds(range(seed, seed + 100))
        seed += 100
    return round(decisions / (time.process_time() - started))


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the rules, compiled and uncompiled.")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--here", action="store_true", help="Time only the form that this process imports.")
    options = parser.parse_args()
    if options.here:
        print(measure())
        return
    fast = subprocess.check_output([sys.executable, __file__, "--here"], env=compiled.environment())
    figures = {"decisions_per_cpu_second": json.loads(fast), "uncompiled_decisions_per_cpu_second": measure()}
    report(figures, options.json)


if __name__ == "__main__":
    main()
