"""The latest chat lines, and how much more each member may say."""

from typing import Final

from lastcard.table.rate import Bucket
from lastcard.table.refusals import Refusal

KEPT_LINES: Final = 30
BURST: Final = 8
PER_SECOND: Final = 0.5


class Chat:
    def __init__(self, lines: list[tuple[int, str, str]]) -> None:
        self.lines = lines
        self._allowances: dict[int, Bucket] = {}

    def add(self, speaker_id: int, name: str, text: str) -> None:
        self.lines = [*self.lines, (speaker_id, name, text)][-KEPT_LINES:]

    def spend_allowance(self, speaker_id: int, now: float) -> None:
        self._allowances = {id_: bucket for id_, bucket in self._allowances.items() if not bucket.full(now)}
        if not self._allowances.setdefault(speaker_id, Bucket(BURST, PER_SECOND)).take(now):
            raise Refusal("chat_too_fast")
