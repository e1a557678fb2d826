"""python -m tests.simulation --seed S --matches N"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat

from lastcard.bots.arena import SEED_STEP
from tests.simulation.audit import Broken
from tests.simulation.planted import FAULTS
from tests.simulation.reach import rare_branches, rare_commands, traced_episode

# Each episode has a database and a seed of its own, so that a failure is quick to repeat.
EPISODE_MATCHES = 10


def main():
    parser = argparse.ArgumentParser(description="Simulate tables, with faults, and check every promise.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--matches", type=int, default=100)
    parser.add_argument("--jobs", type=int, help="Processes, if not one for each core.")
    parser.add_argument("--plant", choices=FAULTS, help="Put a fault into the server, to see it caught.")
    options = parser.parse_args()
    sizes = [min(EPISODE_MATCHES, left) for left in range(options.matches, 0, -EPISODE_MATCHES)]
    seeds = [options.seed + number * SEED_STEP for number in range(len(sizes))]
    pool = ProcessPoolExecutor(options.jobs)
    try:
        tallies, branches = zip(*pool.map(traced_episode, seeds, sizes, repeat(options.plant)), strict=True)
    except Broken as failure:
        print(f"FAILED: {failure}")
        return 1
    finally:
        pool.shutdown(cancel_futures=True)
    counts = sum(tallies, Counter())
    totals = [f"{count:,} {name}" for name, count in sorted(counts.items()) if not name.startswith("done: ")]
    print(f"Seed {options.seed} passed: {', '.join(totals)}")
    print("Commands hardly reached:", *rare_commands(counts) or ["none"], sep="\n  ")
    print(f"Branches hardly reached, in {len(sizes)} episodes:", *rare_branches(branches) or ["none"], sep="\n  ")
    return 0


if __name__ == "__main__":
    sys.exit(main())
