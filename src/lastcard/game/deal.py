"""What fixes a round's shuffles. docs/fair-deal.md gives the method, which stored games depend on."""

from __future__ import annotations

import os
from hashlib import sha256, shake_256
from typing import Final, final

from lastcard.game.cards import Card

SECRET_BYTES: Final = 32


@final
class Deal:
    """A round's secret and what the players added to it. Together they fix every shuffle of the round."""

    __slots__ = ("_key", "entropy", "secret")

    def __init__(self, secret: str, entropy: tuple[str, ...] = ()) -> None:
        self.secret: Final = secret
        self.entropy: Final = entropy
        self._key: Final = "lastcard-deal-1 " + " ".join((secret, *entropy))

    @staticmethod
    def fresh() -> Deal:
        return Deal(os.urandom(SECRET_BYTES).hex())

    @staticmethod
    def seeded(seed: int, round_number: int) -> Deal:
        return Deal(sha256(f"lastcard-seed {seed} {round_number}".encode()).hexdigest())

    def first_dealer(self, players: int) -> int:
        return _number(self._stream("dealer", 1), 0) % players

    def shuffle(self, cards: list[Card], number: int) -> None:
        """Fisher-Yates, in place. `number` counts the round's shuffles from 0."""
        size = len(cards)
        stream = self._stream(f"shuffle {number}", size)
        for place in range(size - 1, 0, -1):
            other = _number(stream, place) % (place + 1)
            cards[place], cards[other] = cards[other], cards[place]

    def _stream(self, purpose: str, numbers: int) -> bytes:
        return shake_256(f"{self._key}\n{purpose}".encode()).digest(4 * numbers)

    def __reduce__(self) -> tuple[object, tuple[str, tuple[str, ...]]]:
        return Deal, (self.secret, self.entropy)


def _number(stream: bytes, index: int) -> int:
    """32 bits, little-endian. Once compiled, this makes no object, as struct.unpack would for each."""
    at = 4 * index
    return stream[at] + stream[at + 1] * 0x100 + stream[at + 2] * 0x10000 + stream[at + 3] * 0x1000000


def commitment(secret: str) -> str:
    """The hash that players are shown before the deal."""
    return sha256(secret.encode()).hexdigest()
