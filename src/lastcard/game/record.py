"""The record of a match's finished rounds. docs/records.md describes the format."""

import json
from functools import cache
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta, Struct

from lastcard.game.cards import cards_text
from lastcard.game.deal import commitment
from lastcard.game.errors import RecordError
from lastcard.game.match import Match
from lastcard.game.moves import Move
from lastcard.game.rules import MAX_PLAYERS, MIN_PLAYERS, Rules

FORMAT: Final = "lastcard-record"
# Version 2 differs only in that a round may have more players than the one before.
VERSIONS: Final = (1, 2)
# Several times the longest match that a table can play.
MAX_BYTES: Final = 64 * 2**20

Hex = Annotated[str, Meta(pattern=r"\A[0-9a-f]{16,64}\Z")]


class RoundRecord(Struct, forbid_unknown_fields=True):
    players: Annotated[list[str], Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]
    hash: Hex
    secret: Hex
    entropy: Annotated[list[Hex], Meta(max_length=MAX_PLAYERS)]
    dealer: int
    shuffles: list[str]
    moves: list[str]
    points: list[int]
    totals: list[int]


class Record(Struct, kw_only=True, forbid_unknown_fields=True):
    format: Literal["lastcard-record"] = FORMAT
    version: Literal[1, 2] = 1
    rules: Rules
    winners: list[int]
    rounds: Annotated[list[RoundRecord], Meta(min_length=1)]

    @staticmethod
    def of(rules: Rules, winners: list[int], rounds: list[RoundRecord]) -> "Record":
        """In the oldest version that can hold these rounds, so that older programs read it if they can."""
        joined_late = len(rounds[-1].players) > len(rounds[0].players)
        return Record(version=2 if joined_late else 1, rules=rules, winners=winners, rounds=rounds)

    @staticmethod
    def parse(data: bytes) -> "Record":
        """Reads the bytes of a record's file, or raises RecordError. `replay` checks what it says."""
        if len(data) > MAX_BYTES:
            raise RecordError(f"This is too large for a record: the limit is {MAX_BYTES // 2**20} MB.")
        if not data.strip():
            raise RecordError("This is empty, so it is not a record.")
        try:
            document = json.loads(data)
        except RecursionError:
            raise RecordError("This is nested too deeply to be a record.") from None
        except ValueError as error:
            raise RecordError(f"This is cut short, damaged or not JSON ({error}).") from None
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise RecordError(f'This is not a Last Card record: it lacks "format": "{FORMAT}".')
        if (version := document.get("version")) not in VERSIONS:
            raise RecordError(f"This record has version {version!r:.20}, and this Last Card reads 1 and 2. Upgrade it.")
        try:
            return msgspec.convert(document, Record)
        except ValueError as error:
            raise RecordError(f"This record is malformed: {error!s:.200}") from None


@cache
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
