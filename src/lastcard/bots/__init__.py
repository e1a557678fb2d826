"""Policies that see one seat's view and nothing else."""

from lastcard.bots.base import Bot
from lastcard.bots.normal import Normal

__all__ = ["Bot", "create"]


def create(name: str, seed: int | None = None) -> Bot:
    if name != "normal":
        raise ValueError(f"There is no bot called {name!r}.")
    return Normal(seed)
