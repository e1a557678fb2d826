"""The runtime's only source of time, so that tests can bring their own."""

import asyncio
import time
from collections.abc import Callable
from typing import Final, Protocol

from mypy_extensions import mypyc_attr

# A running server reads the time at least once a second.
ASLEEP_SECONDS: Final = 3


class Timer(Protocol):
    def cancel(self) -> None: ...


@mypyc_attr(allow_interpreted_subclasses=True)
class Clock:
    def __init__(self) -> None:
        # How often the process has been stopped, or its machine asleep.
        self.sleeps = 0
        self._read_on = time.time()

    def now(self) -> float:
        """Seconds that never step back, for timers. Adds to `sleeps` if the last reading was long ago."""
        # By the date, because some systems' monotonic time stands still while they sleep.
        now, date = time.monotonic(), time.time()
        self.sleeps += date - self._read_on > ASLEEP_SECONDS
        self._read_on = date
        return now

    def date(self) -> float:
        """Seconds since 1970, for whatever is stored."""
        return time.time()

    def call_at(self, when: float, callback: Callable[[], None]) -> Timer:
        return asyncio.get_running_loop().call_later(when - self.now(), callback)
