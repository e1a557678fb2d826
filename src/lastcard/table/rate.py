"""Token buckets."""

from collections.abc import Callable
from typing import Final

MAX_TRACKED: Final = 100_000


class Bucket:
    __slots__ = ("_at", "_burst", "_per_second", "_tokens")

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst = burst
        self._per_second = per_second
        self._tokens = burst
        self._at = 0.0

    def level(self, now: float) -> float:
        self._tokens = min(self._burst, self._tokens + (now - self._at) * self._per_second)
        self._at = now
        return self._tokens

    def full(self, now: float) -> bool:
        return self.level(now) >= self._burst

    def seconds_until(self, tokens: float, now: float) -> float:
        return max(0.0, tokens - self.level(now)) / self._per_second

    def charge(self, tokens: float, now: float) -> float:
        """Returns what is left, which can be a debt."""
        self._tokens = self.level(now) - tokens
        return self._tokens

    def take(self, now: float) -> bool:
        if self.level(now) < 1:
            return False
        self._tokens -= 1
        return True


class Allowance:
    """A bucket for each address, or each browser."""

    def __init__(self, now: Callable[[], float], burst: float, per_second: float) -> None:
        self._now = now
        self._burst = max(1, burst)
        self._per_second = per_second
        self._buckets: dict[str, Bucket] = {}

    def take(self, key: str) -> bool:
        if key not in self._buckets:
            if len(self._buckets) >= MAX_TRACKED:
                del self._buckets[next(iter(self._buckets))]
            self._buckets[key] = Bucket(self._burst, self._per_second)
        return self._buckets[key].take(self._now())

    def used_up(self, key: str) -> bool:
        bucket = self._buckets.get(key)
        return bucket is not None and bucket.level(self._now()) < 1

    def forget_rested(self) -> None:
        now = self._now()
        self._buckets = {key: bucket for key, bucket in self._buckets.items() if not bucket.full(now)}
