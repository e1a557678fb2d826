"""The receiving side of one WebSocket, once it is at a table."""

from typing import Final, final

import msgspec

from lastcard.runtime.clock import Clock
from lastcard.runtime.room import Room
from lastcard.server.connection import Connection, frame
from lastcard.server.protocol import ClientMessage, Hello, Ping, Pong
from lastcard.table.messages import Refused
from lastcard.table.rate import Bucket
from lastcard.table.refusals import Refusal

BURST_SECONDS: Final = 10

_decode: Final = msgspec.json.Decoder(ClientMessage).decode
_PONG: Final = frame(Pong())
_BAD_MESSAGE: Final = frame(Refused("bad_message"))


def parse(data: bytes) -> ClientMessage | None:
    try:
        message: ClientMessage = _decode(data)
    except (ValueError, RecursionError):
        return None
    return message


@final
class Inbox:
    __slots__ = ("_allowance", "_clock", "_connection", "_room")

    def __init__(self, connection: Connection, room: Room, clock: Clock, per_second: float) -> None:
        self._connection = connection
        self._room = room
        self._clock = clock
        self._allowance = Bucket(per_second * BURST_SECONDS, per_second)

    def count_frame(self) -> None:
        self._connection.silent_sweeps = 0
        if not self._allowance.take(self._clock.now()):
            raise Refusal("too_fast")

    def take_message(self, data: bytes) -> None:
        self.count_frame()
        message = parse(data)
        if message is None or isinstance(message, Hello):
            self._connection.send(_BAD_MESSAGE)
        elif isinstance(message, Ping):
            self._connection.send(_PONG)
        else:
            self._room.command(self._connection, message)
