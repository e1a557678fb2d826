"""Prometheus metrics, on a port of their own, so that the game's address never shows them."""

import asyncio
import time
from collections.abc import Iterator
from typing import Final

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, start_http_server
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from lastcard.runtime.runtime import Runtime
from lastcard.server.gate import Gate
from lastcard.server.listening import ListenError

LAG_SAMPLE_SECONDS: Final = 0.1
_BUCKETS: Final = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5)


class Metrics(Collector):
    def __init__(self, runtime: Runtime, gate: Gate, host: str, port: int) -> None:
        self._runtime = runtime
        self._gate = gate
        registry = CollectorRegistry()
        registry.register(self)
        ProcessCollector(registry=registry)
        commits = Histogram("lastcard_commit_seconds", "A group commit's time.", registry=registry, buckets=_BUCKETS)
        self._lag = Histogram(
            "lastcard_loop_lag_seconds", "How late a timer runs.", registry=registry, buckets=_BUCKETS
        )
        runtime.committer.on_commit = commits.observe
        try:
            start_http_server(port, host, registry)
        except OSError as error:
            problem = f"Cannot serve metrics on {host} port {port} ({error.strerror})."
            raise ListenError(f"{problem} Check --metrics-host and --metrics-port.") from None

    def collect(self) -> Iterator[Metric]:
        committer = self._runtime.committer
        yield GaugeMetricFamily("lastcard_tables", "Tables in memory.", len(self._runtime.rooms))
        yield GaugeMetricFamily("lastcard_connections", "Open WebSockets.", self._gate.connections)
        yield GaugeMetricFamily("lastcard_database_up", "1 while the database takes writes.", committer.healthy)
        yield CounterMetricFamily("lastcard_moves", "Plays and draws that were committed.", committer.moves)

    async def watch_loop(self) -> None:
        """Runs until it is cancelled."""
        while True:
            due = time.perf_counter() + LAG_SAMPLE_SECONDS
            await asyncio.sleep(LAG_SAMPLE_SECONDS)
            self._lag.observe(max(0, time.perf_counter() - due))
