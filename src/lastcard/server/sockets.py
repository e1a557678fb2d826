"""The WebSocket, from its handshake to its end."""

import asyncio
from typing import Final, get_args

import msgspec
from aiohttp import WSMsgType, web

from lastcard.runtime.room import Room
from lastcard.runtime.runtime import Elsewhere, Runtime
from lastcard.server.connection import PING, Connection, frame, raw_frame
from lastcard.server.departures import drop
from lastcard.server.gate import Caller, Gate, device_of
from lastcard.server.inbox import CLIENT_MESSAGES, Inbox, parse
from lastcard.server.inlet import Incoming, inlet_of
from lastcard.server.options import Limits
from lastcard.server.protocol import Hello, Probe
from lastcard.server.reach import Reach
from lastcard.server.relays import Relays
from lastcard.table.codes import read_code
from lastcard.table.messages import Closed
from lastcard.table.refusals import PassingReason, Refusal

MAX_MESSAGE_BYTES: Final = 4096
HELLO_SECONDS: Final = 10
SWEEP_SECONDS: Final = 1
# Sweeps of silence: after each so many a socket is pinged, after so many its person is away, and then it is dropped.
PING_SWEEPS: Final = 6
AWAY_SWEEPS: Final = 9
DROP_SWEEPS: Final = 25

_MESSAGES: Final = (WSMsgType.TEXT, WSMsgType.BINARY)
_PING_FRAME: Final = raw_frame(PING, b"")
_PROBE_FRAME: Final = frame(Probe())


class Sockets:
    def __init__(self, runtime: Runtime, gate: Gate, limits: Limits, reach: Reach) -> None:
        # Each with its inbox, once it is at a table of this node.
        self.connections: dict[Connection, Inbox | None] = {}
        self.relays = Relays()
        self._runtime = runtime
        self._gate = gate
        self._rate = limits.messages_per_second
        self._reach = reach
        # With the welcome that each has last been sent.
        self._welcomed: dict[Connection, tuple[Caller, bytes]] = {}

    async def handle(self, request: web.Request) -> web.StreamResponse:
        self._gate.check_origin(request)
        caller = self._gate.caller_of(request)
        # aiohttp refuses a message of exactly its `max_msg_size`.
        socket = web.WebSocketResponse(
            compress=False, autoping=False, decode_text=False, max_msg_size=MAX_MESSAGE_BYTES + 1, timeout=1
        )
        try:
            await socket.prepare(request)
        except ValueError:
            raise Refusal("bad_message", "the handshake is malformed") from None
        if request.transport is None:
            return socket
        connection = Connection(request.transport)
        incoming = Incoming(socket, inlet_of(request), self._runtime.budgets.of(caller.address))
        incoming.inlet.become_socket(socket, incoming.budget)
        try:
            self._gate.connect(caller)
            self.connections[connection] = None
            try:
                await self._serve(incoming, connection, caller)
            finally:
                del self.connections[connection]
                self._welcomed.pop(connection, None)
                self._gate.disconnect(caller.address)
        except Refusal as refusal:
            retry = refusal.code in (*get_args(PassingReason), "too_fast")
            connection.send(frame(Closed(refusal.code, retry, refusal.detail)))
        finally:
            connection.close()
            # A cycle through it would keep all that the socket had until the collector comes round.
            if error := socket.exception():
                error.__traceback__ = error.__context__ = None
        return socket

    def sweep(self) -> None:
        """Call every SWEEP_SECONDS. One pass costs less than a timer for each socket."""
        for connection, inbox in self.connections.items():
            connection.drop_if_stuck()
            sweeps = connection.silent_sweeps = connection.silent_sweeps + 1
            if sweeps < PING_SWEEPS:
                continue
            if sweeps >= DROP_SWEEPS:
                drop(connection.transport)
            elif sweeps >= AWAY_SWEEPS and inbox and not connection.silent:
                inbox.fall_silent()
            elif sweeps % PING_SWEEPS == 0:
                connection.send(_PROBE_FRAME if connection.answers_probes else _PING_FRAME)

    def follow_reach(self) -> None:
        """Sends away those whose way in has been closed, and tells the others how links now start."""
        for connection in self.connections:
            if not self._reach.admits(connection.transport):
                connection.send(frame(Closed("not_shared", retry=True)))
                connection.close()
            elif connection in self._welcomed:
                self._welcome(connection, *self._welcomed[connection])

    def _welcome(self, connection: Connection, caller: Caller, before: bytes = b"") -> None:
        welcome = frame(self._reach.welcome(caller))
        if welcome != before:
            self._welcomed[connection] = caller, welcome
            connection.send(welcome)

    async def _serve(self, incoming: Incoming, connection: Connection, caller: Caller) -> None:
        hello = await _read_hello(incoming)
        connection.device, connection.address = device_of(hello.device), caller.address
        connection.browser = device_of(hello.browser) if hello.browser else connection.device
        connection.operator = caller.operator = caller.operator or self._gate.is_operators(hello.token)
        # It means nothing to another node.
        hello.token = None
        try:
            async with incoming.budget.errands:
                room = await self._find_room(connection, hello, caller)
        except Elsewhere as elsewhere:
            # One hop at most, so that nodes which disagree cannot pass a player round.
            if caller.forwarded:
                raise Refusal("restarting") from None
            await self.relays.carry(incoming, connection, msgspec.json.encode(hello), caller, elsewhere.node)
            return
        self._welcome(connection, caller)
        room.arrive(connection, hello.transfer, hello.preview)
        inbox = self.connections[connection] = Inbox(connection, room, incoming.budget, self._runtime.clock, self._rate)
        try:
            # A task of its own, so that a message wakes one coroutine and not every one that led here.
            await asyncio.create_task(_listen(incoming, inbox))
        finally:
            room.depart(connection)

    async def _find_room(self, connection: Connection, hello: Hello, caller: Caller) -> Room:
        guesses = self._gate.guesses
        connection.code = read_code(hello.code) or ""
        try:
            room = await self._runtime.open(connection.code)
        except Refusal as refusal:
            if refusal.code == "unknown_table" and not guesses.take(caller.address):
                raise Refusal("too_many_guesses") from None
            raise
        finally:
            caller.out_of_guesses |= guesses.used_up(caller.address)
        # A right guess must look like a wrong one, but a prankster must not lock classmates out of their seats.
        if caller.out_of_guesses and not room.table.roster.with_device(connection.device):
            raise Refusal("too_many_guesses")
        return room


async def _listen(incoming: Incoming, inbox: Inbox) -> None:
    socket, inlet, budget = incoming
    while True:
        # Not `incoming.receive`, which would be one more coroutine to wake at every move.
        inlet.open()
        kind, data, _ = await socket.receive()
        inlet.shut()
        if not budget.begin():
            await budget.wait()
        try:
            if kind in _MESSAGES:
                inbox.take_message(data)
            elif kind is WSMsgType.PING:
                inbox.take_ping(bytes(data))
            elif kind is WSMsgType.PONG:
                inbox.take_pong()
            else:
                return
        finally:
            budget.end()


async def _read_hello(incoming: Incoming) -> Hello:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            kind, data, _ = await incoming.receive()
    except TimeoutError:
        # The delay may be ours, and then the page must try again.
        raise Refusal("too_fast" if incoming.budget.was_in_debt(HELLO_SECONDS) else "bad_message") from None
    hello = parse(data, CLIENT_MESSAGES) if kind in _MESSAGES else None
    if not isinstance(hello, Hello):
        raise Refusal("bad_message")
    return hello
