"""The runtime's only source of time, so that tests can bring their own."""

import asyncio
import time
from collections.abc import Callable
from typing import Final, Protocol

from mypy_extensions import mypyc_attr

# A running server counts its sleeps once a second, while it has a table.
ASLEEP_SECONDS: Final = 3


class Timer(Protocol):
    def cancel(self) -> None: ...


@mypyc_attr(allow_interpreted_subclasses=True)
class Clock:
    def __init__(self) -> None:
        self._sleeps = 0
        self._counted_on = time.time()

    def now(self) -> float:
        """Seconds that never step back, for timers."""
        # Not time.monotonic, which on Windows ticks every 16 ms before Python 3.13.
        return time.perf_counter()

    def count_sleeps(self) -> int:
        """How often the process has been stopped, or its machine asleep. A long gap since the last call adds one."""
        # By the date, because some systems' monotonic time stands still while they sleep.
        last, self._counted_on = self._counted_on, time.time()
        self._sleeps += self._counted_on - last > ASLEEP_SECONDS
        return self._sleeps

    def date(self) -> float:
        """Seconds since 1970, for whatever is stored."""
        return time.time()

    def call_at(self, when: float, callback: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(when - self.now(), callback)
