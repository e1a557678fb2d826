"""A player's request to host, while it waits for the host's answer."""

from math import inf
from typing import Final, final

ANSWER_SECONDS: Final = 20


@final
class HostRequest:
    def __init__(self) -> None:
        # Member ids.
        self.asker: int | None = None
        self.asked: int | None = None
        # When silence has agreed.
        self.due = inf

    def put(self, asker: int, asked: int, now: float) -> None:
        self.asker, self.asked, self.due = asker, asked, now + ANSWER_SECONDS

    def close(self) -> None:
        self.asker, self.asked, self.due = None, None, inf

    def postpone(self, seconds: float, now: float) -> None:
        if self.asker is not None:
            self.due = min(now + ANSWER_SECONDS, self.due + seconds)
