"""What players cost on a cluster: 6,000 of them, thinking 1 to 3 seconds, spread round-robin over three nodes.

uv run --all-extras benchmarks/cluster.py --json
"""

import argparse
import asyncio
import contextlib
import gc
import itertools

import uvloop

from benchmarks.harness.players import Player, open_tables, ping_like_pages, start_playing, thinking
from benchmarks.harness.report import percentiles_ms, report
from benchmarks.harness.serving import cpu_seconds, family_cpu_seconds, resident_kb, server_for
from scripts import compiled
from scripts.postgres_process import PostgresProcess
from scripts.server_process import ServerProcess

SECONDS = 20


async def measure(postgres: PostgresProcess, nodes: list[ServerProcess]) -> dict[str, float]:
    def used() -> tuple[int, float, float]:
        return tally.moves, sum(map(cpu_seconds, nodes)), family_cpu_seconds(postgres.pid)

    tally = thinking()
    tables = [seated for node in nodes for seated in await open_tables(node.port, tally, 500, Player)]
    for player, node in zip(itertools.chain(*tables), itertools.cycle(nodes)):
        player.hang_up()
        await player.connect(node.port)
    gc.disable()
    pinging = asyncio.create_task(ping_like_pages(tables))
    start_playing(tally, tables)
    await asyncio.sleep(5)
    before = used()
    await asyncio.sleep(SECONDS)
    moves, node_cores, postgres_cores = ((now - then) / SECONDS for now, then in zip(used(), before, strict=True))
    pinging.cancel()
    return {
        "moves_per_second": round(moves),
        **percentiles_ms(tally.latencies[before[0] :]),
        "node_cores": round(node_cores, 2),
        "postgres_cores": round(postgres_cores, 2),
        "node_resident_mb": round(sum(map(resident_kb, nodes)) / 1024),
        "disconnects": tally.disconnects,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure a cluster's cost.")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    environment = compiled.environment()
    with PostgresProcess() as postgres, contextlib.ExitStack() as running:
        database = postgres.new_database()
        nodes = [running.enter_context(server_for(database, env=environment)) for _ in range(3)]
        report(uvloop.run(measure(postgres, nodes)), options.json)


if __name__ == "__main__":
    main()
