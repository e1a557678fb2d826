"""What is stored of a table. To change a type here, or one that it uses, see formats.py."""

from typing import Final, Literal

from msgspec import Struct

from lastcard.game.record import RoundRecord
from lastcard.game.rules import Rules
from lastcard.table.roster import Roster
from lastcard.table.settings import Level, Settings

FORMAT: Final = 2
Format = Literal[2]


class Setup(Struct, frozen=True):
    code: str
    rules: Rules
    settings: Settings
    paused: bool = False


class Occupant(Struct, frozen=True, omit_defaults=True):
    """Whoever held a seat. `forfeited` says that its result is their stand-in's, and not theirs."""

    id: int
    name: str
    bot: Level | None
    forfeited: bool = False


class Lineup(Struct, frozen=True):
    """Who held the seats for a round's first `events` events, but for those that an earlier lineup covers."""

    events: int
    players: list[Occupant]


class RoundState(Struct):
    """Enough to play the current round again. `scores` are the totals before it. A stand-in's `moves` end in "*"."""

    replay: str
    number: int
    dealer: int
    scores: list[int]
    secret: str
    entropy: list[str]
    moves: list[str]
    lineups: list[Lineup]


class PlayState(Struct):
    next_secret: str
    position: int = 0
    round: RoundState | None = None


class TableState(Struct):
    format: Format
    setup: Setup
    roster: Roster
    play: PlayState
    # Speaker's id, name and text.
    chat: list[tuple[int, str, str]]


class StoredRound(Struct):
    """A finished round. `winners` is empty unless it ended the match."""

    format: Format
    rules: Rules
    winners: list[int]
    record: RoundRecord
    lineups: list[Lineup]


class StoredResult(Struct):
    """A finished match, as one of its players' home page lists it. `forfeited` are seats, as in Occupant."""

    format: Format
    seat: int
    players: list[str]
    totals: list[int]
    winners: list[int]
    rounds: int
    forfeited: list[int]
