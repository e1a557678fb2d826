"""A device's games, which are read from the store without opening a table."""

import asyncio
import contextlib
from typing import Final

import msgspec

from lastcard.runtime.budgets import Budget
from lastcard.runtime.runtime import Runtime
from lastcard.server.protocol import Home, OpenGame, PastMatch
from lastcard.server.replays import REPLAY_ID
from lastcard.table import formats
from lastcard.table.refusals import Refusal
from lastcard.table.state import StoredResult, TableState

# The database goes through all of a device's games, where no piece can time it.
GAME_SECONDS: Final = 3e-6
_DECODED_AT_ONCE_BYTES: Final = 16 * 1024


async def listing(runtime: Runtime, budget: Budget, device: str, skip: int = 0, operator: bool = False) -> Home:
    store, home = runtime.store, await _tally(runtime, budget, device)
    if skip < home.unfinished_games:
        home.unfinished += await _open_games(await runtime.ask(store.unfinished(device, skip)), device)
    if operator:
        home.others += await _open_games(await runtime.ask(store.shared_without(device)), device)
    for replay, ended_at, data in await runtime.ask(store.results(device, skip)) if skip < home.matches else []:
        with contextlib.suppress(msgspec.DecodeError, Refusal):
            end = formats.read(data, StoredResult, formats.RESULT)
            past = PastMatch(replay, int(ended_at), end.seat, end.players, end.totals, end.winners, end.forfeited)
            home.past.append(past)
    return home


async def drop_result(runtime: Runtime, budget: Budget, device: str, replay: str) -> None:
    """The replay stays, as do the other players' results."""
    if not REPLAY_ID.fullmatch(replay):
        raise Refusal("unknown_replay")
    if (await _tally(runtime, budget, device)).matches:
        await runtime.ask(runtime.store.drop_result(device, replay))


async def _tally(runtime: Runtime, budget: Budget, device: str) -> Home:
    """With empty lists. It pays for going through them."""
    home = Home([], [], *await runtime.ask(runtime.store.tally(device)))
    budget.spend((home.matches + home.unfinished_games) * GAME_SECONDS, 0)
    return home


async def _open_games(rows: list[tuple[bytes, float]], device: str) -> list[OpenGame]:
    games = []
    for snapshot, played_at in rows:
        # One unreadable row must not hide the others.
        with contextlib.suppress(msgspec.DecodeError, Refusal):
            state = formats.read(snapshot, TableState, formats.TABLE)
            names, started = [member.name for member in state.roster.seats], state.play.round
            member = state.roster.with_device(device)
            code = state.doorway.barred.get(member.browser if member else device, state.setup.code)
            games.append(OpenGame(code, names, started.number if started else 0, int(played_at)))
        if len(snapshot) > _DECODED_AT_ONCE_BYTES:
            await asyncio.sleep(0)
    return games
