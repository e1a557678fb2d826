"""Players who reconnect as pages do, and keep count of whether anything that they were told is ever undone."""

import asyncio
import contextlib
import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec.structs import replace

from benchmarks.harness.players import PING_AFTER_SECONDS, Board, Heard, Player, Tally

# As in web/src/net/connection.ts, which looks at the time every quarter of a second.
DEAD_AFTER_SECONDS = 2.25
FIRST_RETRY_SECONDS = 0.2
MAX_RETRY_SECONDS = 1.2


@dataclass
class Ledger:
    """All that one table's players have heard."""

    boards: dict[int, Board] = field(default_factory=dict)
    # By position: bit n is set if seat n's call was heard.
    calls: dict[int, int] = field(default_factory=dict)
    position: int = 0
    lost: int = 0
    moved_at: float = 0
    worst_pause_seconds: float = 0

    def note(self, board: Board) -> None:
        self.calls[board.position] = self.calls.get(board.position, 0) | board.callers
        board = replace(board, callers=0)
        self.lost += self.boards.setdefault(board.position, board) != board
        if board.position > self.position:
            now = time.perf_counter()
            if self.moved_at:
                self.worst_pause_seconds = max(self.worst_pause_seconds, now - self.moved_at)
            self.position, self.moved_at = board.position, now


class Witness(Player):
    # So that a crash can come between a call and its card.
    waits_for_calls = True

    def __init__(self, tally: Tally, role: str) -> None:
        super().__init__(tally, role)
        self.ledger = Ledger()
        self.views = 0
        self._hand: list[str] = []
        self._position_known = self._calls_known = 0

    def expect_view(self) -> None:
        """The next view must hold all that anyone at the table has heard so far."""
        self._position_known = self.ledger.position
        self._calls_known = self.ledger.calls.get(self._position_known, 0)

    async def connect(self, port: int) -> bool:
        self.expect_view()
        return await super().connect(port)

    def hear(self, message: Heard) -> None:
        if message.board:
            if message.t == "view":
                self.views += 1
                self.ledger.lost += self._undone(message.board, message.hand)
            self.ledger.note(message.board)
            self._hand = self._hand if message.hand is None else message.hand
        super().hear(message)

    def _undone(self, board: Board, hand: list[str] | None) -> int:
        """How many moves, calls and hands a view goes back on."""
        call_lost = board.position == self._position_known and bool(self._calls_known & ~board.callers)
        hand_changed = board.position == self.position and hand != self._hand
        return max(0, self._position_known - board.position) + call_lost + hand_changed

    async def stay_connected(self, port: Callable[[], int]) -> None:
        """Runs until it is cancelled."""
        failures = 0
        while True:
            while self.wire and time.perf_counter() - self.heard_at < PING_AFTER_SECONDS + DEAD_AFTER_SECONDS:
                failures = 0
                await asyncio.sleep(0.05)
            self.hang_up()
            await asyncio.sleep(min(MAX_RETRY_SECONDS, FIRST_RETRY_SECONDS * 2**failures) * random.uniform(0.5, 1))
            try:
                await asyncio.wait_for(self._connect_through_proxy(port), DEAD_AFTER_SECONDS * (1 + failures))
            except OSError:
                self.hang_up()
            failures += 1

    async def _connect_through_proxy(self, port: Callable[[], int]) -> None:
        """As in deploy/Caddyfile, a request that finds a node down goes to the next."""
        try:
            await self.connect(port())
        except ConnectionRefusedError:
            await self.connect(port())


def share_ledgers(tables: list[list[Witness]]) -> list[Ledger]:
    for seated in tables:
        for witness in seated:
            witness.ledger = seated[0].ledger
    return [seated[0].ledger for seated in tables]


async def cancel(tasks: list[asyncio.Task[None]]) -> None:
    for task in tasks:
        task.cancel()
    with contextlib.suppress(asyncio.CancelledError):
        await asyncio.gather(*tasks)
