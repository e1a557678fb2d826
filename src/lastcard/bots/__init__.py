"""Policies that see one seat's view and nothing else."""

from pkgutil import resolve_name
from typing import Final

from lastcard.bots.base import Bot, Policy

__all__ = ["NAMES", "Bot", "Policy", "create"]

# Imported when first asked for, because the expert loads NumPy.
_CLASSES: Final = {
    "easy": "simple:Easy",
    "normal": "normal:Normal",
    "expert": "expert:Expert",
    "random": "simple:RandomPlay",
    "baseline": "simple:Baseline",
}
NAMES: Final = tuple(_CLASSES)


def create(name: str, seed: int | None = None) -> Bot:
    """The same seed gives the same choices."""
    place = _CLASSES.get(name.strip().lower())
    if place is None:
        raise ValueError(f"There is no bot called {name!r}. The bots are {', '.join(NAMES)}.")
    bot: Bot = resolve_name(f"{__name__}.{place}")(seed)
    return bot
