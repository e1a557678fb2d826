"""Three nodes on PostgreSQL under load. One is killed, one is frozen and resumed, and one is stopped.

uv run --all-extras benchmarks/failover.py --json
"""

import argparse
import asyncio
import signal
import sys

from benchmarks.harness.cluster import playing_cluster
from benchmarks.harness.report import report
from scripts.postgres_process import PostgresProcess


async def fail_over(database: str, tables_per_node: int, moves: int) -> dict[str, float]:
    """A pause is the time between two moves at one table. Each table makes `moves` moves between faults."""
    async with playing_cluster(database, tables_per_node) as cluster:
        killed, frozen, stopped = cluster.nodes
        pauses = {"undisturbed": await cluster.play_on(moves)}

        killed.kill()
        pauses["kill"] = await cluster.play_on(moves)
        await asyncio.to_thread(killed.start)

        frozen.process.send_signal(signal.SIGSTOP)
        pauses["freeze"] = await cluster.play_on(moves)
        frozen.process.send_signal(signal.SIGCONT)
        pauses["resume"] = await cluster.play_on(moves)

        await asyncio.to_thread(stopped.stop)
        pauses["sigterm"] = await cluster.play_on(moves)

        # A new node can know only what PostgreSQL holds.
        killed.kill()
        frozen.kill()
        await asyncio.to_thread(stopped.start)
        await cluster.reconnect_everyone()
    return {
        "acknowledged": cluster.tally.moves,
        "lost": cluster.lost,
        "worst_pause_seconds": max(pauses.values()),
        **{f"{fault}_pause_seconds": seconds for fault, seconds in pauses.items()},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure what players lose when nodes fail.")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with PostgresProcess() as postgres:
        figures = asyncio.run(fail_over(postgres.new_database(), tables_per_node=15, moves=80))
    report(figures, options.json)
    sys.exit(figures["lost"] > 0)


if __name__ == "__main__":
    main()
