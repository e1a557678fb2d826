"""python -m tests.simulation --seed S --matches N"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat

from lastcard.bots.arena import SEED_STEP
from tests.simulation.audit import Broken
from tests.simulation.planted import FAULTS
from tests.simulation.world import simulate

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
        counts = sum(pool.map(simulate, seeds, sizes, repeat(options.plant)), Counter())
    except Broken as failure:
        print(f"FAILED: {failure}")
        return 1
    finally:
        pool.shutdown(cancel_futures=True)
    print(f"Seed {options.seed} passed: " + ", ".join(f"{count:,} {name}" for name, count in sorted(counts.items())))
    return 0


if __name__ == "__main__":
    sys.exit(main())
