"""Nodes on one PostgreSQL, and tables of players who reach them as through a round-robin proxy."""

import asyncio
import contextlib
import itertools
import random
from collections.abc import AsyncIterator

import aiohttp

from benchmarks.harness.ledger import Witness, cancel, share_ledgers
from benchmarks.harness.players import Tally, open_tables, ping_like_pages, start_playing, until
from benchmarks.harness.serving import server_for
from scripts.server_process import ServerProcess

# As in deploy/Caddyfile.
HEALTH_SECONDS = 1


class Cluster:
    def __init__(self, nodes: list[ServerProcess], tally: Tally, tables: list[list[Witness]]) -> None:
        self.nodes = nodes
        self.tally = tally
        self.players = [player for seated in tables for player in seated]
        self.ledgers = share_ledgers(tables)
        self._failing: set[ServerProcess] = set()
        self._turns = itertools.cycle(nodes)

    @property
    def lost(self) -> int:
        return sum(ledger.lost for ledger in self.ledgers)

    def next_port(self) -> int:
        in_turn = itertools.islice(self._turns, len(self.nodes))
        return next((node for node in in_turn if node not in self._failing), self.nodes[0]).port

    async def play_on(self, moves: int = 20) -> float:
        """Waits until every table has made so many more moves. Returns the longest pause since the last call."""
        goals = [ledger.position + moves for ledger in self.ledgers]
        await until(lambda: all(ledger.position >= goal for ledger, goal in zip(self.ledgers, goals, strict=True)))
        worst = max(ledger.worst_pause_seconds for ledger in self.ledgers)
        for ledger in self.ledgers:
            ledger.worst_pause_seconds = 0
        return round(worst, 2)

    async def reconnect_everyone(self) -> None:
        """Each gets a fresh view, which the ledgers compare with what they heard before."""
        views = [player.views for player in self.players]
        for player in self.players:
            player.hang_up()
        await until(lambda: all(player.views > seen for player, seen in zip(self.players, views, strict=True)))

    async def watch_health(self, node: ServerProcess) -> None:
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(HEALTH_SECONDS)) as session:
            while True:
                try:
                    async with session.get(node.url + "/healthz", raise_for_status=True):
                        self._failing.discard(node)
                except (aiohttp.ClientError, TimeoutError):
                    self._failing.add(node)
                await asyncio.sleep(HEALTH_SECONDS)


@contextlib.asynccontextmanager
async def playing_cluster(database: str, tables_per_node: int) -> AsyncIterator[Cluster]:
    """Three nodes, which start at once, each with its share of the tables."""
    nodes = [server_for(database) for _ in range(3)]
    tally = Tally(think_seconds=lambda: random.uniform(0.01, 0.05))
    with contextlib.ExitStack() as running:
        await asyncio.gather(*(asyncio.to_thread(running.enter_context, node) for node in nodes))
        tables = [seated for node in nodes for seated in await open_tables(node.port, tally, tables_per_node, Witness)]
        cluster = Cluster(nodes, tally, tables)
        chores = [ping_like_pages(tables), *map(cluster.watch_health, nodes)]
        chores += [player.stay_connected(cluster.next_port) for player in cluster.players]
        tasks = list(map(asyncio.create_task, chores))
        try:
            await cluster.reconnect_everyone()
            start_playing(tally, tables)
            await cluster.play_on()
            yield cluster
        finally:
            await cancel(tasks)
            for player in cluster.players:
                player.hang_up()
