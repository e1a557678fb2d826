"""What every bot is."""

from collections.abc import Sequence
from random import Random
from typing import Protocol

from lastcard.game.moves import UNO, Move
from lastcard.game.view import View


class Bot(Protocol):
    def choose(self, view: View, legal: Sequence[Move]) -> Move:
        """Returns one of `legal`. After `uno` the bot is asked again, for the card."""
        ...


class Policy:
    """A bot that calls UNO, and thinks only when it has a choice."""

    def __init__(self, seed: int | None = None) -> None:
        self.random = Random(seed)

    def choose(self, view: View, legal: Sequence[Move]) -> Move:
        if not legal:
            raise ValueError(f"Seat {view.seat} has no move to choose from.")
        if len(legal) == 1:
            return legal[0]
        if UNO in legal:
            return UNO
        return self.pick(view, legal)

    def pick(self, view: View, legal: Sequence[Move]) -> Move:
        """Chooses among two moves or more, none of them `uno`."""
        raise NotImplementedError
