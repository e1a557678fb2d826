"""Kills the server with SIGKILL under load, again and again, and counts the acknowledged moves that are lost.

uv run benchmarks/crashes.py --rounds 100 --json
"""

import argparse
import asyncio
import random
import sys
import tempfile
from pathlib import Path

from benchmarks.harness.ledger import Witness, share_ledgers
from benchmarks.harness.players import Tally, open_tables, start_playing, until
from benchmarks.harness.report import report
from benchmarks.harness.serving import server_for


async def crash_repeatedly(db: Path, rounds: int, table_count: int) -> dict[str, int]:
    tally = Tally()
    with server_for(db) as server:
        tables = await open_tables(server.port, tally, table_count, Witness)
        ledgers = share_ledgers(tables)
        everyone = [player for seated in tables for player in seated]
        for _ in range(rounds):
            start_playing(tally, tables)
            await tally.reach(tally.moves + random.randint(200, 3000))
            server.kill()
            # What was sent before the kill still arrives, and counts as acknowledged.
            await until(lambda: not any(player.wire for player in everyone))
            tally.playing = False
            server.start()
            if not all(await asyncio.gather(*(player.connect(server.port) for player in everyone))):
                raise ConnectionError("a player could not return to their seat")
        for player in everyone:
            player.hang_up()
    return {"kills": rounds, "acknowledged": tally.moves, "lost": sum(ledger.lost for ledger in ledgers)}


def main() -> None:
    parser = argparse.ArgumentParser(description="Kill the server under load, and count what is lost.")
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        figures = asyncio.run(crash_repeatedly(Path(folder, "db"), options.rounds, 50))
    report(figures, options.json)
    sys.exit(figures["lost"] > 0)


if __name__ == "__main__":
    main()
