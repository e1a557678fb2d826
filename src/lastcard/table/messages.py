"""What a table tells a page. Each type lists what its reader may know, and nothing else."""

from typing import Literal

from msgspec import Struct

from lastcard.game.cards import Card
from lastcard.game.colors import Color
from lastcard.game.events import Event
from lastcard.game.moves import Move
from lastcard.game.rules import Rules
from lastcard.table.commands import Reaction
from lastcard.table.people import (
    HostRequestInfo,
    KnockInfo,
    Notice,
    Person,
    SeatInfo,
    WatcherInfo,
)
from lastcard.table.refusals import Code
from lastcard.table.settings import Settings
from lastcard.table.state import Lineup, Occupant

Phase = Literal["lobby", "playing", "scoreboard", "finished"]
DoorState = Literal["open", "full", "playing", "finished", "locked"]


class Message(Struct, omit_defaults=True, gc=False, tag_field="t"):
    pass


class Board(Struct, omit_defaults=True, gc=False):
    """The public side of a round. `next` follows `turn` unless a card says otherwise.

    `deck` and `counts` are numbers of cards. `pending` is the total to answer or draw under stacking,
    `drawn` says that the seat on turn must play the card it drew, and bit n of `callers` that seat n
    has called UNO.
    """

    position: int
    top: str
    color: Color | None
    turn: int
    next: int
    clockwise: bool
    counts: list[int]
    deck: int
    pending: int = 0
    drawn: bool = False
    callers: int = 0


class RoundResult(Struct, omit_defaults=True, gc=False):
    """`players`, `hands` and `points` are by seat, at the round's end. `secret` opens its hash.

    `winner` is the seat that went out, and `winners` won the match.
    """

    winner: int
    hands: list[list[Card]]
    points: list[int]
    secret: str
    winners: list[int]
    players: list[Occupant] = []


class MatchInfo(Struct, gc=False):
    """`hash` commits to this round's secret, and `entropy` is what browsers added to it.

    `replay` is the id of the match's finished rounds.
    """

    round: int
    dealer: int
    hash: str
    entropy: list[str]
    replay: str
    result: RoundResult | None


class TableInfo(Message, tag="table"):
    """Everything but the cards. Sent to all who have joined, whenever it changes; a rush of changes comes as one.

    `host` is an id. `turn_seconds` is the clock in force, 0 for none. `clock_ms` is the time left for the
    turn, or on the scoreboard until the next deal. `next_hash` commits to the next deal's secret.

    Between rounds, `seats` ends with any latecomers, who are dealt in next. `key` names the table for good. `owner`
    cannot be removed. `notices` are what has happened since the last such message. `earlier` have gone lately,
    and can still be removed. `at_door` counts those who have not joined. With `free_seat` a watcher
    can have a new seat now, and with `deserted` take the table over. With `code_withheld`, `code` is an old
    invitation. In the lobby, `last_replay` is the id of the match before.
    """

    code: str
    phase: Phase
    host: int | None
    seats: list[SeatInfo]
    watchers: list[WatcherInfo]
    rules: Rules
    settings: Settings
    turn_seconds: int
    clock_ms: int | None
    paused: bool
    hints: bool
    next_hash: str
    match: MatchInfo | None
    key: str = ""
    owner: int | None = None
    host_request: HostRequestInfo | None = None
    knocks: list[KnockInfo] = []
    notices: list[Notice] = []
    earlier: list[Person] = []
    at_door: int = 0
    free_seat: bool = False
    deserted: bool = False
    code_withheld: bool = False
    last_replay: str | None = None


class Update(Message, tag="update"):
    """One move or deal: what happened, and the board afterwards.

    `hand` is left out when it is unchanged, `legal` when there is no move, and `clock_ms` when no clock
    runs. `stand_in` marks a move that a bot made for a person. A deal comes after its `table` message;
    a round's last move comes before the `table` message with the result.
    """

    board: Board
    events: list[Event]
    clock_ms: int | None = None
    stand_in: bool = False
    # As text, like the board's top card: that encodes several times faster, and this is sent at every move.
    hand: list[str] | None = None
    legal: list[str] | None = None


class ChatLine(Message, tag="chat"):
    """`id` is the speaker's. `number` counts the table's lines from 1."""

    id: int
    name: str
    text: str
    number: int = 0


class FullView(Message, tag="view"):
    """Replaces all that the page holds. Sent on connecting, on joining and on taking a seat.

    `you` is an id among the seats or the watchers. `recent` is the end of the round's history. `lineups` count its
    events, and say who made them; later ones are by those in the seats.
    """

    you: int
    table: TableInfo
    board: Board | None
    hand: list[Card]
    legal: list[Move]
    recent: list[Event]
    chat: list[ChatLine]
    lineups: list[Lineup] = []


class Door(Message, tag="door"):
    """All that someone with the invitation sees before joining. Only a locked table cannot be watched.

    `claimable` are those whom the reader may say that they are. With `must_knock`, joining and watching wait for
    someone's word; `removed` says that this is for their browser's sake. `knock` is the reader's own, while it waits,
    and `unattended` says that no player is here to answer. With `deserted`, the reader may take the table over.
    The operator alone is sent the `code`, and the `knocks` that they may answer.
    """

    state: DoorState
    host: str
    names: list[str]
    rules: Rules
    key: str = ""
    claimable: list[Person] = []
    must_knock: bool = False
    removed: bool = False
    knock: KnockInfo | None = None
    unattended: bool = False
    deserted: bool = False
    code: str | None = None
    knocks: list[KnockInfo] = []


class Reacted(Message, tag="reaction"):
    id: int
    reaction: Reaction


class Hint(Message, tag="hint"):
    position: int
    move: Move


class Transfer(Message, tag="transfer"):
    """Works once, in another device's `hello`, for this many seconds."""

    token: str
    seconds: int


class Offer(Message, tag="offer"):
    """Answers a `hello` that previews a transfer: whose seat it would move."""

    name: str


class Refused(Message, tag="refused"):
    """Nothing changed. `command` is the refused message's `t`, if it had one. `detail` is as in Problem."""

    code: Code
    command: str | None = None
    detail: str | None = None


class Receipt(Message, tag="receipt"):
    """Follows the answer to the command with this `ref`, which has been refused, or carried out and saved."""

    ref: int


class Closed(Message, tag="closed"):
    """The last message on a socket. With `retry`, connecting again shortly may work. `detail` is as in Problem."""

    code: Code
    retry: bool
    detail: str | None = None


TableMessage = (
    TableInfo | Update | ChatLine | FullView | Door | Reacted | Hint | Transfer | Offer | Refused | Receipt | Closed
)
