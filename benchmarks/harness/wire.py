"""A WebSocket client light enough for ten thousand of them to share a machine with the server."""

import asyncio
import base64
import os
import struct
from typing import TypeVar, cast

import aiohttp

TEXT, CLOSE, PING, PONG = 1, 8, 9, 10

P = TypeVar("P", bound=asyncio.Protocol)


async def connect(protocol: P, port: int, address: str) -> P:
    """From any of the loopback addresses, which Linux has 16 million of."""
    await asyncio.get_running_loop().create_connection(lambda: protocol, "127.0.0.1", port, local_addr=(address, 0))
    return protocol


def session_from(address: str, port: int) -> aiohttp.ClientSession:
    connector = aiohttp.TCPConnector(limit=0, local_addr=(address, 0))
    return aiohttp.ClientSession(f"http://127.0.0.1:{port}", connector=connector, raise_for_status=True)


class Wire(asyncio.Protocol):
    """One connection. It passes text frames to `on_text`."""

    transport: asyncio.Transport

    def __init__(self, port: int) -> None:
        self._port = port
        self._buffer = b""
        self._upgraded = False

    def on_open(self) -> None: ...

    def on_text(self, payload: bytes) -> None: ...

    def send(self, payload: bytes, opcode: int = TEXT) -> None:
        # A mask of zeros leaves the payload as it is. The server still does its unmasking.
        size = len(payload)
        length = struct.pack("!B", 0x80 | size) if size < 126 else struct.pack("!BH", 0x80 | 126, size)
        if not self.transport.is_closing():
            self.transport.write(b"%c%b\0\0\0\0%b" % (0x80 | opcode, length, payload))

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.write(
            b"GET /ws HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            b"Origin: http://127.0.0.1:%d\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %b\r\n\r\n"
            % (self._port, self._port, base64.b64encode(os.urandom(16)))
        )

    def data_received(self, data: bytes) -> None:
        buffer = self._buffer + data
        if not self._upgraded:
            head, complete, rest = buffer.partition(b"\r\n\r\n")
            if not complete:
                self._buffer = buffer
                return
            if not head.startswith(b"HTTP/1.1 101"):
                self.transport.close()
                return
            self._upgraded, buffer = True, rest
            self.on_open()
        self._buffer = self._read_frames(buffer)

    def _read_frames(self, buffer: bytes) -> bytes:
        """Returns what is left of an incomplete one."""
        while len(buffer) >= 2:
            size = buffer[1]
            start = 2 if size < 126 else 4 if size == 126 else 10
            if start > 2:
                size = int.from_bytes(buffer[2:start])
            if len(buffer) < start + size:
                break
            opcode, payload, buffer = buffer[0] & 15, buffer[start : start + size], buffer[start + size :]
            if opcode == TEXT:
                self.on_text(payload)
            elif opcode == PING:
                self.send(payload, PONG)
        return buffer
