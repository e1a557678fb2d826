"""A clock that moves only when told to."""

import heapq
import itertools

from lastcard.runtime.clock import Clock


class ManualTimer:
    def __init__(self, callback):
        self.callback = callback

    def cancel(self):
        self.callback = None


class ManualClock(Clock):
    def __init__(self):
        self.time, self.sleeps = 1000.0, 0
        self._timers = []
        self._order = itertools.count()

    def now(self):
        return self.time

    def date(self):
        return 1_700_000_000 + self.time

    def sleep(self, seconds):
        """As when the process is stopped: no timer runs meanwhile."""
        self.time += seconds
        self.sleeps += 1

    def count_sleeps(self):
        return self.sleeps

    def call_at(self, when, callback):
        timer = ManualTimer(callback)
        heapq.heappush(self._timers, (when, next(self._order), timer))
        return timer

    def advance(self, seconds):
        """Runs each timer on the way, at its own time."""
        end = self.time + seconds
        while self.run_next_timer(end):
            pass

    def run_next_timer(self, end):
        """If none is due by `end`, moves on to then and returns False."""
        if not self._timers or self._timers[0][0] > end:
            self.time = end
            return False
        when, _, timer = heapq.heappop(self._timers)
        self.time = max(self.time, when)
        if timer.callback:
            timer.callback()
        return True

    def forget_timers(self):
        self._timers.clear()
