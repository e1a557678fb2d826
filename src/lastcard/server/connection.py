"""The sending side of one WebSocket. aiohttp's own send would wait on a slow reader, and frame a message for each."""

import asyncio
import struct
from operator import attrgetter
from typing import Final, final

import msgspec

from lastcard.server.departures import drop
from lastcard.table.messages import Message
from lastcard.table.presence import Client

MAX_UNREAD_BYTES: Final = 256 * 1024
MAX_BEHIND_SWEEPS: Final = 25
_CHECK_EVERY_BYTES: Final = 8 * 1024
TEXT: Final = 1
CLOSE: Final = 8
PING: Final = 9
PONG: Final = 10

# Cards and moves travel in their text form.
encode: Final = msgspec.json.Encoder(enc_hook=attrgetter("text")).encode
_SHORT: Final = struct.Struct("!BB").pack
_MEDIUM: Final = struct.Struct("!BBH").pack
_LONG: Final = struct.Struct("!BBQ").pack


def raw_frame(opcode: int, payload: bytes) -> bytes:
    first, size = 0x80 | opcode, len(payload)
    if size < 126:
        return _SHORT(first, size) + payload
    if size < 65536:
        return _MEDIUM(first, 126, size) + payload
    return _LONG(first, 127, size) + payload


def frame(message: Message) -> bytes:
    return raw_frame(TEXT, encode(message))


_NORMAL_CLOSE: Final = raw_frame(CLOSE, (1000).to_bytes(2, "big"))


@final
class Connection(Client):
    __slots__ = ("_behind_sweeps", "_unchecked_bytes", "answers_probes", "silent_sweeps", "transport")

    def __init__(self, transport: asyncio.Transport) -> None:
        super().__init__("", "")
        self.transport = transport
        self.silent_sweeps = 0
        self.answers_probes = False
        self._unchecked_bytes = 0
        self._behind_sweeps = 0

    def send(self, data: bytes) -> None:
        transport = self.transport
        if transport.is_closing():
            return
        transport.write(data)
        self._unchecked_bytes += len(data)
        if self._unchecked_bytes > _CHECK_EVERY_BYTES:
            self._unchecked_bytes = 0
            if transport.get_write_buffer_size() > MAX_UNREAD_BYTES:
                drop(transport)

    def drop_if_stuck(self) -> None:
        """Call at each sweep. So an address's unread output is no more than it can be sent in that many."""
        self._behind_sweeps = self._behind_sweeps + 1 if self.transport.get_write_buffer_size() else 0
        if self._behind_sweeps >= MAX_BEHIND_SWEEPS:
            drop(self.transport)

    def close(self) -> None:
        self.send(_NORMAL_CLOSE)
        if self.transport.get_write_buffer_size():
            # An orderly close would wait for ever on someone who does not read.
            drop(self.transport)
        else:
            self.transport.close()
