"""The 54 kinds of card and the 108-card pack."""

from __future__ import annotations

from typing import Final, final

from lastcard.game.colors import Color

COLORS: Final[tuple[Color, ...]] = tuple(Color)
# A card's `suit` is its colour's index in COLORS, or NO_SUIT for a wild.
NO_SUIT: Final = 4

# Faces 0 to 9 are the numbers.
SKIP: Final = 10
REVERSE: Final = 11
DRAW_TWO: Final = 12
WILD: Final = 13
WILD_DRAW_FOUR: Final = 14
_FACE_TEXTS: Final = (*"0123456789SRD", "W", "W4")


@final
class Card:
    """One kind of card. Each kind exists once, so get cards from `Card.parse`."""

    __slots__ = ("bit", "color", "face", "index", "penalty", "points", "suit", "text", "wild")

    def __init__(self, index: int, suit: int, face: int) -> None:
        self.index: Final = index
        # Sets of kinds are integers with these bits, which keeps matching to one AND.
        self.bit: Final = 1 << index
        self.suit: Final = suit
        self.face: Final = face
        self.wild: Final = suit == NO_SUIT
        self.color: Final[Color | None] = None if suit == NO_SUIT else COLORS[suit]
        self.points: Final = 50 if face >= WILD else 20 if face >= SKIP else face
        self.penalty: Final = 2 if face == DRAW_TWO else 4 if face == WILD_DRAW_FOUR else 0
        self.text: Final[str] = ("" if suit == NO_SUIT else COLORS[suit].value) + _FACE_TEXTS[face]

    @staticmethod
    def parse(text: str) -> Card:
        card = _BY_TEXT.get(text.strip().upper())
        if card is None:
            raise ValueError(f"{text[:20]!r} is not a card. Cards look like R5, GS, BR, YD, W or W4.")
        return card

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Card.parse({self.text!r})"

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return _unpickle, (self.text,)


def _unpickle(text: str) -> Card:
    return Card.parse(text)


def parse_cards(text: str) -> list[Card]:
    return [Card.parse(word) for word in text.split()]


def cards_text(cards: list[Card]) -> str:
    return " ".join([card.text for card in cards])


def hand_points(cards: list[Card]) -> int:
    points = 0
    for card in cards:
        points += card.points
    return points


KINDS: Final = [Card(suit * 13 + face, suit, face) for suit in range(4) for face in range(13)] + [
    Card(52, NO_SUIT, WILD),
    Card(53, NO_SUIT, WILD_DRAW_FOUR),
]
_BY_TEXT: Final = {card.text: card for card in KINDS}

# This order is part of the documented shuffle: stored games depend on it.
PACK: Final = [card for card in KINDS for _ in range(4 if card.wild else 1 if card.face == 0 else 2)]

SUIT_BITS: Final = [sum([card.bit for card in KINDS if card.suit == suit]) for suit in range(5)]
FACE_BITS: Final = [sum([card.bit for card in KINDS if card.face == face]) for face in range(15)]
WILD_BITS: Final = SUIT_BITS[NO_SUIT]
ALL_BITS: Final = sum(SUIT_BITS)


def matching_bits(top: Card, suit: int) -> int:
    """The kinds that may be played on `top` with `suit` in force (T1, T2, S4)."""
    if suit == NO_SUIT:
        return ALL_BITS
    return SUIT_BITS[suit] | FACE_BITS[top.face] | WILD_BITS


def answering_bits(top: Card) -> int:
    """The kinds that pass on the total which `top` left pending (H1)."""
    return FACE_BITS[top.face] | FACE_BITS[WILD_DRAW_FOUR]
