"""Ends connections so that the last thing sent on them is heard.

The system answers input on a closed socket with a reset. Someone who was still sending would then get an error in place
of the reason for closing. So the input is read and thrown away until they have closed too (RFC 9112, section 9.6).
"""

import asyncio
import contextlib
import socket
from typing import Final

from lastcard.runtime.budgets import Budget
from lastcard.runtime.clock import Clock
from lastcard.server.listening import RECEIVE_BYTES

# Past any of these, a connection is closed whatever it may lose.
LINGER_SECONDS: Final = 5
LINGER_BYTES: Final = 1024 * 1024
LINGERING_PER_ADDRESS: Final = 100
READ_SECONDS: Final = 30e-6


class Departures:
    def __init__(self, clock: Clock) -> None:
        self.lingering: dict[Budget, set[asyncio.Task[None]]] = {}
        self._clock = clock
        self._stopped = False

    def see_off(self, transport: asyncio.BaseTransport, budget: Budget) -> None:
        """Call from `connection_lost`, after which the transport closes its socket. A copy stays open."""
        if self._stopped or len(self.lingering.get(budget, ())) >= LINGERING_PER_ADDRESS:
            return
        try:
            copy: socket.socket = transport.get_extra_info("socket").dup()
        except OSError:
            return

        def forget(task: asyncio.Task[None]) -> None:
            timer.cancel()
            copy.close()
            tasks.remove(task)
            if not tasks:
                del self.lingering[budget]

        def give_up() -> None:
            task.cancel()

        tasks = self.lingering.setdefault(budget, set())
        tasks.add(task := asyncio.create_task(_discard_input(copy, budget)))
        task.add_done_callback(forget)
        timer = self._clock.call_at(self._clock.now() + LINGER_SECONDS, give_up)

    async def stop(self) -> None:
        self._stopped = True
        tasks = [task for tasks in self.lingering.values() for task in tasks]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _discard_input(connection: socket.socket, budget: Budget) -> None:
    loop, room_bytes = asyncio.get_running_loop(), LINGER_BYTES
    with contextlib.suppress(OSError):
        connection.shutdown(socket.SHUT_WR)
        while room_bytes > 0 and (size := len(await loop.sock_recv(connection, RECEIVE_BYTES))):
            room_bytes -= size
            # Not `paced`, which would wait for the budget before it let this be cancelled.
            if not budget.begin():
                await budget.wait(for_play=False)
            budget.spend(READ_SECONDS, size)
            budget.end()
