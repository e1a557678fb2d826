"""Every move there is, and its text form."""

from __future__ import annotations

from typing import Final, final

from lastcard.game.cards import COLORS, KINDS, NO_SUIT, Card, matching_bits
from lastcard.game.colors import Color
from lastcard.game.events import Event, Played
from lastcard.game.rules import MAX_PLAYERS


@final
class Move:
    """A play, `draw` or `uno`. Each move exists once, so get moves from `Move.parse` or `legal_moves`.

    `color` is the colour that a wild names, and `target` the seat that a 7 swaps with.
    """

    __slots__ = ("card", "color", "playable_bits", "played_by", "suit", "target", "text")

    def __init__(self, text: str, card: Card | None, suit: int = NO_SUIT, target: int | None = None) -> None:
        self.text: Final = text
        self.card: Final = card
        # The suit in force afterwards, and the kinds that can follow.
        self.suit: Final = suit
        self.playable_bits: Final = matching_bits(card, suit) if card else 0
        self.color: Final[Color | None] = COLORS[suit] if card and card.wild and suit != NO_SUIT else None
        self.target: Final = target
        # Made once, so that a play allocates no event.
        self.played_by: Final[list[Event]] = []
        if card is not None:
            self.played_by.extend([Played(seat, card, self.color) for seat in range(MAX_PLAYERS)])

    @staticmethod
    def parse(text: str) -> Move:
        move = _BY_TEXT.get(text) or _BY_FOLDED_TEXT.get("".join(text.split()).upper())
        if move is None:
            raise ValueError(f"{text[:20]!r} is not a move. Moves look like R5, W:G, W4:B, R7>2, draw or uno.")
        return move

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Move.parse({self.text!r})"

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return _unpickle, (self.text,)


def _unpickle(text: str) -> Move:
    return Move.parse(text)


DRAW: Final = Move("draw", None)
UNO: Final = Move("uno", None)

# All three are indexed by `Card.index`. A plain wild parses, so that the rules can ask for its colour.
PLAIN: Final = [Move(card.text, card, card.suit) for card in KINDS]
NAMING: Final = [
    [Move(f"{card.text}:{COLORS[suit].value}", card, suit) for suit in range(4) if card.wild] for card in KINDS
]
SWAPPING: Final = [
    [Move(f"{card.text}>{seat}", card, card.suit, seat) for seat in range(MAX_PLAYERS) if card.face == 7]
    for card in KINDS
]

_ALL: Final = [DRAW, UNO, *PLAIN, *[move for moves in NAMING + SWAPPING for move in moves]]
_BY_TEXT: Final = {move.text: move for move in _ALL}
_BY_FOLDED_TEXT: Final = {move.text.upper(): move for move in _ALL}
