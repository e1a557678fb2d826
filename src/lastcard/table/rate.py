"""A token bucket."""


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

    def charge(self, tokens: float) -> None:
        self._tokens -= tokens

    def take(self, now: float) -> bool:
        if self.level(now) < 1:
            return False
        self._tokens -= 1
        return True
