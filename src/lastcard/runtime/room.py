"""One live table, with its timer. A fault in here closes this table and no other."""

import logging
from collections.abc import Callable
from typing import Final

from lastcard.runtime.clock import Clock, Timer
from lastcard.store.base import Change
from lastcard.table import dispatch, play, seating
from lastcard.table.commands import Command
from lastcard.table.messages import Closed, Message
from lastcard.table.presence import Client
from lastcard.table.refusals import PassingReason, Refusal
from lastcard.table.table import Outbox, Table

log = logging.getLogger(__name__)

Encode = Callable[[Message], bytes]

# Only a commit that hangs lets this much output pile up.
MAX_QUEUED_MESSAGES: Final = 20_000


class Room:
    __slots__ = (
        "_clock",
        "_encode",
        "_in_flight",
        "_on_output",
        "_timer",
        "_timer_at",
        "closed",
        "epoch",
        "id",
        "table",
    )

    def __init__(
        self, table_id: int, epoch: int, table: Table, clock: Clock, encode: Encode, on_output: "Callable[[Room], None]"
    ) -> None:
        self.id = table_id
        self.epoch = epoch
        self.table = table
        self.closed = False
        self._clock = clock
        self._encode = encode
        self._on_output = on_output
        self._in_flight: Outbox | None = None
        self._timer: Timer | None = None
        self._timer_at = 0.0

    @property
    def idle(self) -> bool:
        table = self.table
        busy = table.presence.clients or table.outbox or table.log or table.snapshot_due
        return not busy and self._in_flight is None

    def arrive(self, client: Client, transfer: str | None) -> None:
        """Raises Refusal for someone who may not come in."""
        self._run(seating.arrive, client, transfer)
        if self.closed:
            raise Refusal("server_error")

    def command(self, client: Client, command: Command) -> None:
        self._run(dispatch.handle, client, command)

    def depart(self, client: Client) -> None:
        self._run(seating.depart, client)

    def begin_commit(self) -> Change:
        """Takes what is unsaved, and holds back the output that depends on it."""
        table = self.table
        self._in_flight, table.outbox = table.outbox, []
        moves, table.unsaved_moves = table.unsaved_moves, 0
        if table.snapshot_due:
            return Change(self.id, self.epoch, "", table.take_snapshot(), moves)
        change = Change(self.id, self.epoch, table.log, None, moves)
        table.log = ""
        return change

    def committed(self) -> None:
        outbox, self._in_flight = self._in_flight, None
        self._deliver(outbox or [])

    def close(self, reason: PassingReason) -> None:
        """Forgets all that is uncommitted. Pages reconnect, which loads the table from the store again."""
        if self.closed:
            return
        self.closed = True
        if self._timer:
            self._timer.cancel()
        unsent = (self._in_flight or []) + self.table.outbox
        dismissed = [client for clients, message in unsent if type(message) is Closed for client in clients]
        self._in_flight = None
        self._deliver([(self.table.presence.clients + dismissed, Closed(reason, retry=True))])

    def _deliver(self, outbox: Outbox) -> None:
        for clients, message in outbox:
            data = self._encode(message)
            for client in clients:
                client.send(data)
            if type(message) is Closed:
                for client in clients:
                    client.close()

    def _run(self, action: Callable[..., None], *arguments: object) -> None:
        if self.closed:
            return
        table = self.table
        table.now = self._clock.now()
        try:
            action(table, *arguments)
        except Refusal:
            raise
        except Exception:
            log.exception("table failed", extra={"table": self.id})
            self.close("server_error")
            return
        if len(table.outbox) > MAX_QUEUED_MESSAGES:
            self.close("not_saved")
            return
        if table.outbox or table.snapshot_due:
            self._on_output(self)
        # A timer that fires too early just sets itself again, which is cheaper than moving it at every move.
        due = table.due
        if due is not None and (self._timer is None or due < self._timer_at):
            if self._timer:
                self._timer.cancel()
            self._timer, self._timer_at = self._clock.call_at(due, self._wake), due

    def _wake(self) -> None:
        self._timer = None
        self._run(play.tick)
