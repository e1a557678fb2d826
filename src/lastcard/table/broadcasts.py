"""When everyone is next sent the table. However fast it changes, that takes little of anyone's connection."""

from math import inf
from typing import Final, final

from lastcard.table.rate import Bucket

# Counted in people listed. A small table can be sent 60 times at once, and then 6 times a second.
_BASE_SIZE: Final = 10
_BURST: Final = 600
_PER_SECOND: Final = 60


@final
class Broadcasts:
    def __init__(self) -> None:
        self._allowance = Bucket(_BURST, _PER_SECOND)
        # When the one that is held back goes out, with all that has changed meanwhile.
        self.due = inf

    def may_go(self, listed: int, urgent: bool, now: float) -> bool:
        """`listed` counts the people in it besides the players. If it may not go now, this sets `due`."""
        size = _BASE_SIZE + listed
        wait = self._allowance.seconds_until(size, now)
        if wait > 0 and self.due > now and not urgent:
            self.due = min(self.due, now + wait)
            return False
        self._allowance.charge(0 if urgent else size, now)
        self.due = inf
        return True
