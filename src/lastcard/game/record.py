"""The record of a match's finished rounds. docs/records.md describes the format."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from lastcard.game.cards import cards_text
from lastcard.game.deal import commitment
from lastcard.game.match import Match
from lastcard.game.moves import Move
from lastcard.game.rules import MAX_PLAYERS, MIN_PLAYERS, Rules

FORMAT: Final = "lastcard-record"
VERSION: Final = 1

Hex = Annotated[str, Meta(pattern=r"\A[0-9a-f]{16,64}\Z")]


class RoundRecord(Struct, forbid_unknown_fields=True):
    players: Annotated[list[str], Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]
    hash: Hex
    secret: Hex
    entropy: list[Hex]
    dealer: int
    shuffles: list[str]
    moves: list[str]
    points: list[int]
    totals: list[int]


class Record(Struct, kw_only=True, forbid_unknown_fields=True):
    format: Literal["lastcard-record"] = FORMAT
    version: Literal[1] = VERSION
    rules: Rules
    winners: list[int]
    rounds: Annotated[list[RoundRecord], Meta(min_length=1)]


def move_line(seat: int, move: Move) -> str:
    return f"{seat} {move.text}"


def parse_move_line(line: str) -> tuple[int, Move]:
    seat, _, move = line.strip().partition(" ")
    if not (len(seat) == 1 and seat in "0123456789"):
        raise ValueError(f"{line[:20]!r} is not a seat and a move, such as '2 R5'.")
    return int(seat), Move.parse(move)


def record_round(match: Match, players: list[str], moves: list[str]) -> RoundRecord:
    """The record of the round that `match` has just finished."""
    deal = match.round.deal
    return RoundRecord(
        players=players,
        hash=commitment(deal.secret),
        secret=deal.secret,
        entropy=list(deal.entropy),
        dealer=match.dealer,
        shuffles=[cards_text(cards) for cards in match.round.shuffles],
        moves=moves,
        points=match.points,
        totals=match.scores,
    )
