"""Trains one of the expert's two networks by actor-critic.

    uv run scripts/compiled.py python -m training.train two

The critic also sees the hidden cards, and values every legal move. It is thrown away afterwards.
"""

import argparse
import os
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from random import Random

# The matrices are too small to gain from threads.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
from numpy.typing import NDArray

from lastcard.bots.network import WEIGHTS, Floats, as_matrix
from training.learner import Learner
from training.tables import PracticeTable

Intable_rngs = NDArray[np.intp]

BATCHES = 8_000
ROUNDS_PER_BATCH = 192
HIDDEN = [96, 48]
# How far later luck counts towards a move, against the critic's opinion of it.
LAMBDA = {"two": 0.25, "many": 0.75}
RATE = 1.5e-3
ENTROPY_BONUS = (0.03, 0.002)


@dataclass
class Batch:
    """Rows are moves. `sizes` counts those of each decision, and `chosen` gives the row that was played."""

    seen: Floats
    hidden: Floats
    sizes: Intable_rngs
    chosen: Intable_rngs
    # One seat's decisions in one round, in order, with its reward.
    stories: list[tuple[list[int], float]]


def play(tables: list[PracticeTable], actor: Learner, rng: np.random.Generator) -> Batch:
    """One round at each table. They move in step, so that the network scores all their decisions at once."""
    seen: list[Floats] = []
    hidden: list[float] = []
    sizes: list[int] = []
    chosen: list[int] = []
    decisions: dict[tuple[PracticeTable, int], list[int]] = defaultdict(list)
    rows = 0
    waiting = [(table, asked) for table in tables if (asked := table.next_decision())]
    while waiting:
        values: list[float] = []
        for table, (seat, legal) in waiting:
            values += table.seen(seat, legal)
            hidden += table.hidden(seat, legal)
        seen.append(as_matrix(values, sum(len(legal) for _, (_, legal) in waiting)))
        # The highest score after Gumbel noise is a sample from the softmax.
        noisy = (actor.scores(seen[-1]) + rng.gumbel(size=len(seen[-1]))).tolist()
        start = 0
        for table, (seat, legal) in waiting:
            own = noisy[start : start + len(legal)]
            pick = own.index(max(own))
            table.match.apply(seat, legal[pick])
            decisions[table, seat].append(len(sizes))
            sizes.append(len(legal))
            chosen.append(rows + start + pick)
            start += len(legal)
        rows += start
        waiting = [(table, asked) for table, _ in waiting if (asked := table.next_decision())]
    stories = [(made, table.reward(seat)) for (table, seat), made in decisions.items()]
    for table in tables:
        table.next_round()
    return Batch(np.concatenate(seen), as_matrix(hidden, rows), np.array(sizes), np.array(chosen), stories)


def learn(batch: Batch, actor: Learner, critic: Learner, rate: float, entropy_bonus: float, lambda_: float) -> None:
    starts = batch.sizes.cumsum() - batch.sizes

    def summed(values: Floats) -> Floats:
        """For each row, the sum over its decision."""
        return np.add.reduceat(values, starts).repeat(batch.sizes)

    acting, judging = actor.layers(batch.seen), critic.layers(np.hstack([batch.seen, batch.hidden]))
    scores, worth = acting[-1][:, 0], judging[-1][:, 0]
    scores = scores - np.maximum.reduceat(scores, starts).repeat(batch.sizes)
    log_policy = scores - np.log(summed(np.exp(scores)))
    policy = np.exp(log_policy)
    surprise = _surprises(batch, summed(policy * worth)[starts].tolist(), worth[batch.chosen].tolist(), lambda_)
    # The critic's opinion of every move, corrected by what really followed the chosen one.
    gain = worth - entropy_bonus * log_policy
    slope = policy * (gain - summed(policy * gain) - surprise.repeat(batch.sizes))
    slope[batch.chosen] += surprise
    # Moves that are all but ruled out would only slow the arithmetic down with tiny numbers.
    slope[np.abs(slope) < 1e-12] = 0
    actor.climb(acting, slope, rate)
    critic.climb([layer[batch.chosen] for layer in judging], surprise, rate)


def _surprises(batch: Batch, expected: list[float], judged: list[float], lambda_: float) -> Floats:
    """For each decision, how much better things went than the critic said: Expected Sarsa(lambda)."""
    surprise = [0.0] * len(judged)
    for decisions, reward in batch.stories:
        target = reward
        for decision in reversed(decisions):
            surprise[decision] = target - judged[decision]
            target = expected[decision] + lambda_ * surprise[decision]
    return np.array(surprise, np.float32)


def train(kind: str, batches: int, seed: int, target: Path) -> None:
    table_rng, rng = Random(seed), np.random.default_rng(seed)
    tables = [PracticeTable(kind, table_rng) for _ in range(ROUNDS_PER_BATCH)]
    table, asked = next((table, asked) for table in tables if (asked := table.next_decision()))
    seen, hidden = len(table.seen(*asked)) // len(asked[1]), len(table.hidden(*asked)) // len(asked[1])
    actor, critic = Learner([seen, *HIDDEN], rng), Learner([seen + hidden, *HIDDEN], rng)
    for number in range(1, batches + 1):
        left = 1 - number / batches
        bonus = ENTROPY_BONUS[1] * (ENTROPY_BONUS[0] / ENTROPY_BONUS[1]) ** left
        learn(play(tables, actor, rng), actor, critic, RATE * (0.02 + left), bonus, LAMBDA[kind])
        if number % 200 == 0 or number == batches:
            actor.save(target)
            print(f"{number} of {batches} batches, {time.process_time():.0f} CPU-seconds", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train one of the expert's networks.")
    parser.add_argument("kind", choices=LAMBDA)
    parser.add_argument("--batches", type=int, default=BATCHES)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="Default: the weights in this checkout's source.")
    options = parser.parse_args()
    # Not WEIGHTS itself, which lies in build/ when the compiled form is running.
    default = Path(__file__).parent.parent / "src/lastcard/bots" / WEIGHTS.name / f"{options.kind}.npz"
    train(options.kind, options.batches, options.seed, options.out or default)
