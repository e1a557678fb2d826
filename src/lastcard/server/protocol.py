"""The socket's own messages and the HTTP bodies. docs/protocol.md shows how they fit together."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from lastcard.game.cards import Card
from lastcard.game.events import Event
from lastcard.game.rules import MAX_PLAYERS, STANDARD, Rules
from lastcard.table.commands import Command
from lastcard.table.messages import Board, Message, TableMessage
from lastcard.table.refusals import Code
from lastcard.table.settings import Level, Settings
from lastcard.table.state import Lineup


class Hello(Struct, forbid_unknown_fields=True, omit_defaults=True, tag_field="t", tag="hello"):
    """The first message on /ws. `device` is the browser's secret: 32 to 64 random hex digits.

    `code` is the invitation as typed or pasted. `transfer` is the token of a seat that moves here; with `preview`
    it is only checked. A further player on one browser has a `device` of their own, and gives the first as `browser`.
    `token` is the operator's.
    """

    device: str
    code: str
    transfer: str | None = None
    preview: bool = False
    browser: str | None = None
    token: str | None = None


class Ping(Struct, forbid_unknown_fields=True, tag_field="t", tag="ping"):
    """Browsers hide the socket's own pings, so a page checks its connection with this one."""


class Pong(Message, tag="pong"):
    pass


class Awake(Struct, forbid_unknown_fields=True, tag_field="t", tag="awake"):
    """Answers `probe`. A browser answers the socket's pings even for a frozen page, so after this they do not count."""


class Probe(Message, tag="probe"):
    """Sent in place of the socket's ping, to a client that has ever sent `awake`."""


Extent = Literal["computer", "network", "anywhere"]
SharingTrouble = Literal["no_network", "port_taken", "no_cloudflared", "tunnel_failed", "tunnel_lost", "tunnel_died"]


class Sharing(Struct, omit_defaults=True):
    """How far the server is open. While `starting`, the tunnel has no address yet.

    `detail` is the command that installs cloudflared, or its own words. With `fixed`, the network cannot be closed.
    """

    extent: Extent
    starting: bool = False
    trouble: SharingTrouble | None = None
    detail: str = ""
    fixed: bool = False


class Welcome(Message, tag="welcome"):
    """Answers `hello`, and comes again when it changes. A page whose own build differs from `build` reloads.

    Links start with `public_url`, or else with the page's own origin. If only this computer knows that one, they start
    with `network_url`, which is a guess. `local_only` says that the server listens to no other machine. The guess, and
    the `command` that runs this copy, go to this computer alone, and `sharing` to the operator there. `tunnelled`
    says that the reader has come by an address that will not outlast the server. With `receipts`, a command
    may have a `ref`.
    """

    build: str
    public_url: str | None
    local_only: bool
    operator: bool = False
    tunnelled: bool = False
    receipts: bool = False
    network_url: str | None = None
    command: str | None = None
    sharing: Sharing | None = None


ClientMessage = Hello | Ping | Awake | Command
ServerMessage = Welcome | Pong | Probe | TableMessage


class NewTable(Struct, forbid_unknown_fields=True):
    """The body of POST /api/tables, which opens a lobby with its sender as host."""

    name: str = "Player"
    bots: Annotated[list[Level], Meta(max_length=MAX_PLAYERS - 1)] = []
    rules: Rules = STANDARD
    settings: Settings = Settings()


class Share(Struct, forbid_unknown_fields=True):
    """The body of PUT /api/sharing. With `keep_tunnel`, a smaller extent does not close one that is open."""

    extent: Extent
    keep_tunnel: bool = False


class TableMade(Struct):
    code: str


class Device(Struct):
    """The secret that this browser's cookie holds, if it has one."""

    secret: str | None


class OpenGame(Struct):
    """`round` is 0 in the lobby. Times are seconds since 1970."""

    code: str
    players: list[str]
    round: int
    played_at: int


class PastMatch(Struct, omit_defaults=True):
    """`seat` is the reader's. The result of a seat in `forfeited` does not count for its person.

    A match that was ended early has no `winners`.
    """

    replay: str
    ended_at: int
    seat: int
    players: list[str]
    totals: list[int]
    winners: list[int]
    forfeited: list[int] = []


class Home(Struct, omit_defaults=True):
    """A stretch of each list of one device's games, newest first. The counts cover the whole lists.

    The operator also gets the latest unfinished games that `others` play together.
    """

    unfinished: list[OpenGame]
    past: list[PastMatch]
    matches: int
    matches_won: int
    rounds_won: int
    unfinished_games: int = 0
    others: list[OpenGame] = []


class ReplayRound(Struct, omit_defaults=True):
    players: list[str]
    hash: str
    secret: str
    entropy: list[str]
    totals: list[int]
    points: list[int] = []


class Replay(Struct):
    """A match's finished rounds. `winners` is empty while it goes on.

    `public_url` is as in Welcome, and `forfeited` as in PastMatch.
    """

    rules: Rules
    winners: list[int]
    rounds: list[ReplayRound]
    public_url: str | None
    forfeited: list[int]


class Frame(Struct, gc=False):
    """A finished round after its deal or one of its moves, with every hand."""

    board: Board
    events: list[Event]
    hands: list[list[Card]]


class Frames(Struct, omit_defaults=True):
    """`lineups` say who made the frames' events. Where they do not, it was the round's `players`."""

    frames: list[Frame]
    lineups: list[Lineup] = []


class Problem(Struct, omit_defaults=True):
    """The body of every refused HTTP request. `detail` tells a programmer what is wrong with a malformed one."""

    code: Code
    detail: str | None = None
