"""One live table, with its timer and its unsent output. A fault in here closes this table and no other."""

from __future__ import annotations

import logging
from collections.abc import Callable
from functools import partial
from math import inf
from typing import Final, final

from lastcard.runtime.budgets import Budgets
from lastcard.runtime.clock import Clock, Timer
from lastcard.runtime.footprint import Footprint
from lastcard.runtime.outbox import Encode, Outbox
from lastcard.store.base import Change, Claimed
from lastcard.table.actions import arriving, dispatch
from lastcard.table.commands import Command
from lastcard.table.messages import Closed
from lastcard.table.presence import Client
from lastcard.table.refusals import PassingReason, Refusal
from lastcard.table.results import Done, Result
from lastcard.table.runner import Runner
from lastcard.table.table import Table

log: Final = logging.getLogger(__name__)

# Only a commit that hangs lets this much output pile up.
MAX_UNSENT_BYTES: Final = 16 * 2**20
# Once output has waited this long, the table cannot be heard. Its timer stops, and the time is given back.
UNHEARD_SECONDS: Final = 1.0
# How often a table looks again for someone to pay, while its timer waits for a turn.
RETRY_SECONDS: Final = 1.0


@final
class Room:
    """Whoever acts pays for what follows from it. What the table does by itself is its host's."""

    def __init__(
        self,
        table_id: int,
        claimed: Claimed,
        table: Table,
        clock: Clock,
        budgets: Budgets,
        encode: Encode,
        on_output: Callable[[Room], None],
    ) -> None:
        self.id = table_id
        self.table = table
        self.closed = False
        self._epoch: int = claimed.epoch
        self._budgets = budgets
        self._footprint = Footprint(len(claimed.snapshot), len(claimed.log))
        # The address of whoever acted last, which pays for the next commit.
        self._payer = ""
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
        # The addresses in whose queues the timer waits.
        self._queued_at: set[str] = set()

    @property
    def idle(self) -> bool:
        return not self._clients and not self._waiting and not self._in_flight

    def arrive(self, client: Client, transfer: str | None, preview: bool = False) -> None:
        """Adds the client, or raises Refusal for someone who may not come in."""
        if not self._budgets.of(client.address).may_store:
            raise Refusal("too_much_stored")
        self.run(lambda _: arriving.arrive(self.table, client, transfer, preview), client.address, client)
        if self.closed:
            raise Refusal("server_error")
        self._clients.append(client)

    def command(self, client: Client, command: Command) -> None:
        if not self._budgets.of(client.address).may_store:
            self._send_away(client.address)
        self.run(lambda _: dispatch.handle(self.table, client, command), client.address, client)
        if command.ref is not None:
            self._send_receipt(client, command.ref)

    def depart(self, client: Client) -> None:
        self._clients.remove(client)
        self.run(lambda _: arriving.depart(self.table, client), client.address)

    def set_silent(self, client: Client, silent: bool) -> None:
        self.run(lambda _: arriving.set_silent(self.table, client, silent), client.address)

    def run(
        self, action: Callable[[float], Result], payer: str = "", sender: Client | None = None, awaited: bool = True
    ) -> None:
        """Gives an action the time, asks for a commit and sets the timer. A fault or a full outbox closes the room.

        `payer` is an address. Only `awaited` output can count as late.
        """
        if self.closed:
            return
        now = self._clock.now()
        try:
            deliveries = self._runner.settle(action(now), now, sender)
            if deliveries or self._runner.unsaved.snapshot_due:
                outbox = self._waiting = self._waiting or Outbox(self._encode, self._budgets)
                outbox.add(deliveries, payer, now if awaited else inf)
                self._payer = payer or self._payer
                self._on_output(self)
        except Refusal:
            raise
        except Exception as error:
            self.fail(error)
        if self._waiting and self._waiting.size > MAX_UNSENT_BYTES:
            self.close("not_saved")
        self._wake_by(self._runner.due)

    def notice_sleep(self) -> None:
        """Restarts the clocks if the server has slept since the last call."""
        known, self._sleeps = self._sleeps, self._clock.count_sleeps()
        if self._sleeps != known:
            self.run(partial(self._runner.give_back, inf))

    def begin_commit(self) -> Change:
        """Takes what is unsaved, and sets aside the output that depends on it."""
        self._in_flight, self._waiting = self._waiting, None
        change = Change(self.id, self._epoch, *self._runner.unsaved.take())
        self._footprint.charge(self._budgets.of(self._payer), change)
        return change

    def committed(self, now: float) -> None:
        """Sends the output that was set aside. If that comes late, the clocks get the time back."""
        outbox, self._in_flight = self._in_flight, None
        if outbox:
            outbox.send()
        if outbox and now - outbox.since >= UNHEARD_SECONDS:
            # If this news were awaited too, a database that is always slow would hold the clocks for ever.
            self.run(partial(self._runner.give_back, now - outbox.since), awaited=False)

    def keeper(self) -> str:
        """The host's address, or another player's if that keeps the table waiting."""
        presence = self.table.presence
        clients = [client for seated in presence.by_seat for client in seated] or presence.clients
        if any(client.address != clients[0].address for client in clients):
            host = self.table.host
            clients = sorted(clients, key=lambda client: (client.address in self._queued_at, client.member is not host))
        return clients[0].address if clients else ""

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
            farewell = Outbox(self._encode, self._budgets)
            farewell.add([(self._clients, Closed(reason, retry=True))], "")
            farewell.send()

    def _send_receipt(self, client: Client, ref: int) -> None:
        self.run(lambda _: dispatch.receipt(self.table, client, ref), client.address)

    def _send_away(self, address: str) -> None:
        """Until it may store again. Its pages say so and keep trying, and the others play on as after any cut."""
        clients = [client for client in self.table.presence.clients if client.address == address]
        self.run(lambda _: Done(save=False, messages=[(clients, Closed("too_much_stored", retry=True))]), address)

    def _wake_by(self, due: float) -> None:
        # A timer that fires too early just sets itself again, which is cheaper than moving it at every move.
        if due < self._timer_at and not self.closed:
            if self._timer:
                self._timer.cancel()
            self._timer, self._timer_at = self._clock.call_at(due, self._wake), due

    def _wake(self) -> None:
        self._timer_at, payer = inf, self.keeper()
        if payer not in self._queued_at:
            self._queued_at.add(payer)
            self._budgets.of(payer).do(partial(self._tick, payer))
        if payer in self._queued_at:
            self._wake_by(self._clock.now() + RETRY_SECONDS)

    def _tick(self, payer: str) -> None:
        self._queued_at.remove(payer)
        now = self._clock.now()
        self.notice_sleep()
        if not self._budgets.of(payer).may_store:
            self._send_away(payer)
        elif not any(outbox and now - outbox.since >= UNHEARD_SECONDS for outbox in (self._in_flight, self._waiting)):
            # With the time from before the check, in case the process stops just after it.
            self.run(lambda _: self._runner.tick(now), payer)
