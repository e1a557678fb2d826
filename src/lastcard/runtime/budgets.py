"""Each address's budget for the processor, the link and the disk. All work for a visitor waits its turn here.

Work comes in short pieces, none of which waits for anything. Each is admitted, timed, and then charged. An address that
has had its slice of the event loop lets the others go first, and one that is in debt waits until that is paid off.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Final, final

from lastcard.runtime.clock import Clock
from lastcard.runtime.quota import COMMON, DISK_BURST_SECONDS, PROCESSOR_BURST_SECONDS, TRAFFIC_BURST_SECONDS, Quota
from lastcard.table.rate import Bucket

# What happens around a piece, and so cannot be timed with it: waking up for it, and later writing to a socket.
PIECE_SECONDS: Final = 10e-6
WRITE_SECONDS: Final = 8e-6
BYTE_SECONDS: Final = 10e-9
# A piece can seem very long, because the machine slept in it.
MAX_PIECE_SECONDS: Final = 0.25
CALLED_AT_ONCE: Final = 32
# In one turn of the loop, while the server has no other address. With any other, it is one.
SLICES_ALONE: Final = 10
ERRANDS_AT_ONCE: Final = 4
DOWNLOADS_AT_ONCE: Final = 4


@final
class Budget:
    def __init__(self, clock: Clock, quota: Quota, is_alone: Callable[[], bool]) -> None:
        # HTTP requests and sockets. The budget is kept for as long as it has any.
        self.requests = 0
        # To be held while asking the store, and while sending a replay.
        self.errands: Final = asyncio.Semaphore(ERRANDS_AT_ONCE)
        self.downloads: Final = asyncio.Semaphore(DOWNLOADS_AT_ONCE)
        self._clock = clock
        self._is_alone = is_alone
        self._slice_seconds = quota.slice_seconds
        self._most_cores = min(1.0, 2 * quota.cores)
        self._processor = _bucket(quota.cores, PROCESSOR_BURST_SECONDS)
        self._traffic = _bucket(quota.traffic_bytes_per_second, TRAFFIC_BURST_SECONDS)
        self._disk = _bucket(quota.disk_bytes_per_second, DISK_BURST_SECONDS)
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
        self._planned = False
        self._line: deque[asyncio.Future[None]] = deque()
        # Those who were called, and found the slice used up. They go first.
        self._passed_over: deque[asyncio.Future[None]] = deque()
        self._deferred: set[asyncio.Task[None]] = set()

    @property
    def in_debt(self) -> bool:
        return self._seconds_in_debt(self._clock.now()) > 0

    @property
    def may_store(self) -> bool:
        if self._disk_is_short:
            self._disk_is_short = self._disk.level(self._clock.now()) <= 0
        return not self._disk_is_short

    @property
    def rested(self) -> bool:
        now, busy = self._clock.now(), self.requests or self._planned or self._deferred
        return not busy and self._processor.full(now) and self._traffic.full(now) and self._disk.full(now)

    def begin(self) -> bool:
        """Starts a piece, which `end` must follow, or returns False if it has to `wait`."""
        if self._planned:
            return False
        self._began = self._clock.now()
        return True

    async def wait(self) -> None:
        """Returns with a piece begun."""
        line = self._line
        while True:
            called: asyncio.Future[None] = asyncio.get_running_loop().create_future()
            line.append(called)
            self._plan()
            try:
                await called
            except asyncio.CancelledError:
                if called in line:
                    line.remove(called)
                raise
            if not self._resting:
                self._began = self._clock.now()
                return
            line = self._passed_over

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

    def store(self, added_bytes: int) -> None:
        self._disk_is_short = self._disk.charge(added_bytes, self._clock.now()) <= 0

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
        # Even a burst leaves gaps. Another's move takes several turns of the loop, and its commit needs the GIL.
        self._rests_until = max(self._rests_until, self._slice_began) + self._timed_seconds / self._most_cores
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
        return max(self._seconds_in_debt(now), self._rests_until - now)

    def _seconds_in_debt(self, now: float) -> float:
        return max(self._processor.seconds_until(0, now), self._traffic.seconds_until(0, now))

    def _plan(self) -> None:
        if not self._planned:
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
        for _ in range(min(CALLED_AT_ONCE, len(self._passed_over) + len(self._line))):
            called = (self._passed_over or self._line).popleft()
            if not called.done():
                called.set_result(None)
        if self._passed_over or self._line:
            self._plan()


def _bucket(per_second: float, burst_seconds: float) -> Bucket:
    return Bucket(per_second * burst_seconds, per_second)


@final
class Budgets:
    def __init__(self, clock: Clock, quota: Quota) -> None:
        self._clock = clock
        self._quota = quota
        self._common = Budget(clock, COMMON._replace(slice_seconds=quota.slice_seconds), self._has_one)
        self._by_address: dict[str, Budget] = {}

    def of(self, address: str | None) -> Budget:
        """With no address, that of a proxy's connections before their requests are read."""
        if not address:
            return self._common
        budget = self._by_address.get(address)
        if budget is None:
            budget = self._by_address[address] = Budget(self._clock, self._quota, self._has_one)
        return budget

    def forget_rested(self) -> None:
        self._by_address = {address: budget for address, budget in self._by_address.items() if not budget.rested}

    def _has_one(self) -> bool:
        return len(self._by_address) == 1
