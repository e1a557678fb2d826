"""The latest chat lines."""

from typing import Final

from lastcard.table.state import Said

KEPT_LINES: Final = 30


class Chat:
    def __init__(self, lines: list[Said]) -> None:
        self.lines = lines

    def add(self, speaker_id: int, name: str, text: str) -> Said:
        said = (self.lines[-1][0] + 1 if self.lines else 1, speaker_id, name, text)
        self.lines = [*self.lines, said][-KEPT_LINES:]
        return said
