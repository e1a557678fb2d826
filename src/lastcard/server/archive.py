"""What is read from the store without opening a table: a device's games, and replays.

Replays are built from the rows of finished rounds alone, so a round in progress cannot be opened.
"""

import asyncio
import contextlib
import re
from collections.abc import Iterator
from typing import Final, TypeVar

import msgspec

from lastcard.game.errors import RecordError
from lastcard.game.record import Record
from lastcard.game.replay import replay_round
from lastcard.game.rules import Rules
from lastcard.runtime.runtime import Runtime
from lastcard.server.protocol import Frame, Frames, Home, OpenGame, PastMatch, Replay, ReplayRound
from lastcard.table import formats, views
from lastcard.table.refusals import Refusal
from lastcard.table.state import Lineup, RowFormat, StoredResult, StoredRound, TableState

T = TypeVar("T")

_REPLAY_ID: Final = re.compile(r"[0-9a-f]{24}")
# Rounds or moves: about a millisecond's work.
_ITEMS_BETWEEN_YIELDS: Final = 100


class _Outline(msgspec.Struct):
    """A StoredRound without its moves and shuffles, which are most of it."""

    format: RowFormat
    rules: Rules
    winners: list[int]
    record: ReplayRound
    lineups: list[Lineup]


async def home(runtime: Runtime, device: str, skip: int = 0, operator: bool = False) -> Home:
    store = runtime.store
    listing = Home([], [], *await runtime.ask(store.tally(device)))
    listing.unfinished += _open_games(await runtime.ask(store.unfinished(device, skip)), device)
    if operator:
        listing.others += _open_games(await runtime.ask(store.shared_without(device)), device)
    for replay, ended_at, data in await runtime.ask(store.results(device, skip)):
        with contextlib.suppress(msgspec.DecodeError, Refusal):
            end = formats.read(data, StoredResult, formats.RESULT)
            past = PastMatch(replay, int(ended_at), end.seat, end.players, end.totals, end.winners, end.forfeited)
            listing.past.append(past)
    return listing


def _open_games(rows: list[tuple[bytes, float]], device: str) -> Iterator[OpenGame]:
    for snapshot, played_at in rows:
        # One unreadable row must not hide the others.
        with contextlib.suppress(msgspec.DecodeError, Refusal):
            state = formats.read(snapshot, TableState, formats.TABLE)
            names, started = [member.name for member in state.roster.seats], state.play.round
            member = state.roster.with_device(device)
            code = state.doorway.barred.get(member.browser if member else device, state.setup.code)
            yield OpenGame(code, names, started.number if started else 0, int(played_at))


async def drop_result(runtime: Runtime, device: str, replay: str) -> None:
    """The replay stays, as do the other players' results."""
    if not _REPLAY_ID.fullmatch(replay):
        raise Refusal("unknown_replay")
    await runtime.ask(runtime.store.drop_result(device, replay))


async def summary(runtime: Runtime, replay: str, public_url: str | None) -> Replay:
    rounds = await _read(runtime, _Outline, replay)
    forfeited = [seat for last in rounds[-1].lineups[-1:] for seat, held in enumerate(last.players) if held.forfeited]
    return Replay(rounds[0].rules, rounds[-1].winners, [stored.record for stored in rounds], public_url, forfeited)


async def record(runtime: Runtime, replay: str) -> Record:
    rounds = await _read(runtime, StoredRound, replay)
    return Record.of(rounds[0].rules, rounds[-1].winners, [stored.record for stored in rounds])


async def frames(runtime: Runtime, replay: str, number: int) -> Frames:
    [stored] = await _read(runtime, StoredRound, replay, number, number)
    played, shown = stored.record, []
    scores = [total - points for total, points in zip(played.totals, played.points, strict=False)]
    with _damage_refused():
        for position, (match, events) in enumerate(replay_round(stored.rules, played, number, scores, played.dealer)):
            shown.append(Frame(views.board(match, position), events, [match.hand(s) for s in range(match.players)]))
            await _yield_to_tables(len(shown))
    return Frames(shown, stored.lineups)


async def _read(runtime: Runtime, kind: type[T], replay: str, *numbers: int) -> list[T]:
    replay = replay.strip().lower()
    rows = await runtime.ask(runtime.store.rounds(replay, *numbers)) if _REPLAY_ID.fullmatch(replay) else []
    if not rows:
        raise Refusal("unknown_replay")
    rounds = []
    with _damage_refused():
        for row in rows:
            rounds.append(formats.read(row, kind, formats.ROUND))
            await _yield_to_tables(len(rounds))
    return rounds


async def _yield_to_tables(done: int) -> None:
    if done % _ITEMS_BETWEEN_YIELDS == 0:
        await asyncio.sleep(0)


@contextlib.contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, RecordError):
        raise Refusal("table_damaged") from None
