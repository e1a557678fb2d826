"""What a move or a deal did, so that nobody above the rules has to work it out."""

from typing import Final, final

from lastcard.game.events import Dealt, Drew, Event, Played, Rotated, Swapped, Won


@final
class Outcome:
    """`advances` says that the moves which were legal before are void. A call voids none."""

    def __init__(self, events: list[Event], players: int) -> None:
        self.events: Final = events
        self.advances = self.ends_round = False
        # The seats whose hands changed.
        self.changed: Final[set[int]] = set()
        for event in events:
            if type(event) is Played:
                self.advances = True
                self.changed.add(event.seat)
            elif type(event) is Drew:
                self.advances = True
                if event.count:
                    self.changed.add(event.seat)
            elif type(event) is Swapped:
                self.changed.add(event.other)
            elif type(event) is Dealt or type(event) is Rotated:
                self.advances = True
                self.changed.update(range(players))
            elif type(event) is Won:
                self.ends_round = True
