"""What a table hands to the store."""

from msgspec import Struct


class RoundRow(Struct):
    replay: str
    number: int
    data: bytes


class ResultRow(Struct):
    device: str
    replay: str
    won: int
    rounds_won: int
    data: bytes


class Snapshot(Struct):
    """The whole table, which replaces its log. `code` and `devices` are None where they have not changed.

    `devices` are those with a game to come back to.
    """

    data: bytes
    played: bool
    code: str | None
    devices: list[str] | None
    rounds: list[RoundRow]
    results: list[ResultRow]
