"""Plays bots against each other on every core, and counts who wins."""

import contextlib
import inspect
import math
import random
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pkgutil import resolve_name
from traceback import extract_tb
from typing import Final

from lastcard import bots
from lastcard.bots.turns import seat_to_move
from lastcard.game.errors import IllegalMove
from lastcard.game.match import Match
from lastcard.game.moves import Move
from lastcard.game.rules import Rules

# Between one match's seed and the next. It is large, so that runs with nearby seeds share no match. It leaves 1
# when divided by any table size, so that the seats move on by one.
SEED_STEP: Final = 2520 * 400_000 + 1
# Only bots that never call UNO come near this.
MAX_MOVES_PER_ROUND: Final = 20_000
MATCHES_PER_TASK: Final = 10


class ArenaError(Exception):
    """The message is one line, and names the bot at fault."""


@dataclass
class Outcome:
    """One match, by entrant. Those who tie share the win."""

    wins: list[float]
    rounds_won: list[int]
    totals: list[int]


def bot_maker(name: str) -> Callable[[int], bots.Bot]:
    """`name` is a built-in bot, or `module:Class`. A class that takes a `seed` gets one."""
    if ":" not in name:
        if name.lower() not in bots.NAMES:
            raise ArenaError(f"There is no bot called {name!r}. Use {', '.join(bots.NAMES)} or my_module:MyBot.")
        return partial(bots.create, name)
    try:
        kind = resolve_name(name.replace(".py:", ":"))
        takes_seed = "seed" in inspect.signature(kind).parameters
    except (Exception, SystemExit) as error:
        raise ArenaError(f"Cannot load {name}: {type(error).__name__}: {error}") from None
    return lambda seed: kind(seed=seed) if takes_seed else kind()


def play_match(names: Sequence[str], rules: Rules, seed: int) -> Outcome:
    """The seed alone fixes the seats, the deals and the bots' random choices."""
    count = len(names)
    seats = [(entrant + seed) % count for entrant in range(count)]
    entrants = {seat: entrant for entrant, seat in enumerate(seats)}
    # For bots that use the module's own functions.
    random.seed(seed)
    match, rounds_won, seated, seat = Match(count, rules, seed), [0] * count, {}, 0
    try:
        for seat, entrant in entrants.items():
            seated[seat] = bot_maker(names[entrant])(seed * count + entrant)
        while not match.over:
            if match.round_over:
                match.next_round()
            for _ in range(MAX_MOVES_PER_ROUND):
                seat = seat_to_move(match)
                _apply(match, seat, seated[seat].choose(match.view(seat), match.legal_moves(seat)))
                if match.round_over:
                    break
            else:
                raise ArenaError("is in a round that does not end; do these bots ever call UNO?")
            rounds_won[match.turn] += 1
    except (Exception, SystemExit) as error:
        culprit = f"{names[entrants[seat]]} (bot {entrants[seat] + 1})"
        raise ArenaError(f"{culprit} {_fault(error)} To repeat it: --seed {seed} --matches 1") from None
    winners, totals = match.winners, match.scores
    return Outcome(
        [(seat in winners) / len(winners) for seat in seats],
        [rounds_won[seat] for seat in seats],
        [totals[seat] for seat in seats],
    )


def play_matches(names: Sequence[str], rules: Rules, seed: int, matches: int, jobs: int | None) -> Iterator[Outcome]:
    """The same outcomes in the same order, however many processes play them."""
    with contextlib.redirect_stdout(sys.stderr):
        for name in names:
            bot_maker(name)
    seeds = range(seed, seed + matches * SEED_STEP, SEED_STEP)
    pool = ProcessPoolExecutor(jobs, initializer=_prepare_worker)
    try:
        yield from pool.map(partial(play_match, names, rules), seeds, chunksize=MATCHES_PER_TASK)
    except BrokenExecutor:
        raise ArenaError(f"A bot ended its process, in the run with --seed {seed}.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def interval(wins: float, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval for a rate."""
    z = 1.96
    middle = (wins + z * z / 2) / (trials + z * z)
    half = z * math.sqrt(max(0, wins * (trials - wins)) / trials + z * z / 4) / (trials + z * z)
    return max(0, middle - half), min(1, middle + half)


def _prepare_worker() -> None:
    # Ctrl+C ends a worker at once and quietly, and what a bot prints stays out of the results.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.stdout = sys.stderr


def _apply(match: Match, seat: int, move: object) -> None:
    if not isinstance(move, Move | str):
        raise ArenaError(f"returned {move!r:.60}, which is not a move.")
    try:
        match.apply(seat, move)
    except (IllegalMove, ValueError) as error:
        raise ArenaError(f"made the illegal move {move!s:.20}: {error}") from None


def _fault(error: BaseException) -> str:
    if isinstance(error, ArenaError):
        return str(error)
    place = extract_tb(error.__traceback__)[-1]
    return f"raised {error!r} at {place.filename}:{place.lineno}."
