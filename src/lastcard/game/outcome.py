"""What a move or a deal did, so that nobody above the rules has to work it out."""

from typing import Final, final

from lastcard.game.events import Dealt, Drew, Event, Played, Rotated, Swapped, Won
from lastcard.game.rules import MAX_PLAYERS


@final
class Outcome:
    """`advances` says that the moves which were legal before are void. A call voids none."""

    def __init__(self, events: list[Event]) -> None:
        self.events: Final = events
        self.advances = self.ends_round = False
        # The seats whose hands changed.
        self.changed: Final[list[int]] = []
        for event in events:
            if type(event) is Played:
                self.advances = True
                self.changed.append(event.seat)
            elif type(event) is Drew:
                self.advances = True
                if event.count:
                    self.changed.append(event.seat)
            elif type(event) is Swapped:
                self.changed.append(event.other)
            elif type(event) is Dealt or type(event) is Rotated:
                self.advances = True
                self.changed.extend(range(MAX_PLAYERS))
            elif type(event) is Won:
                self.ends_round = True
