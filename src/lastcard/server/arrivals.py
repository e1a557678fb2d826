"""Watches connections that are not WebSockets, so that silent ones cannot use up the server's file descriptors."""

import asyncio
from collections.abc import Callable
from typing import Final

from lastcard.runtime.clock import Clock
from lastcard.server.departures import drop
from lastcard.server.gate import Gate

# From one request's start to the next one's. It covers a slow request, a slow reader and an idle keep-alive.
REQUEST_SECONDS: Final = 30


class Arrivals:
    def __init__(self, gate: Gate, clock: Clock, per_address: int) -> None:
        self._gate = gate
        self._clock = clock
        self._per_address = per_address
        # By address: when each connection last began a request, oldest first.
        self._asked_at: dict[str | None, dict[asyncio.Transport, float]] = {}

    def note(self, transport: asyncio.Transport) -> str | None:
        """Call for a new connection, for each request on it, and as a download moves on. Returns its address."""
        address = self._gate.peer_of(transport)
        connections = self._asked_at.setdefault(address, {})
        connections.pop(transport, None)
        connections[transport] = self._clock.now()
        if address is not None and len(connections) > self._per_address:
            # The oldest goes, so that one person's hoard cannot lock out others at the same address.
            oldest = next(iter(connections))
            del connections[oldest]
            drop(oldest)
        return address

    def release(self, transport: asyncio.Transport, address: str | None) -> None:
        """Call when a connection ends, or becomes a WebSocket, which has limits of its own."""
        self._asked_at.get(address, {}).pop(transport, None)

    def sweep(self, admits: Callable[[asyncio.Transport], bool]) -> None:
        """Drops those that are overdue, and those whose way in has been closed."""
        overdue = self._clock.now() - REQUEST_SECONDS
        for address, connections in list(self._asked_at.items()):
            for transport, asked_at in list(connections.items()):
                if asked_at <= overdue or not admits(transport):
                    del connections[transport]
                    drop(transport)
            if not connections:
                del self._asked_at[address]
