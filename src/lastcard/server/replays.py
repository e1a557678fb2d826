"""Replays as JSON, a part at a time, since a match can be of any length.

They are built from the rows of finished rounds alone, so a round in progress cannot be opened.
"""

import contextlib
import re
from collections.abc import AsyncIterator, Iterator
from typing import Any, Final, Generic, NamedTuple, TypeVar

import msgspec

from lastcard.game.errors import RecordError
from lastcard.game.record import Record
from lastcard.game.replay import replay_round
from lastcard.game.rules import Rules
from lastcard.runtime.runtime import Runtime
from lastcard.server.connection import encode
from lastcard.server.protocol import Frame, Frames, Replay, ReplayRound
from lastcard.table import formats, views
from lastcard.table.refusals import Refusal
from lastcard.table.state import Lineup, RowFormat, StoredRound

REPLAY_ID: Final = re.compile(r"[0-9a-f]{24}")
ROUNDS_AT_ONCE: Final = 64
# JSON has no other zero byte.
_GAP: Final = b"\0"


class _Outline(msgspec.Struct):
    """A StoredRound without its moves and shuffles, which are most of it."""

    format: RowFormat
    rules: Rules
    winners: list[int]
    record: ReplayRound
    lineups: list[Lineup]


Stored = TypeVar("Stored", StoredRound, _Outline)


class _Match(NamedTuple, Generic[Stored]):
    """As far as it had been played when it was asked for."""

    first: Stored
    last: Stored
    records: AsyncIterator[msgspec.Struct]


async def summary(runtime: Runtime, replay: str, public_url: str | None) -> AsyncIterator[bytes]:
    first, last, records = await _open(runtime, _Outline, replay)
    forfeited = [seat for lineup in last.lineups[-1:] for seat, held in enumerate(lineup.players) if held.forfeited]
    async for part in _filled(Replay(first.rules, last.winners, [], public_url, forfeited), "rounds", records):
        yield part


async def record(runtime: Runtime, replay: str) -> AsyncIterator[bytes]:
    first, last, records = await _open(runtime, StoredRound, replay)
    async for part in _filled(Record.of(first.rules, last.winners, [first.record, last.record]), "rounds", records):
        yield part


async def frames(runtime: Runtime, replay: str, number: int) -> AsyncIterator[bytes]:
    rows = await runtime.ask(runtime.store.rounds(_id(replay), number, number))
    if not rows:
        raise Refusal("unknown_replay")
    stored = _read(rows[0], StoredRound)
    async for part in _filled(Frames([], stored.lineups), "frames", _frames(stored, number)):
        yield part


async def _frames(stored: StoredRound, number: int) -> AsyncIterator[Frame]:
    played = stored.record
    scores = [total - points for total, points in zip(played.totals, played.points, strict=False)]
    with _damage_refused():
        for position, (match, events) in enumerate(replay_round(stored.rules, played, number, scores, played.dealer)):
            yield Frame(views.board(match, position), events, [match.hand(seat) for seat in range(match.players)])


async def _open(runtime: Runtime, kind: type[Stored], typed: str) -> _Match[Stored]:
    store, replay = runtime.store, _id(typed)
    opening = await runtime.ask(store.rounds(replay, 1, ROUNDS_AT_ONCE))
    latest = await runtime.ask(store.last_round(replay)) if len(opening) == ROUNDS_AT_ONCE else None
    if not opening:
        raise Refusal("unknown_replay")
    count, last = latest or (len(opening), opening[-1])

    async def records(rows: list[bytes]) -> AsyncIterator[msgspec.Struct]:
        for start in range(1, count + 1, ROUNDS_AT_ONCE):
            if start > 1:
                rows = await runtime.ask(store.rounds(replay, start, min(count, start + ROUNDS_AT_ONCE - 1)))
            if not rows:
                # It has expired meanwhile.
                raise Refusal("unknown_replay")
            for row in rows:
                yield _read(row, kind).record

    return _Match(_read(opening[0], kind), _read(last, kind), records(opening))


async def _filled(whole: msgspec.Struct, field: str, items: AsyncIterator[Any]) -> AsyncIterator[bytes]:
    """`whole`, with the items in place of that list."""
    before, _, after = encode(msgspec.structs.replace(whole, **{field: [msgspec.Raw(_GAP)]})).partition(_GAP)
    yield before
    comma = b""
    async for item in items:
        yield comma + encode(item)
        comma = b","
    yield after


def _id(typed: str) -> str:
    if not REPLAY_ID.fullmatch(replay := typed.strip().lower()):
        raise Refusal("unknown_replay")
    return replay


def _read(row: bytes, kind: type[Stored]) -> Stored:
    with _damage_refused():
        return formats.read(row, kind, formats.ROUND)


@contextlib.contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, RecordError):
        raise Refusal("table_damaged") from None
