"""The receiving side of one WebSocket, once it is at a table."""

from typing import Final, TypeVar, final

import msgspec

from lastcard.runtime.budgets import Budget
from lastcard.runtime.clock import Clock
from lastcard.runtime.room import Room
from lastcard.server.connection import PONG, Connection, frame, raw_frame
from lastcard.server.protocol import Awake, ClientMessage, Hello, Ping, Pong
from lastcard.table.messages import Refused
from lastcard.table.rate import Bucket
from lastcard.table.refusals import Refusal

T = TypeVar("T")

BURST_SECONDS: Final = 10

CLIENT_MESSAGES: Final[msgspec.json.Decoder[ClientMessage]] = msgspec.json.Decoder(ClientMessage)
_PONG: Final = frame(Pong())


def parse(data: bytes, decoder: "msgspec.json.Decoder[T]") -> T:
    """Raises a Refusal that names the fault, such as a misspelt field."""
    try:
        return decoder.decode(data)
    except (ValueError, RecursionError) as error:
        raise Refusal("bad_message", str(error)[:200]) from None


@final
class Inbox:
    __slots__ = ("_allowance", "_budget", "_clock", "_connection", "_room")

    def __init__(self, connection: Connection, room: Room, budget: Budget, clock: Clock, per_second: float) -> None:
        self._connection = connection
        self._room = room
        self._budget = budget
        self._clock = clock
        self._allowance = Bucket(per_second * BURST_SECONDS, per_second)

    def fall_silent(self) -> None:
        self._budget.do(self._fall_silent)

    def take_ping(self, data: bytes) -> None:
        self._count_frame(shows_life=True)
        self._answer(raw_frame(PONG, data))

    def take_pong(self) -> None:
        self._count_frame(shows_life=not self._connection.answers_probes)

    def take_message(self, data: bytes) -> None:
        self._count_frame(shows_life=True)
        try:
            message = parse(data, CLIENT_MESSAGES)
        except Refusal as refusal:
            self._answer(frame(Refused(refusal.code, detail=refusal.detail)))
            return
        if isinstance(message, Hello):
            self._answer(frame(Refused("bad_message")))
        elif isinstance(message, Ping):
            self._answer(_PONG)
        elif isinstance(message, Awake):
            self._connection.answers_probes = True
        else:
            self._room.command(self._connection, message)

    def _count_frame(self, shows_life: bool) -> None:
        if not self._allowance.take(self._clock.now()):
            raise Refusal("too_fast")
        if shows_life:
            self._connection.silent_sweeps = 0
            if self._connection.silent:
                self._room.set_silent(self._connection, False)

    def _fall_silent(self) -> None:
        # It may have spoken while this waited for its turn.
        if self._connection.silent_sweeps and not self._connection.silent:
            self._room.set_silent(self._connection, True)

    def _answer(self, data: bytes) -> None:
        self._budget.spend(0, len(data))
        self._connection.send(data)
