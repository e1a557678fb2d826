"""Why a move is refused, as a code for programs and a sentence for players."""

from typing import Final, Literal

Reason = Literal[
    "no_such_seat",
    "round_over",
    "round_not_over",
    "match_over",
    "not_your_turn",
    "not_in_hand",
    "no_match",
    "must_play",
    "must_answer",
    "needs_color",
    "needs_target",
    "no_target",
    "cannot_call",
    "already_called",
]

SENTENCES: Final[dict[Reason, str]] = {
    "no_such_seat": "There is no such seat at this table.",
    "round_over": "The round is over.",
    "round_not_over": "The round is still being played.",
    "match_over": "The match is over.",
    "not_your_turn": "It is not your turn.",
    "not_in_hand": "You do not have that card.",
    "no_match": "That card matches neither the colour nor the top card.",
    "must_play": "You have a card you can play.",
    "must_answer": "A Draw Two is answered by any draw card, and a Wild Draw Four by another. Or take the cards.",
    "needs_color": "Name a colour for your wild.",
    "needs_target": "Name an opponent to swap hands with.",
    "no_target": "That card swaps hands with nobody.",
    "cannot_call": "Call UNO when you hold two cards and can play one.",
    "already_called": "You have already called UNO.",
}


class IllegalMove(Exception):
    """A well-formed move that the rules do not allow now. Nothing has changed."""

    def __init__(self, code: Reason) -> None:
        super().__init__(code)
        self.code: Reason = code

    def __str__(self) -> str:
        return SENTENCES[self.code]


class RecordError(ValueError):
    """A record cannot be read, or does not play out as it says. The message names the first fault."""
