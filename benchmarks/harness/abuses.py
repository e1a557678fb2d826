"""The worst that one address can do, kind by kind. Each runs until it is cancelled, and goes to loopback alone."""

import asyncio
import contextlib
import itertools
import os
import random
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field

import aiohttp
import msgspec

from benchmarks.harness.players import Player, Tally, open_tables, start_playing
from benchmarks.harness.wire import PING, Wire, connect, session_from

ADDRESS = "127.0.66.1"
# The server is told to trust it.
PROXY = "127.0.66.2"
# Each of its letters is 18 when names are compared.
LONG_NAME = "\ufdfa" * 32
SOCKETS = 500
TABLES = 250
# The longest burst that a socket may send, less what it has said before.
BURST = 490


@dataclass
class Target:
    """`replay` is a very long match's. `codes` are tables at which `device` sits, each in a very long round.

    `invitations` are to tables of the ordinary players.
    """

    port: int
    replay: str
    device: str
    codes: list[str]
    invitations: list[str] = field(default_factory=list)


class _Socket(Wire):
    """It reads only as far as its table's answer."""

    def __init__(self, port: int, code: str, device: str) -> None:
        super().__init__(port)
        self.answered = asyncio.Event()
        self.lost = asyncio.Event()
        self._hello = {"device": device, "code": code}

    def say(self, kind: str, **fields: object) -> None:
        self.send(msgspec.json.encode({"t": kind, **fields}))

    async def ask(self, kind: str, **fields: object) -> None:
        self.answered.clear()
        self.say(kind, ref=1, **fields)
        if not self.lost.is_set():
            await self.answered.wait()

    def on_open(self) -> None:
        self.say("hello", **self._hello)

    def on_text(self, payload: bytes) -> None:
        if payload.startswith((b'{"t":"receipt"', b'{"t":"door"', b'{"t":"view"')):
            self.answered.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self.answered.set()
        self.lost.set()


async def _enter(target: Target, code: str, device: str = "") -> _Socket:
    socket = await connect(_Socket(target.port, code, device or os.urandom(16).hex()), target.port, ADDRESS)
    await socket.answered.wait()
    return socket


async def _new_table(target: Target, device: str) -> str:
    async with session_from(ADDRESS, target.port) as session:
        answer = await session.post("/api/tables", json={}, headers={"Authorization": f"Bearer {device}"})
        return str((await answer.json())["code"])


async def _again_and_again(at_once: int, act: Callable[[int], Awaitable[None]]) -> None:
    async def keep_on(number: int) -> None:
        while True:
            with contextlib.suppress(OSError, aiohttp.ClientError):
                await act(number)
            await asyncio.sleep(0.01)

    await asyncio.gather(*map(keep_on, range(at_once)))


async def renames(target: Target) -> None:
    """99 watchers with long names come and go. Then 100 sockets each send 490 renames at once."""
    code = await _new_table(target, device := os.urandom(16).hex())
    for _ in range(99):
        watcher = await _enter(target, code)
        await watcher.ask("watch", name=LONG_NAME)
        watcher.transport.abort()

    async def flood(_: int) -> None:
        socket = await _enter(target, code, device)
        for number in range(BURST):
            socket.say("rename", name=LONG_NAME[: 31 + number % 2])
        await socket.ask("rename", name="a" + "\u0301\u0316" * 390)
        socket.transport.abort()

    await _again_and_again(100, flood)


async def crowd(target: Target) -> None:
    """A host keeps changing a table that has 100 watchers with long names, on 400 sockets of which half never read."""
    code = await _new_table(target, device := os.urandom(16).hex())
    host, watchers = await _enter(target, code, device), []
    for watcher in [os.urandom(16).hex() for _ in range(100)]:
        watchers += [await _enter(target, code, watcher) for _ in range(4)]
        await watchers[-1].ask("watch", name=LONG_NAME)
    for socket in watchers[::2]:
        socket.transport.pause_reading()
    for number in itertools.count():
        await host.ask("add_bot")
        await host.ask("remove", id=102 + number)
        await host.ask("configure", settings={"pace_ms": number % 5000})
        watchers[number % len(watchers)].say("say", text="\U0001f600" * 200)


async def guest(target: Target) -> None:
    """At a table of ordinary players, 99 watchers with long names and five tabs each keep renaming themselves."""
    code, watchers = target.invitations[0], []
    for watcher in [os.urandom(16).hex() for _ in range(99)]:
        await (await _enter(target, code, watcher)).ask("watch", name=LONG_NAME)
        watchers.append(watcher)

    async def rename(number: int) -> None:
        socket = await _enter(target, code, watchers[number % len(watchers)])
        while not socket.lost.is_set():
            await socket.ask("rename", name=LONG_NAME[: random.randint(30, 32)])
            await asyncio.sleep(1)

    await _again_and_again(4 * len(watchers), rename)


