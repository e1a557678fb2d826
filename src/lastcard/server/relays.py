"""Carries a player's socket to the node that runs their table, frame by frame. That node does all the rest."""

import asyncio
import contextlib
import logging
from typing import Final, Literal

import aiohttp
from aiohttp import WSMsgType

from lastcard.server.connection import Connection, raw_frame
from lastcard.server.gate import Caller
from lastcard.server.inlet import Incoming
from lastcard.server.pacing import paced
from lastcard.store.base import Node
from lastcard.table.refusals import Refusal

log = logging.getLogger(__name__)

CONNECT_SECONDS: Final = 5
_CARRIED: Final = (WSMsgType.TEXT, WSMsgType.BINARY, WSMsgType.PING, WSMsgType.PONG)


class Relays:
    def __init__(self) -> None:
        self._session: aiohttp.ClientSession | None = None
        # The token of the node at each relay's other end.
        self._open: dict[asyncio.Task[None], str] = {}
        self._reported: set[str] = set()

    async def carry(self, incoming: Incoming, connection: Connection, hello: bytes, caller: Caller, node: Node) -> None:
        """Returns when either end has said goodbye, and raises Refusal if the node is lost."""
        relay = asyncio.create_task(self._relay(incoming, connection, hello, caller, node))
        self._open[relay] = node.token
        try:
            await asyncio.wait([relay])
        finally:
            relay.cancel()
            del self._open[relay]
        if relay.cancelled():
            raise Refusal("restarting")
        if error := relay.exception():
            if node.token not in self._reported:
                self._reported.add(node.token)
                # Not the error's text, which can quote the token.
                details = {"node": node.url, "error": type(error).__name__}
                log.warning("cannot reach another node; if this lasts, check its --node-url", extra=details)
            raise Refusal("restarting")

    def keep_only(self, living_nodes: set[str]) -> None:
        """A frozen node closes nothing, so its relays have to be cut from this end."""
        self._reported &= living_nodes
        for relay, token in self._open.items():
            if token not in living_nodes:
                relay.cancel()

    async def close(self) -> None:
        self.keep_only(set())
        if self._session:
            await self._session.close()

    async def _relay(
        self, incoming: Incoming, connection: Connection, hello: bytes, caller: Caller, node: Node
    ) -> None:
        if self._session is None:
            timeout = aiohttp.ClientTimeout(total=CONNECT_SECONDS)
            self._session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), timeout=timeout)
        upstream = await self._session.ws_connect(
            node.url + "/ws",
            headers=caller.as_headers(node.token),
            autoping=False,
            decode_text=False,
            # Closing must not wait for a node that has frozen.
            timeout=aiohttp.ClientWSTimeout(ws_close=0.1),
        )
        async with upstream:
            await upstream.send_frame(hello, WSMsgType.TEXT)
            upward = asyncio.create_task(paced(incoming.budget, _carry_up(incoming, connection, upstream)))
            try:
                while (message := await upstream.receive()).type in _CARRIED:
                    connection.send(raw_frame(message.type, bytes(message.data)))
            finally:
                upward.cancel()
            if message.type is not WSMsgType.CLOSE and not incoming.socket.closed:
                raise ConnectionResetError


async def _carry_up(
    incoming: Incoming, connection: Connection, upstream: "aiohttp.ClientWebSocketResponse[Literal[False]]"
) -> None:
    with contextlib.suppress(ConnectionError):
        while (message := await incoming.receive()).type in _CARRIED:
            connection.silent_sweeps = 0
            await upstream.send_frame(message.data, message.type)
        await upstream.close()
