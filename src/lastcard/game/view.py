"""What one seat may know. A view holds no reference to anything hidden."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import overload

from lastcard.game.cards import Card
from lastcard.game.colors import Color
from lastcard.game.events import Event
from lastcard.game.rules import Rules


class History(Sequence[Event]):
    """A round's events up to one moment: a read-only window on the list that all views share."""

    __slots__ = ("_events", "_length")

    def __init__(self, events: list[Event]) -> None:
        self._events = events
        self._length = len(events)

    def continues(self, earlier: History) -> bool:
        """Whether this is the same round, no earlier. If so, a bot need only read the new events."""
        return self._events is earlier._events and self._length >= earlier._length

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Event]:
        return islice(self._events, self._length)

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> list[Event]: ...
    def __getitem__(self, index: int | slice) -> Event | list[Event]:
        if isinstance(index, slice):
            return self._events[: self._length][index]
        return self._events[range(self._length)[index]]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, History) and self[:] == other[:]

    def __repr__(self) -> str:
        return f"History({self[:]!r})"


@dataclass(slots=True)
class View:
    seat: int
    hand: tuple[Card, ...]
    top: Card
    color: Color | None
    turn: int
    clockwise: bool
    # By seat.
    hand_sizes: tuple[int, ...]
    scores: tuple[int, ...]
    deck_size: int
    # The face-up cards under `top`, oldest first.
    discard: tuple[Card, ...]
    # Cards that the seat on turn must answer or draw, under stacking.
    pending: int
    # Whether this seat's UNO call stands.
    called: bool
    # (place in the history, cards) for each hand that this seat gave away, under seven-zero.
    given_away: tuple[tuple[int, tuple[Card, ...]], ...]
    history: History
    rules: Rules
