"""Reads stored JSON of any earlier format. A row is upgraded as it is read, and the store keeps it as it was.

A new format needs a step in each list here, a schema migration for each database, and a fixture. Steps work on plain
JSON and never change, so they must not use today's types.
"""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, Final, TypeVar

import msgspec

from lastcard.table.refusals import Refusal
from lastcard.table.state import FORMAT

T = TypeVar("T")
Document = dict[str, Any]
# Entry n takes a document from format n + 1 to n + 2.
Upgrades = list[Callable[[Document], Document]]


class _Versioned(msgspec.Struct):
    format: int


def read(data: bytes, kind: type[T], upgrades: Upgrades) -> T:
    """Raises Refusal for a row that a later release wrote, and msgspec.DecodeError for a damaged one."""
    try:
        return msgspec.json.decode(data, type=kind)
    except msgspec.ValidationError:
        document = msgspec.json.decode(data)
        written = msgspec.convert(document, _Versioned).format
        if written > FORMAT:
            raise Refusal("newer_version") from None
        if written not in range(1, FORMAT):
            raise
    try:
        for upgrade in upgrades[written - 1 :]:
            document = upgrade(document)
    except (LookupError, TypeError, AttributeError) as error:
        raise msgspec.DecodeError(f"This is not format {written}.") from error
    return msgspec.convert(document | {"format": FORMAT}, kind)


def _table_to_2(table: Document) -> Document:
    if table["round"]:
        players = [{"id": seat["id"], "name": seat["name"], "bot": seat.get("bot")} for seat in table["seats"]]
        table["round"]["lineups"] = [{"events": 0, "players": players}]
    return {
        "setup": {key: table[key] for key in ("code", "rules", "settings", "paused")},
        "roster": {key: table[key] for key in ("seats", "watchers", "owner", "last_id")},
        "play": {key: table[key] for key in ("next_secret", "position", "round")},
        "chat": table["chat"],
    }


def _table_to_3(table: Document) -> Document:
    setup, roster = table["setup"], table["roster"]
    # The same at every read of this row, and no clue to the secret.
    setup["key"] = sha256(f"key {table['play']['next_secret']}".encode()).hexdigest()[:16]
    setup["settings"]["new_seats_open"] = setup["settings"]["bot_seats_open"]
    for member in roster["seats"] + roster["watchers"]:
        member["browser"] = member.get("device") or ""
    return table | {"doorway": {}, "chat": [[number, *line] for number, line in enumerate(table["chat"], 1)]}


TABLE: Final[Upgrades] = [_table_to_2, _table_to_3]
ROUND: Final[Upgrades] = [lambda stored: stored | {"lineups": []}, dict]
RESULT: Final[Upgrades] = [lambda stored: stored | {"forfeited": []}, dict]
