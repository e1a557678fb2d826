"""What a move or a deal did, so that nobody above the rules has to work it out."""

from typing import Final, final

from lastcard.game.events import Dealt, Drew, Event, Played, Rotated, Swapped
from lastcard.game.rules import MAX_PLAYERS

_EVERY_SEAT: Final = list(range(MAX_PLAYERS))


@final
class Outcome:
    """`advances` says that the moves which were legal before are void. A call voids none."""

    def __init__(self, events: list[Event]) -> None:
        self.events: Final = events
        self.advances = False
        # The seats whose hands changed.
        self.changed: Final[list[int]] = []
        for event in events:
            if isinstance(event, (Played, Drew)):
                self.advances = True
                if isinstance(event, Played) or event.count:
                    self.changed.append(event.seat)
            elif isinstance(event, Swapped):
                self.changed.append(event.other)
            elif isinstance(event, (Dealt, Rotated)):
                self.advances = True
                self.changed.extend(_EVERY_SEAT)
