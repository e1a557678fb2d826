"""One live table, with its timer and its unsent output. A fault in here closes this table and no other."""

from __future__ import annotations

import logging
from collections.abc import Callable
from functools import partial
from math import inf
from typing import Final, final

from lastcard.runtime.clock import Clock, Timer
from lastcard.runtime.outbox import Encode, Outbox
from lastcard.store.base import Change
from lastcard.table.actions import arriving, dispatch
from lastcard.table.commands import Command
from lastcard.table.messages import Closed
from lastcard.table.presence import Client
from lastcard.table.refusals import PassingReason, Refusal
from lastcard.table.results import Result
from lastcard.table.runner import Runner
from lastcard.table.table import Table

log: Final = logging.getLogger(__name__)

# Only a commit that hangs lets this much output pile up.
MAX_UNSENT_BYTES: Final = 16 * 2**20
# Once output has waited this long, the table cannot be heard. Its timer stops, and the time is given back.
UNHEARD_SECONDS: Final = 1.0


@final
class Room:
    def __init__(
        self, table_id: int, epoch: int, table: Table, clock: Clock, encode: Encode, on_output: Callable[[Room], None]
    ) -> None:
        self.id = table_id
        self.table = table
        self.closed = False
        self._epoch = epoch
        self._runner = Runner(table)
        self._encode = encode
        self._clock = clock
        self._sleeps = clock.count_sleeps()
        self._on_output = on_output
        # Also those whom the table has dismissed, until their sockets close.
        self._clients: list[Client] = []
        # For the next commit, and for the one under way.
        self._waiting: Outbox | None = None
        self._in_flight: Outbox | None = None
        self._timer: Timer | None = None
        self._timer_at = inf

    @property
    def idle(self) -> bool:
        return not self._clients and not self._waiting and not self._in_flight

    def arrive(self, client: Client, transfer: str | None, preview: bool = False) -> None:
        """Adds the client, or raises Refusal for someone who may not come in."""
        self.run(lambda _: arriving.arrive(self.table, client, transfer, preview), client)
        if self.closed:
            raise Refusal("server_error")
        self._clients.append(client)

    def command(self, client: Client, command: Command) -> None:
        self.run(lambda _: dispatch.handle(self.table, client, command), client)
        if command.ref is not None:
            self._send_receipt(client, command.ref)

    def depart(self, client: Client) -> None:
        self._clients.remove(client)
        self.run(lambda _: arriving.depart(self.table, client))

    def set_silent(self, client: Client, silent: bool) -> None:
        self.run(lambda _: arriving.set_silent(self.table, client, silent))

    def run(self, action: Callable[[float], Result], sender: Client | None = None, awaited: bool = True) -> None:
        """Gives an action the time, asks for a commit and sets the timer. A fault or a full outbox closes the room.

        Only `awaited` output can count as late.
        """
        if self.closed:
            return
        now = self._clock.now()
        try:
            deliveries = self._runner.settle(action(now), now, sender)
            if deliveries or self._runner.unsaved.snapshot_due:
                outbox = self._waiting = self._waiting or Outbox(self._encode)
                outbox.add(deliveries, now if awaited else inf)
                self._on_output(self)
        except Refusal:
            raise
        except Exception as error:
            self.fail(error)
        if self._waiting and self._waiting.size > MAX_UNSENT_BYTES:
            self.close("not_saved")
        # A timer that fires too early just sets itself again, which is cheaper than moving it at every move.
        due = self._runner.due
        if due < self._timer_at and not self.closed:
            if self._timer:
                self._timer.cancel()
            self._timer, self._timer_at = self._clock.call_at(due, self._wake), due

    def notice_sleep(self) -> None:
        """Restarts the clocks if the server has slept since the last call."""
        known, self._sleeps = self._sleeps, self._clock.count_sleeps()
        if self._sleeps != known:
            self.run(partial(self._runner.give_back, inf))

    def begin_commit(self) -> Change:
        """Takes what is unsaved, and sets aside the output that depends on it."""
        self._in_flight, self._waiting = self._waiting, None
        return Change(self.id, self._epoch, *self._runner.unsaved.take())

    def committed(self, now: float) -> None:
        """Sends the output that was set aside. If that comes late, the clocks get the time back."""
        outbox, self._in_flight = self._in_flight, None
        if outbox:
            outbox.send()
        if outbox and now - outbox.since >= UNHEARD_SECONDS:
            # If this news were awaited too, a database that is always slow would hold the clocks for ever.
            self.run(partial(self._runner.give_back, now - outbox.since), awaited=False)

    def fail(self, error: BaseException) -> None:
        log.error("table failed", exc_info=error, extra={"table": self.id})
        self.close("server_error")

    def close(self, reason: PassingReason) -> None:
        """Forgets all that is uncommitted. Pages reconnect, which loads the table from the store again."""
        if not self.closed:
            self.closed = True
            if self._timer:
                self._timer.cancel()
            self._waiting = self._in_flight = None
            farewell = Outbox(self._encode)
            farewell.add([(self._clients, Closed(reason, retry=True))])
            farewell.send()

    def _send_receipt(self, client: Client, ref: int) -> None:
        self.run(lambda _: dispatch.receipt(self.table, client, ref))

    def _wake(self) -> None:
        self._timer_at, now = inf, self._clock.now()
        self.notice_sleep()
        if not any(outbox and now - outbox.since >= UNHEARD_SECONDS for outbox in (self._in_flight, self._waiting)):
            # With the time from before the check, in case the process stops just after it.
            self.run(lambda _: self._runner.tick(now))
