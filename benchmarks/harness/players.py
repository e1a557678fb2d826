"""Scripted players. They send what the page sends: entropy, calls, legal moves, pings and "Next round"."""

import asyncio
import os
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import aiohttp
import msgspec

from benchmarks.harness.wire import Wire, connect, session_from

PING_AFTER_SECONDS = 2
AWAKE_AFTER_SECONDS = 4.5


class Board(msgspec.Struct, gc=False):
    position: int
    top: str
    color: str | None
    turn: int
    clockwise: bool
    counts: list[int]
    deck: int
    callers: int = 0


class MatchInfo(msgspec.Struct, gc=False):
    round: int
    replay: str


class Heard(msgspec.Struct, gc=False):
    """The fields that a script needs, from any message."""

    t: str
    board: Board | None = None
    hand: list[str] | None = None
    legal: list[str] | None = None
    table: "Heard | None" = None
    you: int = 0
    host: int | str | None = None
    phase: str = ""
    next_hash: str = ""
    match: MatchInfo | None = None
    code: str = ""


_decode = msgspec.json.Decoder(Heard).decode


@dataclass
class Tally:
    """Shared by all the players of a run. A move is a play or a draw that the server acknowledged."""

    playing: bool = False
    think_seconds: Callable[[], float] | None = None
    latencies: list[float] = field(default_factory=list)
    disconnects: int = 0
    refusals: list[str] = field(default_factory=list)

    @property
    def moves(self) -> int:
        return len(self.latencies)

    async def reach(self, moves: int) -> None:
        await until(lambda: self.moves >= moves)


def thinking() -> Tally:
    """For players at a person's pace."""
    return Tally(think_seconds=lambda: random.uniform(1, 3))


class Player:
    # Whether the card is played only once the call has been acknowledged.
    waits_for_calls = False

    def __init__(self, tally: Tally, role: str = "join") -> None:
        self.tally = tally
        self.role = role
        self.device = os.urandom(32).hex()
        self.code = ""
        self.address = "127.0.0.1"
        self.position = -1
        self.table = Heard("table")
        self.heard_at = self.pinged_at = self.spoke_at = 0.0
        self.wire: Wire | None = None
        self._you = 0
        self._legal: list[str] | None = None
        self._sent_at = 0.0
        self._arrived = asyncio.Event()

    async def connect(self, port: int) -> bool:
        """Returns once there is a view, or no connection."""
        self._arrived.clear()
        self._sent_at, self.table = 0, Heard("table")
        self.wire = await connect(_Link(port, self), port, self.address)
        await self._arrived.wait()
        return self.wire is not None

    def hang_up(self) -> None:
        wire, self.wire = self.wire, None
        if wire:
            wire.transport.abort()

    def send(self, kind: str, **fields: object) -> None:
        if self.wire:
            self.spoke_at = time.perf_counter()
            self.wire.send(msgspec.json.encode({"t": kind, **fields}))

    def hear(self, message: Heard) -> None:
        self.heard_at = time.perf_counter()
        if message.t == "update":
            self._see_board(message)
        elif message.t == "table":
            self._see_table(message)
        elif message.table:
            self._you = message.you
            self._see_table(message.table)
            self._see_board(message, fresh=True)
            self._arrived.set()
        elif message.t == "door":
            if not self.table.phase:
                self.table.phase = "door"
                self.send(self.role, name=self.device[:8])
        elif message.t in ("welcome", "probe"):
            self.send("awake")
        elif message.t == "refused":
            self.tally.refusals.append(message.code)

    def lose(self, wire: Wire) -> None:
        if wire is self.wire:
            self.wire = None
            self.tally.disconnects += 1
            self._arrived.set()

    def nudge(self) -> None:
        """Takes the turn, if it is ours."""
        if self._legal and self.tally.playing:
            if self.tally.think_seconds:
                asyncio.get_running_loop().call_later(self.tally.think_seconds(), self._move, self.position)
            else:
                self._move(self.position)

    def _see_board(self, message: Heard, fresh: bool = False) -> None:
        if message.board and (fresh or self.waits_for_calls or message.board.position != self.position):
            if self._sent_at:
                self.tally.latencies.append(self.heard_at - self._sent_at)
                self._sent_at = 0
            self.position, self._legal = message.board.position, message.legal
            self.nudge()

    def _see_table(self, table: Heard) -> None:
        before, self.table = self.table, table
        if self.role == "watch":
            return
        if table.next_hash != before.next_hash:
            self.send("entropy", hash=table.next_hash, value=os.urandom(16).hex())
        if table.match and table.phase != before.phase:
            if table.phase == "scoreboard":
                self.send("ready", round=table.match.round)
            elif table.phase == "finished" and table.host == self._you:
                self.send("start")

    def _move(self, position: int) -> None:
        legal, self._legal = self._legal, None
        if not legal or position != self.position or not self.wire:
            self._legal = legal
            return
        if "uno" in legal:
            legal.remove("uno")
            self.send("move", position=position, move="uno")
            if self.waits_for_calls:
                return
        self._sent_at = time.perf_counter()
        self.send("move", position=position, move=random.choice(legal))


class _Link(Wire):
    def __init__(self, port: int, player: Player) -> None:
        super().__init__(port)
        self._player = player

    def on_open(self) -> None:
        self.send(msgspec.json.encode({"t": "hello", "device": self._player.device, "code": self._player.code}))

    def on_text(self, payload: bytes) -> None:
        self._player.hear(_decode(payload))

    def connection_lost(self, exc: Exception | None) -> None:
        self._player.lose(self)


P = TypeVar("P", bound=Player)


async def open_tables(
    port: int,
    tally: Tally,
    tables: int,
    kind: Callable[[Tally, str], P],
    people: int = 4,
    watchers: int = 0,
    address: str = "127.0.0.1",
    **new_table: object,
) -> list[list[P]]:
    """Dealt tables, each with its host first."""
    ten_at_once = asyncio.Semaphore(10)

    async def open_table(session: aiohttp.ClientSession) -> list[P]:
        seated = [kind(tally, role) for role in ["join"] * people + ["watch"] * watchers]
        async with ten_at_once:
            headers = {"Authorization": f"Bearer {seated[0].device}"}
            async with session.post("/api/tables", json=new_table, headers=headers) as answer:
                code = (await answer.json())["code"]
            for player in seated:
                player.code, player.address = code, address
                if not await player.connect(port):
                    raise ConnectionError("the server turned a player away")
            seated[0].send("start")
        return seated

    async with session_from(address, port) as session:
        opened = await asyncio.gather(*(open_table(session) for _ in range(tables)))
    await until(lambda: all(seated[-1].position > 0 for seated in opened))
    return opened


def start_playing(tally: Tally, tables: Sequence[Sequence[Player]]) -> None:
    tally.playing = True
    for seated in tables:
        for player in seated:
            player.nudge()


async def ping_like_pages(tables: Sequence[Sequence[Player]]) -> None:
    """Runs until it is cancelled. Each pass looks at a twentieth of the tables, as pages do not ping in step."""
    while True:
        for share in range(20):
            await asyncio.sleep(0.025)
            now = time.perf_counter()
            for seated in tables[share::20]:
                for player in seated:
                    if now - max(player.heard_at, player.pinged_at) > PING_AFTER_SECONDS:
                        player.pinged_at = now
                        player.send("ping")
                    elif now - player.spoke_at > AWAKE_AFTER_SECONDS:
                        player.send("awake")


async def until(condition: Callable[[], bool], seconds: float = 60) -> None:
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.01)
