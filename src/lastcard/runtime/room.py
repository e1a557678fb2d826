"""One live table, with its timer and its unsent output. A fault in here closes this table and no other."""

from __future__ import annotations

import logging
from collections.abc import Callable
from typing import Final, final

from lastcard.runtime.clock import Clock, Timer
from lastcard.store.base import Change
from lastcard.table import dispatch, play, seating
from lastcard.table.commands import Command
from lastcard.table.messages import Closed, Message
from lastcard.table.presence import Client
from lastcard.table.refusals import PassingReason, Refusal
from lastcard.table.table import Table

log: Final = logging.getLogger(__name__)

Encode = Callable[[Message], bytes]

# Only a commit that hangs lets this much output pile up.
MAX_UNSENT_BYTES: Final = 16 * 2**20


@final
class Output:
    """What waits for one commit. Each client's frames are joined, because a write costs more than all the rest."""

    __slots__ = ("dismissed", "frames", "size")

    def __init__(self) -> None:
        self.frames: dict[Client, list[bytes]] = {}
        self.dismissed: list[Client] = []
        self.size = 0

    def add(self, clients: list[Client], data: bytes, last: bool) -> None:
        self.size += len(data)
        for client in clients:
            frames = self.frames.get(client)
            if frames is None:
                self.frames[client] = [data]
            else:
                frames.append(data)
        if last:
            self.dismissed.extend(clients)

    def deliver(self) -> None:
        for client, frames in self.frames.items():
            client.send(frames[0] if len(frames) == 1 else b"".join(frames))
        for client in self.dismissed:
            client.close()


@final
class Room:
    def __init__(
        self, table_id: int, epoch: int, table: Table, clock: Clock, encode: Encode, on_output: Callable[[Room], None]
    ) -> None:
        self.id = table_id
        self.epoch = epoch
        self.table = table
        self.closed = False
        self._clock = clock
        self._encode = encode
        self._on_output = on_output
        # For the next commit, and for the one under way.
        self._waiting: Output | None = None
        self._in_flight: Output | None = None
        self._timer: Timer | None = None
        self._timer_at = 0.0

    @property
    def idle(self) -> bool:
        return not self.table.presence.clients and self._waiting is None and self._in_flight is None

    def arrive(self, client: Client, transfer: str | None) -> None:
        """Raises Refusal for someone who may not come in."""
        self._run(lambda table: seating.arrive(table, client, transfer))
        if self.closed:
            raise Refusal("server_error")

    def command(self, client: Client, command: Command) -> None:
        self._run(lambda table: dispatch.handle(table, client, command))

    def depart(self, client: Client) -> None:
        self._run(lambda table: seating.depart(table, client))

    def begin_commit(self) -> Change:
        """Takes what is unsaved, and holds back the output that depends on it."""
        table = self.table
        self._in_flight, self._waiting = self._waiting, None
        moves, table.unsaved_moves = table.unsaved_moves, 0
        if table.snapshot_due:
            return Change(self.id, self.epoch, "", table.take_snapshot(), moves)
        change = Change(self.id, self.epoch, table.log, None, moves)
        table.log = ""
        return change

    def committed(self) -> None:
        output, self._in_flight = self._in_flight, None
        if output is not None:
            output.deliver()

    def close(self, reason: PassingReason) -> None:
        """Forgets all that is uncommitted. Pages reconnect, which loads the table from the store again."""
        if self.closed:
            return
        self.closed = True
        if self._timer:
            self._timer.cancel()
        everyone = self.table.presence.clients.copy()
        for unsent in (self._in_flight, self._waiting):
            everyone += unsent.dismissed if unsent else []
        # An action that failed half-way may have dismissed someone.
        everyone += [client for clients, message in self.table.outbox if type(message) is Closed for client in clients]
        self._in_flight = self._waiting = None
        farewell = Output()
        farewell.add(everyone, self._encode(Closed(reason, retry=True)), last=True)
        farewell.deliver()

    def _run(self, action: Callable[[Table], None]) -> None:
        if self.closed:
            return
        table = self.table
        table.now = self._clock.now()
        try:
            action(table)
            if table.outbox or table.snapshot_due:
                self._hold_output()
        except Refusal:
            raise
        except Exception:
            log.exception("table failed", extra={"table": self.id})
            self.close("server_error")
        # A timer that fires too early just sets itself again, which is cheaper than moving it at every move.
        due = table.due
        if due is not None and not self.closed and (self._timer is None or due < self._timer_at):
            if self._timer:
                self._timer.cancel()
            self._timer, self._timer_at = self._clock.call_at(due, self._wake), due

    def _hold_output(self) -> None:
        """Encodes it at once, while it is in the processor's cache and before anything can change it."""
        output = self._waiting = self._waiting or Output()
        for clients, message in self.table.outbox:
            output.add(clients, self._encode(message), last=type(message) is Closed)
        self.table.outbox.clear()
        if output.size > MAX_UNSENT_BYTES:
            self.close("not_saved")
        else:
            self._on_output(self)

    def _wake(self) -> None:
        self._timer = None
        self._run(play.tick)
