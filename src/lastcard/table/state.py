"""What is stored of a table. Changing a type here needs a new FORMAT and a migration."""

from typing import Final, Literal

from msgspec import Struct

from lastcard.game.record import RoundRecord
from lastcard.game.rules import Rules
from lastcard.table.settings import Level, Settings

FORMAT: Final = 1


class Member(Struct, omit_defaults=True, eq=False):
    """A person, known by the hash of their device's secret, or a bot."""

    id: int
    name: str
    device: str | None = None
    bot: Level | None = None
    # A bot in the seat of a removed player, which is not on offer to latecomers.
    replacement: bool = False
    left: bool = False
    ready: bool = False
    rounds_won: int = 0
    # The hash of the token that moves this seat, and when it expires.
    transfer: tuple[str, float] | None = None


class RoundState(Struct):
    """Enough to play the current round again up to now. `scores` are the totals before it."""

    replay: str
    number: int
    dealer: int
    scores: list[int]
    secret: str
    entropy: list[str]
    moves: list[str]


class TableState(Struct):
    format: Literal[1]
    code: str
    rules: Rules
    settings: Settings
    next_secret: str
    owner: int | None = None
    seats: list[Member] = []
    watchers: list[Member] = []
    last_id: int = 0
    paused: bool = False
    position: int = 0
    round: RoundState | None = None
    # Speaker's id, name and text.
    chat: list[tuple[int, str, str]] = []


class StoredRound(Struct):
    """A finished round. `winners` is empty unless it ended the match."""

    format: Literal[1]
    rules: Rules
    winners: list[int]
    record: RoundRecord


class StoredResult(Struct):
    """A finished match, as one of its players' home page lists it."""

    format: Literal[1]
    seat: int
    players: list[str]
    totals: list[int]
    winners: list[int]
    rounds: int
