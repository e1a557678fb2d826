"""The latest chat lines."""

from typing import Final

from lastcard.table.state import Said

KEPT_LINES: Final = 30


class Chat:
    def __init__(self, lines: list[Said]) -> None:
        self.lines = lines

    def has(self, speaker_id: int, text: str, after: int) -> bool:
        """Whether they have said this in a line whose number is past `after`."""
        return any(number > after and (id_, said) == (speaker_id, text) for number, id_, _, said in self.lines)

    def add(self, speaker_id: int, name: str, text: str) -> Said:
        said = (self.lines[-1][0] + 1 if self.lines else 1, speaker_id, name, text)
        self.lines = [*self.lines, said][-KEPT_LINES:]
        return said
