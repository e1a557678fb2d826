"""Prints a benchmark's figures."""

import json
from collections.abc import Mapping, Sequence


def report(figures: Mapping[str, object], as_json: bool) -> None:
    print(json.dumps(figures) if as_json else "\n".join(f"{name}: {value}" for name, value in figures.items()))


def percentiles_ms(seconds: Sequence[float]) -> dict[str, float]:
    ordered = sorted(seconds)
    places = {"p50_ms": len(ordered) // 2, "p99_ms": len(ordered) * 99 // 100, "max_ms": -1}
    return {name: round(ordered[place] * 1000, 1) for name, place in places.items()}
