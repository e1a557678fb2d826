"""Each address's budget for the processor, the link and the disk. All work for a visitor waits its turn here.

Work comes in short pieces, none of which waits for anything. Each is admitted, timed, and then charged. An address that
has had its slice of the event loop lets the others go first, and one that is in debt waits until that is paid off.
"""

import asyncio
import logging
from collections.abc import Callable
from math import inf
from typing import Final, final

from lastcard.runtime.clock import Clock
from lastcard.runtime.queue import Queue
from lastcard.runtime.quota import DISK_BURST_SECONDS, PROCESSOR_BURST_SECONDS, TRAFFIC_BURST_SECONDS, UNLIMITED, Quota
from lastcard.table.rate import Bucket

log: Final = logging.getLogger(__name__)

# What happens around a piece, and so cannot be timed with it: waking up for it, and later writing to a socket.
PIECE_SECONDS: Final = 10e-6
WRITE_SECONDS: Final = 8e-6
BYTE_SECONDS: Final = 10e-9
PACKET_BYTES: Final = 100
# A piece can seem very long, because the machine slept in it.
MAX_PIECE_SECONDS: Final = 0.25
# With its disk budget used up, an address waits this long, and then has enough for more than a move.
DISK_PAUSE_SECONDS: Final = 180
CALLED_AT_ONCE: Final = 32
# In one turn of the loop, while the server has no other address. With any other, it is one.
SLICES_ALONE: Final = 10
DOWNLOADS_AT_ONCE: Final = 4


