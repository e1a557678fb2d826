"""The socket's own messages and the HTTP bodies. docs/protocol.md shows how they fit together."""

from typing import Annotated

from msgspec import Meta, Struct

from lastcard.game.rules import MAX_PLAYERS, STANDARD, Rules
from lastcard.table.commands import Command
from lastcard.table.messages import Message, TableMessage
from lastcard.table.refusals import Code
from lastcard.table.settings import Level, Settings


class Hello(Struct, forbid_unknown_fields=True, tag_field="t", tag="hello"):
    """The first message on /ws. `device` is the browser's secret: 32 to 64 random hex digits.

    `code` is the invitation as typed or pasted. `transfer` is the token of a seat that moves here.
    """

    device: str
    code: str
    transfer: str | None = None


class Ping(Struct, forbid_unknown_fields=True, tag_field="t", tag="ping"):
    """Browsers hide the socket's own pings, so a page checks its connection with this one."""


class Pong(Message, tag="pong"):
    pass


class Welcome(Message, tag="welcome"):
    """Answers `hello`. A page whose own build differs from `build` reloads.

    Invitations start with `public_url`, or with the page's own origin if that is null. `local_only` says
    that no other machine can reach the server.
    """

    build: str
    public_url: str | None
    local_only: bool


ClientMessage = Hello | Ping | Command
ServerMessage = Welcome | Pong | TableMessage


class NewTable(Struct, forbid_unknown_fields=True):
    """The body of POST /api/tables, which opens a lobby with its sender as host."""

    name: str = "Player"
    bots: Annotated[list[Level], Meta(max_length=MAX_PLAYERS - 1)] = []
    rules: Rules = STANDARD
    settings: Settings = Settings()


class TableMade(Struct):
    code: str


class Problem(Struct):
    """The body of every refused HTTP request."""

    code: Code
