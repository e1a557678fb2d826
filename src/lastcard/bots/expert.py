"""The strongest bot: a network scores each legal move, from the seat's view alone."""

from collections.abc import Sequence
from functools import cache

from lastcard.bots.base import Policy
from lastcard.bots.features import describe
from lastcard.bots.memory import Memory
from lastcard.bots.network import WEIGHTS, Network, as_matrix
from lastcard.game.moves import Move
from lastcard.game.view import View


@cache
def _network(name: str) -> Network:
    return Network.load(WEIGHTS / f"{name}.npz")


class Expert(Policy):
    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)
        self._two, self._many = _network("two"), _network("many")
        self._memories: dict[int, Memory] = {}

    def pick(self, view: View, legal: Sequence[Move]) -> Move:
        network = self._two if len(view.hand_sizes) == 2 else self._many
        rows = as_matrix(describe(view, legal, self._memories), len(legal))
        return legal[int(network.scores(rows).argmax())]
