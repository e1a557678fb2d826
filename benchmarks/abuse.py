"""One address does its worst beside 1,000 ordinary players, at the default limits and under a cap on memory. For Linux.

uv run benchmarks/abuse.py [KIND ...]
"""

import argparse
import asyncio
import contextlib
import gc
import multiprocessing
import os
import resource
import shutil
import sqlite3
import sys
import tempfile
from pathlib import Path

import uvloop

from benchmarks.harness.abuses import ABUSES, PROXY, SOCKETS, Target
from benchmarks.harness.matches import store_endless_rounds, store_matches
from benchmarks.harness.players import Player, open_tables, ping_like_pages, start_playing, thinking
from benchmarks.harness.report import percentiles_ms, report
from benchmarks.harness.serving import cpu_seconds, resident_kb
from lastcard import Rules
from lastcard.cli.running import allow_open_files
from lastcard.table.codes import digest
from scripts import compiled
from scripts.server_process import ServerProcess

# Of 40 players each, behind one address.
CLASSES = 25
MEMORY_CAP_BYTES = 2**30
WARM_UP_SECONDS = 5
MOST_P99_MS = 50
MOST_GROWTH_MB = 100
# Nine tenths of what 250 tables make at two seconds a move.
LEAST_MOVES_PER_SECOND = 112
DEVICE = "ab" * 16


def abuse_for(seconds: float, kind: str, target: Target) -> None:
    async def run() -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(ABUSES[kind](target), seconds)

    # It stands for another machine, and so must not take the cores from the server or the players.
    os.nice(19)
    uvloop.run(run())


async def measure(server: ServerProcess, kind: str, target: Target, seconds: float) -> dict[str, float]:
    tally, tables = thinking(), []
    for number in range(CLASSES):
        tables += await open_tables(server.port, tally, 10, Player, address=f"127.0.1.{number + 1}")
    target.invitations = [seated[0].code for seated in tables]
    # A pause of the players' own collector would be counted against the server.
    gc.disable()
    pinging = asyncio.create_task(ping_like_pages(tables))
    start_playing(tally, tables)
    await asyncio.sleep(WARM_UP_SECONDS)
    first, cpu, memory, stored = tally.moves, cpu_seconds(server), resident_kb(server), stored_bytes(server)
    # In a process of its own, so that it does not delay the players' own loop.
    abuser = multiprocessing.get_context("spawn").Process(target=abuse_for, args=(seconds, kind, target))
    if kind in ABUSES:
        abuser.start()
    await asyncio.sleep(seconds)
    pinging.cancel()
    figures = {
        **percentiles_ms(tally.latencies[first:]),
        "moves_per_second": round((tally.moves - first) / seconds),
        "cores": round((cpu_seconds(server) - cpu) / seconds, 2),
        "growth_mb": round((resident_kb(server, peak=True) - memory) / 1024),
        "stored_mb": round((stored_bytes(server) - stored) / 1e6, 1),
        "players_troubled": tally.disconnects + len(tally.refusals),
    }
    if kind in ABUSES:
        await asyncio.to_thread(abuser.join)
        if abuser.exitcode:
            raise RuntimeError(f"the abuse {kind} ended early")
    return figures


def stored_bytes(server: ServerProcess) -> int:
    with contextlib.closing(sqlite3.connect(server.db)) as database:
        return int(
            database.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0]
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Time ordinary players beside one address that does its worst.")
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=f"Of: none, {', '.join(ABUSES)}. All by default.")
    parser.add_argument("--seconds", type=float, default=40)
    parser.add_argument("--serve", action="append", default=[], metavar="OPTION", help="Passed to the server.")
    parser.add_argument("--compiled", action="store_true", help="And not the slower form that a plain install runs.")
    options = parser.parse_args()
    if unknown := set(options.kinds) - {"none", *ABUSES}:
        parser.error(f"there is no kind {unknown.pop()}")
    environment, passed = compiled.environment() if options.compiled else None, True
    serving = ["--trusted-proxy", PROXY, *options.serve]
    allow_open_files(100_000)
    # Not in the system's folder for temporary files, which may be in memory, where a commit costs nothing.
    (compiled.ROOT / "build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=compiled.ROOT / "build") as folder:
        prepared = Path(folder, "prepared")
        replay = uvloop.run(store_matches(prepared, 1, Rules(target=100_000)))
        codes = uvloop.run(store_endless_rounds(prepared, SOCKETS, digest(DEVICE)))
        for number, kind in enumerate(options.kinds or ["none", *ABUSES]):
            db, log = shutil.copy(prepared, Path(folder, f"{number}.db")), Path(folder, "log")
            with log.open("w") as errors, ServerProcess(db, *serving, env=environment, stderr=errors) as server:
                resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (MEMORY_CAP_BYTES,) * 2)
                figures = uvloop.run(measure(server, kind, Target(server.port, replay, DEVICE, codes), options.seconds))
            logged = log.read_text()
            report({"kind": kind, **figures, "log_lines": logged.count("\n")}, as_json=True)
            sys.stderr.write(logged[:2000])
            within = figures["p99_ms"] < MOST_P99_MS and figures["growth_mb"] < MOST_GROWTH_MB
            passed &= (
                within
                and figures["moves_per_second"] >= LEAST_MOVES_PER_SECOND
                and not (figures["players_troubled"] or logged)
            )
    sys.exit(0 if passed else "Some kind got past the bounds.")


if __name__ == "__main__":
    main()