@final
class Budget:
    def __init__(self, clock: Clock, quota: Quota, is_alone: Callable[[], bool]) -> None:
        # HTTP requests and sockets, and connections being closed. The budget is kept for as long as it has any.
        self.requests = 0
        self.lingering = 0
        # To be held while asking the store, and while sending a replay.
        self.errands: Final = asyncio.Semaphore(quota.errands)
        self.downloads: Final = asyncio.Semaphore(DOWNLOADS_AT_ONCE)
        self._clock = clock
        self._is_alone = is_alone
        self._slice_seconds = quota.slice_seconds
        self._burst_cores = quota.burst_cores
        self._processor = _bucket(quota.cores, PROCESSOR_BURST_SECONDS)
        self._traffic = _bucket(quota.traffic_bytes_per_second, TRAFFIC_BURST_SECONDS)
        self._following = _bucket(quota.traffic_bytes_per_second, TRAFFIC_BURST_SECONDS)
        self._disk = _bucket(quota.disk_bytes_per_second, DISK_BURST_SECONDS)
        self._disk_reserve = quota.disk_bytes_per_second * DISK_PAUSE_SECONDS
        self._disk_is_short = False
        # What the current slice has used. It is charged when the slice ends.
        self._seconds = 0.0
        self._timed_seconds = 0.0
        self._bytes = 0
        self._began = 0.0
        self._resting = False
        self._slice_began = 0.0
        self._slices_in_turn = 0
        self._rests_until = 0.0
        self._in_debt_until = -inf
        self._planned = False
        self._lifted = False
        # They go first in turns, so that a crowd of downloads holds up a move by one piece.
        self._play, self._requests, self._play_first = Queue(), Queue(), True
        self._deferred: set[asyncio.Task[None]] = set()

    @property
    def in_debt(self) -> bool:
        return self.was_in_debt(0)

    @property
    def may_store(self) -> bool:
        if self._disk_is_short:
            self._disk_is_short = self._disk.level(self._clock.now()) < self._disk_reserve
        return not self._disk_is_short

    @property
    def rested(self) -> bool:
        now, busy = self._clock.now(), self.requests or self.lingering or self._planned or self._deferred
        buckets = (self._processor, self._traffic, self._following, self._disk)
        return not busy and all(bucket.full(now) for bucket in buckets)

    def was_in_debt(self, seconds: float) -> bool:
        """In the last so many. A visitor who then seems slow may have been kept waiting."""
        return self._in_debt_until > self._clock.now() - seconds

    def begin(self) -> bool:
        """Starts a piece, which `end` must follow, or returns False if it has to `wait`."""
        if self._planned:
            return False
        self._began = self._clock.now()
        return True

    async def wait(self, for_play: bool = True) -> None:
        """Returns with a piece begun. All but plain HTTP requests are `for_play`."""
        passed_over = False
        while not self._lifted and (self._resting or not passed_over):
            self._plan()
            await (self._play if for_play else self._requests).stand(passed_over)
            passed_over = True
        self._began = self._clock.now()

    def end(self) -> None:
        took = min(self._clock.now() - self._began, MAX_PIECE_SECONDS)
        self._timed_seconds += took
        self._seconds += took + PIECE_SECONDS
        if self._seconds >= self._slice_seconds:
            self._end_slice()

    def do(self, piece: Callable[[], None]) -> None:
        """Now, or when its turn comes."""
        if self.begin():
            self._finish(piece)
        else:
            task = asyncio.create_task(self._do_in_turn(piece))
            self._deferred.add(task)
            task.add_done_callback(self._deferred.discard)

    def spend(self, seconds: float, traffic_bytes: int) -> None:
        """For what no piece is timed for. Traffic is whatever is received, sent, or written to the store."""
        self._seconds += seconds + traffic_bytes * BYTE_SECONDS
        self._bytes += traffic_bytes
        if self._seconds >= self._slice_seconds:
            self._end_slice()

    def slow_down(self, seconds: float) -> None:
        """As if a piece had taken so long."""
        self._timed_seconds += seconds
        self.spend(seconds, 0)

    def may_follow(self, sent_bytes: int) -> bool:
        """Pays for news of what others do at a crowded table. That has an allowance of its own, and delays nothing."""
        now = self._clock.now()
        if self._following.level(now) <= 0:
            return False
        self._following.charge(sent_bytes + PACKET_BYTES, now)
        return True

    def lift(self) -> None:
        """For a server that is stopping: nothing waits any more."""
        self._lifted, self._planned = True, False
        for queue in (self._play, self._requests):
            queue.call(queue.length)

    def store(self, added_bytes: int) -> None:
        if self._disk.charge(added_bytes, self._clock.now()) <= 0 and not self._disk_is_short:
            self._disk_is_short = True
            log.warning("an address has used up its disk budget, and has to wait; --max-disk-rate raises it")

    async def _do_in_turn(self, piece: Callable[[], None]) -> None:
        await self.wait()
        self._finish(piece)

    def _finish(self, piece: Callable[[], None]) -> None:
        try:
            piece()
        finally:
            self.end()

    def _end_slice(self) -> None:
        now = self._clock.now()
        self._processor.charge(self._seconds, now)
        self._traffic.charge(self._bytes, now)
        if debt := max(self._processor.seconds_until(0, now), self._traffic.seconds_until(0, now)):
            self._in_debt_until = now + debt
        # Even a burst leaves gaps. Another's move takes several turns of the loop, and its commit needs the GIL.
        self._rests_until = max(self._rests_until, self._slice_began) + self._timed_seconds / self._burst_cores
        self._seconds, self._timed_seconds, self._bytes, self._slice_began = 0.0, 0.0, 0, now
        if not self._slices_in_turn:
            asyncio.get_running_loop().call_soon(self._next_turn)
        self._slices_in_turn += 1
        if not self._is_alone() or self._slices_in_turn >= SLICES_ALONE or self._seconds_to_rest(now) > 0:
            self._resting = True
            self._plan()

    def _next_turn(self) -> None:
        self._slices_in_turn = 0

    def _seconds_to_rest(self, now: float) -> float:
        return max(self._in_debt_until, self._rests_until) - now

    def _plan(self) -> None:
        if not (self._planned or self._lifted):
            self._planned = True
            asyncio.get_running_loop().call_soon(self._call_next)

    def _call_next(self) -> None:
        now = self._clock.now()
        delay = self._seconds_to_rest(now)
        if delay > 0:
            # Never less, because a timer can be a millisecond early.
            self._clock.call_at(now + max(delay, 0.001), self._call_next)
            return
        if self._resting:
            self._slice_began = now
        self._resting = self._planned = False
        for queue in (self._play, self._requests) if self._play_first else (self._requests, self._play):
            queue.call(CALLED_AT_ONCE)
        self._play_first = not self._play_first
        if self._play.length or self._requests.length:
            self._plan()


def _bucket(per_second: float, burst_seconds: float) -> Bucket:
    return Bucket(per_second * burst_seconds, per_second)


@final
class Budgets:
    def __init__(self, clock: Clock, quota: Quota) -> None:
        self._clock = clock
        self._quota = quota
        # It takes turns, but is never in debt.
        common = UNLIMITED._replace(burst_cores=quota.burst_cores, slice_seconds=quota.slice_seconds)
        self._common = Budget(clock, common, self._has_one)
        self._by_address: dict[str, Budget] = {}

    def of(self, address: str | None) -> Budget:
        """With no address, that of a proxy's connections before their requests are read."""
        if not address:
            return self._common
        budget = self._by_address.get(address)
        if budget is None:
            budget = self._by_address[address] = Budget(self._clock, self._quota, self._has_one)
        return budget

    def lift(self) -> None:
        for budget in (self._common, *self._by_address.values()):
            budget.lift()

    def forget_rested(self) -> None:
        self._by_address = {address: budget for address, budget in self._by_address.items() if not budget.rested}

    def _has_one(self) -> bool:
        return len(self._by_address) == 1
