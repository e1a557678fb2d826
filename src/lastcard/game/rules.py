"""The house rules. Stored and sent as it is, so this module is never compiled."""

from typing import Final, Literal

from msgspec import Struct

MIN_PLAYERS: Final = 2
MAX_PLAYERS: Final = 10
HAND_SIZE: Final = 7
MAX_TARGET: Final = 100_000


class Rules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The defaults are the standard game. docs/rules.md explains each field."""

    stacking: bool = False
    seven_zero: bool = False
    jump_in: bool = False
    draw_until_playable: bool = False
    scoring: Literal["caught", "collect"] = "caught"
    target: int = 500

    def __post_init__(self) -> None:
        for name in ("stacking", "seven_zero", "jump_in", "draw_until_playable"):
            if not isinstance(getattr(self, name), bool):
                raise ValueError(f"{name} is True or False, not {getattr(self, name)!r}.")
        if self.scoring not in ("caught", "collect"):
            raise ValueError(f'scoring is "caught" or "collect", not {self.scoring!r}.')
        if type(self.target) is not int or not 0 <= self.target <= MAX_TARGET:
            raise ValueError(f"target is a whole number from 0 to {MAX_TARGET}, not {self.target!r}.")


STANDARD: Final = Rules()
