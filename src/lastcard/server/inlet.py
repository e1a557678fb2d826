"""The reading side of one connection. aiohttp parses whatever it is given, so it is given a little at a time."""

import asyncio
from collections.abc import Awaitable
from typing import Any, Final, NamedTuple, TypeVar, cast

from aiohttp import WSCloseCode, web

from lastcard.runtime.budgets import Budget, Budgets
from lastcard.server.arrivals import Arrivals
from lastcard.server.departures import Departures

T = TypeVar("T")

# Its headers and its body. Cookies of other programs on the same host can make a browser's quite long.
MAX_REQUEST_BYTES: Final = 20 * 1024
# Up to 170 frames, which take a hundred times the memory once they are parsed.
PORTION_BYTES: Final = 1024
# A move or a ping. Parsing one such is paid for with the frame that it holds.
SMALL_BYTES: Final = 128
CONNECTION_SECONDS: Final = 200e-6
REQUEST_SECONDS: Final = 150e-6
HEADER_BYTE_SECONDS: Final = 50e-9

_TOO_LARGE: Final = (
    b"HTTP/1.1 431 Request Header Fields Too Large\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n"
    b"This request's headers are over %d kB. Deleting this site's cookies may help.\n" % (MAX_REQUEST_BYTES // 1024)
)


class Inlet(web.RequestHandler):
    """Bytes are parsed in their address's turn, and only while someone waits for them. The rest stay unread."""

    __slots__ = (
        "_address",
        "_arrivals",
        "_budget",
        "_budgets",
        "_departures",
        "_held",
        "_may_skip_turn",
        "_open_transport",
        "_pump",
        "_room_bytes",
        "_socket",
        "_started",
        "_wanted",
    )

    def __init__(self, server: web.Server, arrivals: Arrivals, departures: Departures, budgets: Budgets) -> None:
        # No access log: paths hold invitations.
        options: dict[str, Any] = {"access_log": None, "auto_decompress": False}
        super().__init__(server, loop=asyncio.get_running_loop(), **options)
        self._socket: web.WebSocketResponse | None = None
        # A socket's. A plain connection can outlast its address's budget.
        self._budget: Budget | None = None
        self._arrivals = arrivals
        self._departures = departures
        self._budgets = budgets
        self._address: str | None = None
        # While the other end may still be sending. aiohttp forgets its own as soon as it decides to close.
        self._open_transport: asyncio.BaseTransport | None = None
        self._wanted = True
        self._may_skip_turn = False
        self._held = b""
        self._pump: asyncio.Task[None] | None = None
        # Of the current request: whether its headers are complete, and how much more it may bring.
        self._started = False
        self._room_bytes = MAX_REQUEST_BYTES

    @property
    def request_bytes(self) -> int:
        """Of the current request, so far."""
        return MAX_REQUEST_BYTES - self._room_bytes

    def become_socket(self, socket: web.WebSocketResponse, budget: Budget) -> None:
        self._socket, self._budget = socket, budget
        self._release()

    def pass_cost_to(self, caller: Budget) -> None:
        """Of reading the current request from a proxy, now that it is known whose it is."""
        if self._address is None:
            caller.spend(REQUEST_SECONDS + self.request_bytes * HEADER_BYTE_SECONDS, self.request_bytes)

    async def reading(self, read: Awaitable[T]) -> T:
        """For a request's body, or a socket's next frame."""
        self.open()
        try:
            return await read
        finally:
            self.shut()

    def open(self) -> None:
        self._wanted = True
        if self._held:
            self._start_pump()
        else:
            self._may_skip_turn = self._budget is not None

    def shut(self) -> None:
        self._wanted = self._may_skip_turn = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._open_transport = transport
        self._address = self._arrivals.note(cast(asyncio.Transport, transport))
        # It cannot be made to wait, so a flood of connections would keep the address in debt for ever.
        if not self.payer().in_debt:
            self.payer().spend(CONNECTION_SECONDS, 0)

    def eof_received(self) -> None:
        self._open_transport = None

    def connection_lost(self, exc: BaseException | None) -> None:
        said_goodbye = self._socket is not None and self._socket.close_code not in (None, WSCloseCode.ABNORMAL_CLOSURE)
        if self._open_transport and not (exc or said_goodbye):
            self._departures.see_off(self._open_transport, self.payer(), is_socket=self._socket is not None)
        self._open_transport = self._socket = None
        self._held = b""
        self._release()
        # aiohttp's own task would wait on for the rest of a body.
        for task in (self._pump, None if self._request_in_progress else self._task_handler):
            if task:
                task.cancel()
        self._pump = None
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        may_skip_turn, self._may_skip_turn = self._may_skip_turn, False
        # With no data, aiohttp is going on with what it has.
        if not data or (may_skip_turn and len(data) <= SMALL_BYTES):
            super().data_received(data)
        elif self._wanted and not self._held and len(data) <= self._portion_bytes() and self.payer().begin():
            self._parse(data, self.payer())
        elif self.transport:
            self._held += data
            self.transport.pause_reading()
            self._start_pump()

    async def finish_response(
        self, request: web.BaseRequest, resp: web.StreamResponse, start_time: float | None
    ) -> tuple[web.StreamResponse, bool]:
        if request.content.is_eof():
            self._started, self._room_bytes = False, MAX_REQUEST_BYTES
        else:
            # The rest of its body is read, so that the answer is not lost to a reset, but nothing after it is.
            resp.force_close()
        finished = await super().finish_response(request, resp, start_time)
        self._wanted = not self._messages
        self._start_pump()
        return finished

    def handle_error(
        self, request: web.BaseRequest, status: int = 500, exc: BaseException | None = None, message: str | None = None
    ) -> web.StreamResponse:
        if status != 400:
            return super().handle_error(request, status, exc, message)
        if exc:
            # As in Sockets.handle, it would make a cycle.
            exc.__traceback__ = None
        # It is not logged, or anyone could fill the disk with malformed requests.
        response = web.Response(status=400, text="This request is malformed, or one of its lines is too long.\n")
        response.force_close()
        return response

    def _release(self) -> None:
        if self.transport:
            self._arrivals.release(self.transport, self._address)

    def payer(self) -> Budget:
        return self._budget or self._budgets.of(self._address)

    def _portion_bytes(self) -> int:
        if self._budget or (self._address and self._room_bytes >= 0):
            return PORTION_BYTES
        # A proxy sends one request at a time. What is past the limit is not parsed at all.
        return self._room_bytes if self._room_bytes > 0 else MAX_REQUEST_BYTES

    def _start_pump(self) -> None:
        if self._held and self._wanted and not self._pump:
            self._pump = asyncio.create_task(self._parse_held())

    async def _parse_held(self) -> None:
        while self._held and self._wanted:
            if not (budget := self.payer()).begin():
                await budget.wait()
            size = self._portion_bytes() if self._wanted else 0
            portion, self._held = self._held[:size], self._held[size:]
            self._parse(portion, budget)
            # Whoever waits for this portion now has it.
            await asyncio.sleep(0)
        self._pump = None
        if self.transport and not self._held:
            self.transport.resume_reading()

    def _parse(self, portion: bytes, budget: Budget) -> None:
        """Ends the piece that has been begun."""
        try:
            budget.spend(0, len(portion))
            if self._budget:
                super().data_received(portion)
            elif portion and self.transport:
                self._parse_request(portion, budget, self.transport)
        finally:
            budget.end()

    def _parse_request(self, portion: bytes, budget: Budget, transport: asyncio.Transport) -> None:
        self._room_bytes -= len(portion)
        if self._room_bytes >= 0:
            super().data_received(portion)
            if self._messages:
                self._started, self._wanted = True, False
                budget.spend(REQUEST_SECONDS * len(self._messages), 0)
        elif not self._started:
            self._started = True
            transport.write(_TOO_LARGE)
            transport.close()


class Incoming(NamedTuple):
    """A WebSocket's frames."""

    socket: web.WebSocketResponse
    inlet: Inlet
    budget: Budget

    def receive(self) -> Awaitable[Any]:
        return self.inlet.reading(self.socket.receive())


def inlet_of(request: web.BaseRequest) -> Inlet:
    return cast(Inlet, request.protocol)
