"""The WebSocket: everything that touches one is here."""

import asyncio
import struct
from typing import Final, get_args

import msgspec
from aiohttp import WSMsgType, web

from lastcard.runtime.room import Room
from lastcard.runtime.runtime import Runtime
from lastcard.server.arrivals import Arrivals
from lastcard.server.gate import Gate, device_of
from lastcard.server.options import Limits
from lastcard.server.protocol import ClientMessage, Hello, Ping, Pong, Welcome
from lastcard.table.codes import read_code
from lastcard.table.messages import Closed, Message, Refused
from lastcard.table.presence import Client
from lastcard.table.rate import Bucket
from lastcard.table.refusals import PassingReason, Refusal
from lastcard.table.seating import member_with

MAX_MESSAGE_BYTES: Final = 4096
MAX_UNREAD_BYTES: Final = 256 * 1024
BURST_SECONDS: Final = 10
HELLO_SECONDS: Final = 10
# A socket is pinged after one sweep of silence, and dropped after this many.
SWEEP_SECONDS: Final = 5
SILENT_SWEEPS: Final = 4

_encode = msgspec.json.Encoder(enc_hook=str).encode
_decode = msgspec.json.Decoder(ClientMessage).decode
_PING_FRAME: Final = b"\x89\x00"
_CLOSE_FRAME: Final = b"\x88\x02\x03\xe8"


def frame(message: Message) -> bytes:
    """A whole text frame, made once for all its readers. aiohttp's own send would wait on a slow one."""
    payload = _encode(message)
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", 0x81, size) + payload
    if size < 65536:
        return struct.pack("!BBH", 0x81, 126, size) + payload
    return struct.pack("!BBQ", 0x81, 127, size) + payload


_PONG: Final = frame(Pong())


class Connection(Client):
    __slots__ = ("silent_sweeps", "transport")

    def __init__(self, transport: asyncio.Transport) -> None:
        super().__init__("", "")
        self.transport = transport
        self.silent_sweeps = 0

    def send(self, data: bytes) -> None:
        transport = self.transport
        if transport.is_closing():
            return
        transport.write(data)
        if transport.get_write_buffer_size() > MAX_UNREAD_BYTES:
            transport.abort()

    def close(self) -> None:
        self.send(_CLOSE_FRAME)
        if self.transport.get_write_buffer_size():
            # An orderly close would wait for ever on someone who does not read.
            self.transport.abort()
        else:
            self.transport.close()


class Sockets:
    def __init__(self, runtime: Runtime, gate: Gate, arrivals: Arrivals, limits: Limits, welcome: Welcome) -> None:
        self.connections: set[Connection] = set()
        self._runtime = runtime
        self._gate = gate
        self._arrivals = arrivals
        self._rate = limits.messages_per_second
        self._welcome = frame(welcome)

    async def handle(self, request: web.Request) -> web.StreamResponse:
        self._gate.check_origin(request)
        address = self._gate.address_of(request)
        socket = web.WebSocketResponse(compress=False, autoping=False, max_msg_size=MAX_MESSAGE_BYTES, timeout=1)
        await socket.prepare(request)
        if request.transport is None:
            return socket
        self._arrivals.release(request.transport)
        connection = Connection(request.transport)
        try:
            self._gate.connect(address)
            self.connections.add(connection)
            try:
                await self._serve(socket, connection, address)
            finally:
                self.connections.remove(connection)
                self._gate.disconnect(address)
        except Refusal as refusal:
            retry = refusal.code in (*get_args(PassingReason), "too_fast")
            connection.send(frame(Closed(refusal.code, retry)))
        finally:
            connection.close()
        return socket

    def sweep(self) -> None:
        """Call every SWEEP_SECONDS. One pass costs less than a timer for each socket."""
        for connection in self.connections:
            connection.silent_sweeps += 1
            if connection.silent_sweeps > SILENT_SWEEPS:
                connection.transport.abort()
            elif connection.silent_sweeps > 1:
                connection.send(_PING_FRAME)

    async def _serve(self, socket: web.WebSocketResponse, connection: Connection, address: str) -> None:
        hello = await _read_hello(socket)
        connection.device = device_of(hello.device)
        connection.send(self._welcome)
        room = await self._find_room(connection, hello, address)
        room.arrive(connection, hello.transfer)
        try:
            await self._listen(socket, connection, room)
        finally:
            room.depart(connection)

    async def _find_room(self, connection: Connection, hello: Hello, address: str) -> Room:
        guesses = self._gate.guesses
        connection.code = read_code(hello.code) or ""
        try:
            room = await self._runtime.open(connection.code)
        except Refusal as refusal:
            if refusal.code == "unknown_table" and not guesses.take(address):
                raise Refusal("too_many_guesses") from None
            raise
        # A right guess must look like a wrong one, but a prankster must not lock classmates out of their seats.
        if guesses.used_up(address) and not member_with(room.table, connection.device):
            raise Refusal("too_many_guesses")
        return room

    async def _listen(self, socket: web.WebSocketResponse, connection: Connection, room: Room) -> None:
        allowance = Bucket(self._rate * BURST_SECONDS, self._rate)
        now = self._runtime.clock.now
        while True:
            kind, data, _ = await socket.receive()
            connection.silent_sweeps = 0
            if not allowance.take(now()):
                raise Refusal("too_fast")
            if kind is WSMsgType.TEXT or kind is WSMsgType.BINARY:
                message = _parse(data)
                if message is None or isinstance(message, Hello):
                    connection.send(frame(Refused("bad_message")))
                elif isinstance(message, Ping):
                    connection.send(_PONG)
                else:
                    room.command(connection, message)
            elif kind is WSMsgType.PING:
                connection.send(bytes((0x8A, len(data))) + data)
            elif kind is not WSMsgType.PONG:
                return


async def _read_hello(socket: web.WebSocketResponse) -> Hello:
    try:
        kind, data, _ = await socket.receive(HELLO_SECONDS)
    except TimeoutError:
        raise Refusal("bad_message") from None
    hello = _parse(data) if kind in (WSMsgType.TEXT, WSMsgType.BINARY) else None
    if not isinstance(hello, Hello):
        raise Refusal("bad_message")
    return hello


def _parse(data: str | bytes) -> ClientMessage | None:
    try:
        message: ClientMessage = _decode(data)
    except (ValueError, RecursionError):
        return None
    return message
