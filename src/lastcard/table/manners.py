"""How often a browser may claim the table's attention. Leaving, or joining as another player, resets nothing."""

from collections.abc import Callable
from math import inf
from typing import Final, NamedTuple

from lastcard.table.rate import Allowance
from lastcard.table.refusals import Code, Refusal


class Limit(NamedTuple):
    burst: int
    per_second: float
    refusal: Code


TALK: Final = Limit(8, 0.5, "chat_too_fast")
# For a crowd, whose people can come and go under new secrets. It refills faster than one of them can empty it.
CROWD_TALK: Final = Limit(20, 1, "chat_too_fast")
# How long someone belongs to the crowd of newcomers.
NEW_SECONDS: Final = 30
CHANGES: Final = Limit(30, 1, "too_fast")
# What everyone is told of at once, however often. It counts for the seat, which a new browser cannot get round.
UPHEAVALS: Final = Limit(30, 1, "too_fast")
# Whatever puts a question to someone.
REQUESTS: Final = Limit(3, 1 / 60, "asked_too_often")


class Manners:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._allowances: dict[Limit, Allowance] = {}
        self._joined_at: dict[str, float] = {}

    def greet(self, browser: str) -> None:
        self._joined_at = {other: at for other, at in self._joined_at.items() if self.is_new(other)}
        self._joined_at[browser] = self._now()

    def is_new(self, browser: str) -> bool:
        return self._now() - self._joined_at.get(browser, -inf) < NEW_SECONDS

    def spend(self, limit: Limit, who: str) -> None:
        """`who` is a browser, or names a seat or a crowd. Raises Refusal once the allowance is used up."""
        if limit not in self._allowances:
            self._allowances[limit] = Allowance(self._now, limit.burst, limit.per_second)
        allowance = self._allowances[limit]
        allowance.forget_rested()
        if not allowance.take(who):
            raise Refusal(limit.refusal)
