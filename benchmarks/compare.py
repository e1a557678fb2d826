"""Runs our benchmarks and the peers' in turn, several times, and prints the medians. It needs Node 20 or newer.

uv run benchmarks/compare.py
"""

import json
import statistics
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
RUNS = 3

# For each figure: our benchmark, and then the peers'.
CONTESTS = {
    "decisions_per_cpu_second": ["engine.py", "uno-engine"],
    "moves_per_cpu_second": ["server.py load", "colyseus state load", "colyseus messages load"],
    "kb_per_connection": ["server.py idle", "colyseus state idle", "colyseus messages idle"],
}


def measure(name: str, field: str) -> float:
    first, *rest = name.split()
    ours = first.endswith(".py")
    command = (
        [sys.executable, str(HERE / first), *rest, "--json"] if ours else [str(HERE / "peers/measure"), first, *rest]
    )
    return float(json.loads(subprocess.check_output(command).splitlines()[-1])[field])


def main() -> None:
    for field, names in CONTESTS.items():
        runs = [[measure(name, field) for name in names] for _ in range(RUNS)]
        ours = statistics.median(run[0] for run in runs)
        print(field)
        for name, figures in zip(names, zip(*runs, strict=True), strict=True):
            median, spread = statistics.median(figures), f"{min(figures):,.0f} to {max(figures):,.0f}"
            print(f"  {name:24}{median:>12,.0f}  ({spread}); ours is {ours / median:.2f}x", flush=True)


if __name__ == "__main__":
    main()
