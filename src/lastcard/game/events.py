"""What happens in a round. Every event is public: none names a card that is face down.

Events are sent as they are, so this module is never compiled.
"""

from typing import Literal

from msgspec import Struct

from lastcard.game.cards import Card
from lastcard.game.colors import Color


class _Event(Struct, frozen=True, gc=False, omit_defaults=True, tag_field="e", tag=str.lower):
    pass


class Dealt(_Event, frozen=True):
    dealer: int
    top: Card


class Played(_Event, frozen=True):
    """`color` is the colour that a wild named."""

    seat: int
    card: Card
    color: Color | None = None


class Jumped(_Event, frozen=True):
    """The play that follows is out of turn."""

    seat: int


class Drew(_Event, frozen=True):
    """`why` is "turn" when the player had nothing to play. `count` is 0 if no card was left."""

    seat: int
    count: int
    why: Literal["turn", "penalty", "caught"]


class Reshuffled(_Event, frozen=True):
    """The discards became the deck, during the draw that follows."""


class Skipped(_Event, frozen=True):
    seat: int


class Reversed(_Event, frozen=True):
    clockwise: bool


class Called(_Event, frozen=True):
    seat: int


class Caught(_Event, frozen=True):
    seat: int


class Stacked(_Event, frozen=True):
    """`seat` must answer or draw `total` cards."""

    seat: int
    total: int


class Swapped(_Event, frozen=True):
    seat: int
    other: int


class Rotated(_Event, frozen=True):
    """Every hand moved one seat on."""

    clockwise: bool


class Won(_Event, frozen=True):
    seat: int


Event = (
    Dealt
    | Played
    | Jumped
    | Drew
    | Reshuffled
    | Skipped
    | Reversed
    | Called
    | Caught
    | Stacked
    | Swapped
    | Rotated
    | Won
)
