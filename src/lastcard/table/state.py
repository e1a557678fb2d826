"""What is stored of a table. To change a type here, or one that it uses, see formats.py."""

from typing import Final, Literal

from msgspec import Struct

from lastcard.game.record import RoundRecord
from lastcard.game.rules import Rules
from lastcard.table.doorway import Doorway
from lastcard.table.roster import Roster
from lastcard.table.settings import Level, Settings

FORMAT: Final = 3
Format = Literal[3]
# Rounds and results have not changed since format 2, so such a row needs no upgrade.
RowFormat = Literal[2, 3]
# A line's number, counted from 1, and its speaker's id, name and text.
Said = tuple[int, int, str, str]


class Setup(Struct, frozen=True):
    """`key` names the table for good, and lets nobody in."""

    key: str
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
    # Of the latest match that is over or was ended, if it finished a round.
    last_replay: str | None = None


class TableState(Struct):
    format: Format
    setup: Setup
    roster: Roster
    doorway: Doorway
    play: PlayState
    chat: list[Said]


class StoredRound(Struct):
    """A finished round. `winners` is empty unless it ended the match."""

    format: RowFormat
    rules: Rules
    winners: list[int]
    record: RoundRecord
    lineups: list[Lineup]


class StoredResult(Struct):
    """A match as one of its players' home page lists it. One that was ended early has no `winners`.

    `forfeited` are seats, as in Occupant.
    """

    format: RowFormat
    seat: int
    players: list[str]
    totals: list[int]
    winners: list[int]
    rounds: int
    forfeited: list[int]