async def proxied(target: Target) -> None:
    """Through a proxy, 500 connections ask again and again, each time with 19 kB of headers."""
    headers = {"X-Forwarded-For": ADDRESS, **{f"X-{number}": "a" * 6400 for number in range(3)}}
    async with session_from(PROXY, target.port) as session:

        async def ask(_: int) -> None:
            await (await session.get("/api/welcome", headers=headers, raise_for_status=False)).read()

        await _again_and_again(SOCKETS, ask)


async def records(target: Target) -> None:
    """A record of several MB is asked for 200 times at once, and its summary and a round 20 times each."""
    paths = ["/record"] * 200 + ["", "/rounds/1"] * 20
    async with session_from(ADDRESS, target.port) as session:

        async def fetch(number: int) -> None:
            async with session.get(f"/api/replays/{target.replay}{paths[number]}", auto_decompress=False) as answer:
                async for _ in answer.content.iter_any():
                    pass

        await _again_and_again(len(paths), fetch)


async def experts(target: Target) -> None:
    """250 tables of nine experts, with no pause between moves, play one-round matches."""
    tally, table = Tally(playing=True), {"bots": ["expert"] * 9, "settings": {"pace_ms": 0}, "rules": {"target": 0}}
    # Slower than the limit on a socket's messages.
    tally.think_seconds = lambda: 0.05
    start_playing(tally, await open_tables(target.port, tally, TABLES, Player, 1, 0, ADDRESS, **table))
    await asyncio.Event().wait()


async def long_rounds(target: Target) -> None:
    """500 tables, each in the longest possible round, are held in memory, played on by experts, or loaded anew."""

    async def visit(number: int) -> None:
        socket = await _enter(target, target.codes[number], target.device)
        if number % 5:
            socket.say("pause", paused=number % 5 > 1)
            await socket.lost.wait()
        socket.transport.abort()
        # Until it has left memory.
        await asyncio.sleep(2)

    await _again_and_again(len(target.codes), visit)


async def frames(target: Target) -> None:
    """500 sockets each send 256 kB of the smallest frames, as fast as it is taken."""
    code = await _new_table(target, os.urandom(16).hex())
    floods = [bytes([first, 0x80, 0, 0, 0, 0]) * 43_000 for first in (0x80 | PING, 0x81, 0x01)]

    async def flood(number: int) -> None:
        socket = await _enter(target, code)
        if not socket.transport.is_closing():
            socket.transport.write(floods[number % len(floods)])
        await socket.lost.wait()

    await _again_and_again(SOCKETS, flood)


async def requests(target: Target) -> None:
    """500 connections send pipelined, huge, malformed and unfinished requests. Most never read the answers."""
    page, headers = (
        b"GET / HTTP/1.1\r\nHost: a\r\nAccept-Encoding: gzip\r\n",
        b"".join(b"h%d: ab\r\n" % number for number in range(120)),
    )
    post = b"POST /api/tables HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer " + b"a" * 32 + b"\r\n"
    floods = [
        (page + headers + b"\r\n") * 200,
        b"GET /static/app.js HTTP/1.1\r\nHost: a\r\n\r\n" * 5000,
        page + b"".join(b"h%d: %b\r\n" % (number, b"a" * 8000) for number in range(30)),
        post + b"Content-Length: 99999999\r\n\r\n" + b"[" * 250_000,
        post + b"Transfer-Encoding: chunked\r\n\r\n" + b"1\r\n \r\n" * 40_000,
        post + b"Content-Encoding: gzip\r\nExpect: \xff\r\nContent-Length: 9\r\n\r\n{}",
        b"\xff" * 1000,
    ]

    async def flood(number: int) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", target.port, local_addr=(ADDRESS, 0))
        with contextlib.closing(writer):
            if writer.is_closing():
                return
            writer.write(floods[number % len(floods)])
            if number % 3:
                await asyncio.sleep(30)
            while await reader.read(2**16):
                pass

    await _again_and_again(SOCKETS, flood)


async def connections(target: Target) -> None:
    """Connections are opened and dropped, up to 5,000 a second."""

    async def knock(_: int) -> None:
        (await connect(Wire(target.port), target.port, ADDRESS)).transport.abort()

    await _again_and_again(50, knock)


async def lingering(target: Target) -> None:
    """500 connections are refused, and go on sending: half of them byte by byte, and half as fast as it is taken."""

    async def stay(number: int) -> None:
        _, writer = await asyncio.open_connection("127.0.0.1", target.port, local_addr=(ADDRESS, 0))
        with contextlib.closing(writer):
            while not writer.is_closing():
                writer.write(b"\xff" * (50_000 if number % 2 else 1))
                await writer.drain()
                await asyncio.sleep(0.001)

    await _again_and_again(SOCKETS, stay)


async def everything(target: Target) -> None:
    """All of the others at once, as far as the limits on sockets let them in."""
    await asyncio.gather(*(abuse(target) for abuse in _KINDS), return_exceptions=True)


_KINDS = (renames, crowd, guest, records, experts, long_rounds, frames, requests, proxied, connections, lingering)
ABUSES: dict[str, Callable[[Target], Coroutine[None, None, None]]] = {
    abuse.__name__: abuse for abuse in (*_KINDS, everything)
}
