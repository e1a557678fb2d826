"""How a match stands for one seat: a rough model of who will win it, from the totals alone."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Final, final

from lastcard.game.rules import Rules

# How fast the highest total grows, and how much one round can change the gap between two totals.
POINTS_PER_ROUND: Final = 40.0
SPREAD_PER_ROUND: Final = 33.0


@final
class Standing:
    """`lead` is the log-odds of winning. `rivalry` shares out, by seat, who would win otherwise."""

    def __init__(self, scores: Sequence[int], seat: int, rules: Rules) -> None:
        collects = rules.scoring == "collect"
        scale = float(len(scores) - 1) if collects else 1.0
        target: int = rules.target
        self.rounds_left = max(0, target - max(scores)) / (POINTS_PER_ROUND * scale) + 0.5
        # The points that change the log-odds by one.
        self.spread = SPREAD_PER_ROUND * scale * math.sqrt(self.rounds_left)
        unit = self.spread if collects else -self.spread
        ahead = [min(20.0, max(-20.0, (score - scores[seat]) / unit)) for score in scores]
        threats = [math.exp(gap) for gap in ahead]
        threats[seat] = 0.0
        total = sum(threats)
        self.lead = -math.log(total)
        self.rivalry = [threat / total for threat in threats]
