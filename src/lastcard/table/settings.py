"""What a host can set. Stored and sent as it is."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

Level = Literal["easy", "normal", "expert"]
TurnSeconds = Literal[0, 10, 15, 20, 30, 45, 60, 90, 120]
PaceMs = Annotated[int, Meta(ge=0, le=5000)]

FRIENDS_TURN_SECONDS: Final = 30


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """`turn_seconds` is 0 for no clock, or null for a clock only when two people or more are seated.

    `bot_seats_open` and `new_seats_open` say what a latecomer may take between rounds. With `approval`, everyone new
    has to be let in.
    """

    turn_seconds: TurnSeconds | None = None
    pace_ms: PaceMs = 1000
    locked: bool = False
    bot_seats_open: bool = True
    new_seats_open: bool = True
    approval: bool = False
