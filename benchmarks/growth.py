"""What must not grow: start-up and memory with many stored matches, and memory while tables come and go.

uv run benchmarks/growth.py stored --json
uv run benchmarks/growth.py churn --minutes 10 --json
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.harness.matches import store_matches
from benchmarks.harness.players import Player, Tally, open_tables, start_playing
from benchmarks.harness.report import report
from benchmarks.harness.serving import resident_kb, seconds_to_page, server_for
from lastcard import Rules

SETTLE_SECONDS = 1.5


async def stored(db: Path) -> dict[str, object]:
    figures: dict[str, object] = {}
    for before, count in ((0, 0), (0, 10_000), (10_000, 100_000)):
        await store_matches(db, count - before, Rules(target=0))
        starts = []
        for _ in range(5):
            server = server_for(db)
            starts.append(seconds_to_page(server))
            await asyncio.sleep(SETTLE_SECONDS)
            memory = resident_kb(server)
            server.stop()
        figures[str(count)] = {
            "start_ms": round(statistics.median(starts) * 1000),
            "resident_mb": round(memory / 1024, 1),
            "database_mb": round(db.stat().st_size / 2**20, 1),
        }
    return figures


async def churn(db: Path, minutes: float) -> dict[str, object]:
    """Twenty tables at a time open, play about a round each, and are left."""
    samples: list[float] = []
    opened = 0
    with server_for(db) as server:
        started = time.monotonic()
        while (elapsed := time.monotonic() - started) < minutes * 60:
            tally = Tally()
            tables = await open_tables(
                server.port, tally, 20, Player, people=3, bots=["expert"], settings={"pace_ms": 0}
            )
            start_playing(tally, tables)
            await tally.reach(1000)
            for seated in tables:
                for player in seated:
                    player.hang_up()
            opened += len(tables)
            if elapsed >= (len(samples) + 0.5) * 60:
                samples.append(round(resident_kb(server) / 1024, 1))
            await asyncio.sleep(0.5)
    return {"tables": opened, "resident_mb_each_minute": samples}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure what must not grow.")
    parser.add_argument("mode", choices=["stored", "churn"])
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "db")
        report(asyncio.run(stored(db) if options.mode == "stored" else churn(db, options.minutes)), options.json)


if __name__ == "__main__":
    main()
