"""Ends connections so that the last thing sent on them is heard.

The system answers input on a closed socket with a reset. Someone who was still sending would then get an error in place
of the reason for closing. So the input is read and thrown away until they have closed too (RFC 9112, section 9.6).
"""

import asyncio
import contextlib
import socket
import sys
from typing import Final

from lastcard.runtime.budgets import Budget
from lastcard.runtime.clock import Clock
from lastcard.server.listening import RECEIVE_BYTES

# Past either of these, a connection is closed whatever it may lose.
LINGER_SECONDS: Final = 5
LINGERING_PER_ADDRESS: Final = 100
# Our side of a WebSocket ends once nothing has come for so long. A proxy then drops it, and would cause that reset.
QUIET_SECONDS: Final = 0.25
# The flat fee for one read.
READ_SECONDS: Final = 30e-6


def drop(transport: asyncio.Transport) -> None:
    """Ends a connection at once, where there is nothing to hear. As if they had hung up, so that it does not linger."""
    if isinstance(protocol := transport.get_protocol(), asyncio.Protocol):
        protocol.eof_received()
    transport.abort()


class Departures:
    def __init__(self, clock: Clock) -> None:
        self.lingering: set[asyncio.Task[None]] = set()
        self._clock = clock
        # On Windows, asyncio shuts a socket down as it closes it, and with it any copy.
        self._lingers = sys.platform != "win32"

    def see_off(self, transport: asyncio.BaseTransport, budget: Budget, is_socket: bool) -> None:
        """Call from `connection_lost`, after which the transport closes its socket. A copy stays open."""
        if not self._lingers or budget.lingering >= LINGERING_PER_ADDRESS:
            return
        try:
            copy: socket.socket = transport.get_extra_info("socket").dup()
        except OSError:
            return

        def forget(ended: asyncio.Task[None]) -> None:
            timer.cancel()
            copy.close()
            budget.lingering -= 1
            self.lingering.remove(ended)

        budget.lingering += 1
        self.lingering.add(task := asyncio.create_task(_linger(copy, budget, QUIET_SECONDS if is_socket else 0)))
        task.add_done_callback(forget)
        timer = self._clock.call_at(self._clock.now() + LINGER_SECONDS, task.cancel)

    async def stop(self) -> None:
        self._lingers = False
        for task in self.lingering:
            task.cancel()
        await asyncio.gather(*self.lingering, return_exceptions=True)


async def _linger(connection: socket.socket, budget: Budget, quiet_seconds: float) -> None:
    with contextlib.suppress(OSError):
        with contextlib.suppress(TimeoutError):
            await _discard_input(connection, budget, quiet_seconds)
        connection.shutdown(socket.SHUT_WR)
        await _discard_input(connection, budget, None)


async def _discard_input(connection: socket.socket, budget: Budget, quiet_seconds: float | None) -> None:
    """Up to its end. Raises TimeoutError once none has come for `quiet_seconds`."""
    while True:
        async with asyncio.timeout(quiet_seconds):
            size = len(await asyncio.get_running_loop().sock_recv(connection, RECEIVE_BYTES))
        if not size:
            return
        # Not `paced`, which would wait for the budget before it let this be cancelled.
        if not budget.begin():
            await budget.wait(for_play=False)
        budget.spend(READ_SECONDS, size)
        budget.end()
