"""Keeps Python's garbage collector from holding up play."""

import gc
import time
from typing import Final

# Fewer collections let a socket's waiting objects die young. The older generations must still come round soon,
# because a failed request can leave cycles behind.
THRESHOLDS: Final = (10_000, 2, 2)
# A full collection stops every table, and anyone can bring one about by coming and going.
MOST_TIME_SHARE: Final = 1 / 300
_NEVER: Final = 2**30


class _Spacer:
    def __init__(self) -> None:
        self._began = self._next_at = 0.0

    def __call__(self, phase: str, info: dict[str, int]) -> None:
        now = time.perf_counter()
        if phase == "start":
            self._began = now
            return
        if info["generation"] == 2:
            self._next_at = now + min(now - self._began, 1) / MOST_TIME_SHARE
        gc.set_threshold(*THRESHOLDS[:2], THRESHOLDS[2] if now >= self._next_at else _NEVER)


def tune_collector() -> None:
    """Call once the server has started. Collections need not walk what that made."""
    gc.freeze()
    gc.set_threshold(*THRESHOLDS)
    gc.callbacks.append(_Spacer())
