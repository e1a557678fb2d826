"""Times the real, compiled `lastcard serve` on SQLite, over real WebSockets. docs/performance.md explains each mode.

uv run benchmarks/server.py load --json
"""

import argparse
import asyncio
import gc
import statistics
import tempfile
import time
from collections.abc import Callable, Coroutine
from pathlib import Path

import aiohttp
import uvloop

from benchmarks.harness.matches import store_matches
from benchmarks.harness.players import Player, Tally, open_tables, ping_like_pages, start_playing, thinking, until
from benchmarks.harness.report import percentiles_ms, report
from benchmarks.harness.serving import cpu_seconds, resident_kb, seconds_to_page, server_for
from lastcard import Rules
from scripts import compiled
from scripts.server_process import ServerProcess

Figures = dict[str, float]

# The waits and windows of `load` and `idle` are those of peers/colyseus.js.
SETTLE_SECONDS = 1.5


async def play(
    server: ServerProcess, tally: Tally, tables: list[list[Player]], warm_up: float, seconds: float
) -> Figures:
    # A pause of the players' own collector would be counted against the server.
    gc.disable()
    pinging = asyncio.create_task(ping_like_pages(tables))
    start_playing(tally, tables)
    await asyncio.sleep(warm_up)
    first, cpu = tally.moves, cpu_seconds(server)
    positions = sum(seated[0].position for seated in tables)
    await asyncio.sleep(seconds)
    latencies, cpu = tally.latencies[first:], cpu_seconds(server) - cpu
    pinging.cancel()
    return {
        "moves_per_cpu_second": round(len(latencies) / cpu),
        "moves_per_second": round(len(latencies) / seconds),
        "bot_moves_and_deals_per_second": round(
            max(0, sum(seated[0].position for seated in tables) - positions - len(latencies)) / seconds
        ),
        **percentiles_ms(latencies),
        "cpu_share": round(cpu / seconds, 2),
        "resident_mb": round(resident_kb(server) / 1024),
        "disconnects": tally.disconnects,
        "refusals": len(tally.refusals),
    }


async def load(server: ServerProcess) -> Figures:
    tally = Tally()
    return await play(server, tally, await open_tables(server.port, tally, 100, Player), 8, 6)


async def idle(server: ServerProcess) -> Figures:
    empty = resident_kb(server)
    tables = await open_tables(server.port, Tally(), 500, Player)
    await asyncio.sleep(3)
    return {"kb_per_connection": round((resident_kb(server) - empty) / sum(map(len, tables)), 1)}


async def crowd(server: ServerProcess) -> Figures:
    tally = thinking()
    return await play(server, tally, await open_tables(server.port, tally, 2500, Player), 5, 20)


async def spectators(server: ServerProcess) -> Figures:
    tally = Tally()
    return await play(server, tally, await open_tables(server.port, tally, 1, Player, people=10, watchers=50), 1, 5)


async def bots(server: ServerProcess) -> Figures:
    tally = thinking()
    tables = await open_tables(server.port, tally, 1000, Player, people=1, bots=["expert"] * 3)
    return await play(server, tally, tables, 5, 15)


async def lone(server: ServerProcess) -> Figures:
    tally = Tally(think_seconds=lambda: 0.1)
    tables = await open_tables(server.port, tally, 1, Player, people=1, bots=["normal"], settings={"pace_ms": 100})
    start_playing(tally, tables)
    await tally.reach(100)
    return percentiles_ms(tally.latencies)


async def reconnect(server: ServerProcess) -> Figures:
    tally = Tally()
    tables = await open_tables(server.port, tally, 500, Player)
    everyone = [player for seated in tables for player in seated]
    start_playing(tally, tables)
    await tally.reach(20_000)
    server.kill()
    await until(lambda: not any(player.wire for player in everyone))
    tally.playing = False
    server.start()
    started = time.perf_counter()
    seated = await asyncio.gather(*(player.connect(server.port) for player in everyone))
    return {"all_seated_ms": round((time.perf_counter() - started) * 1000), "turned_away": seated.count(False)}


async def start(server: ServerProcess) -> Figures:
    times = []
    for _ in range(9):
        server.stop()
        times.append(seconds_to_page(server))
    return {"start_to_page_ms": round(statistics.median(times) * 1000)}


async def replay(server: ServerProcess) -> Figures:
    server.stop()
    replay_id = await store_matches(Path(server.db), 1, Rules(target=100_000))
    server.start()
    await asyncio.sleep(SETTLE_SECONDS)
    async with aiohttp.ClientSession(server.url, raise_for_status=True) as session:

        async def milliseconds(*paths: str) -> int:
            started = time.perf_counter()
            for path in paths:
                await (await session.get(f"/api/replays/{replay_id}{path}")).read()
            return round((time.perf_counter() - started) * 1000)

        figures: Figures = {"open_ms": await milliseconds("", "/rounds/1"), "record_ms": await milliseconds("/record")}
        summary = await (await session.get(f"/api/replays/{replay_id}")).json()
    return {"rounds": len(summary["rounds"]), **figures}


MODES: dict[str, Callable[[ServerProcess], Coroutine[None, None, Figures]]] = {
    mode.__name__: mode for mode in (load, idle, crowd, start, spectators, bots, reconnect, replay, lone)
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the server.")
    parser.add_argument("mode", choices=MODES)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--uncompiled", action="store_true", help="Time the form that a plain install runs.")
    options = parser.parse_args()
    environment = None if options.uncompiled else compiled.environment()
    # Not in the system's folder for temporary files, which may be in memory, where a commit costs nothing.
    (compiled.ROOT / "build").mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory(dir=compiled.ROOT / "build") as folder,
        server_for(Path(folder, "db"), env=environment) as server,
    ):
        time.sleep(SETTLE_SECONDS)
        report(uvloop.run(MODES[options.mode](server)), options.json)


if __name__ == "__main__":
    main()
