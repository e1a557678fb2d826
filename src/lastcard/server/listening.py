"""A listening socket, which can move to another address while it is served."""

import asyncio
import errno
import logging
import socket
from collections.abc import Callable
from typing import Final

log = logging.getLogger(__name__)

# Room for every player of a restarted server to knock at once.
BACKLOG: Final = 4096
# For each connection. Nothing that we read is large, and one read takes all that has come.
RECEIVE_BYTES: Final = 16 * 1024


class ListenError(Exception):
    """The message is one line, and gives the remedy."""


class Listener:
    """Listens from the start, and accepts from `serve` on. Raises ListenError."""

    def __init__(self, host: str, port: int) -> None:
        self.socket = _listen(host, port)
        self.host: str = self.socket.getsockname()[0]
        self.port: int = self.socket.getsockname()[1]
        self.protocol: Callable[[], asyncio.Protocol] = asyncio.Protocol
        self._accepting: asyncio.Server | None = None
        self._changing = asyncio.Lock()

    async def serve(self, protocol: Callable[[], asyncio.Protocol]) -> None:
        self.protocol = protocol
        self._accepting = await asyncio.get_running_loop().create_server(protocol, sock=self.socket, backlog=BACKLOG)

    async def move_to(self, host: str) -> None:
        """Keeps the port and the open connections. After a ListenError it listens where it did."""
        async with self._changing:
            if host != self.host:
                self.close()
                try:
                    self.socket, self.host = _listen(host, self.port), host
                finally:
                    await self._resume()

    async def revive(self) -> None:
        """On Windows, asyncio closes a listener when a connection is reset before it is accepted (cpython#93821)."""
        async with self._changing:
            if self.socket.fileno() == -1:
                self.close()
                await self._resume()
                log.warning("the listening socket was closed, and is open again")

    def close(self) -> None:
        if self._accepting:
            self._accepting.close()
            self._accepting = None
        self.socket.close()

    async def _resume(self) -> None:
        if self.socket.fileno() == -1:
            self.socket = _listen(self.host, self.port)
        await self.serve(self.protocol)


def free_port() -> int:
    """For another program to listen on."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listening = socket.create_server((host, port), family=family, backlog=BACKLOG, dualstack_ipv6=host == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise ListenError(f"Port {port} is in use. Stop what uses it, or choose another with --port.") from None
        cause = (error.strerror or "").partition(" (")[0]
        raise ListenError(f"Cannot listen on {host} port {port} ({cause}). Check --host and --port.") from None
    listening.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, RECEIVE_BYTES)
    return listening
