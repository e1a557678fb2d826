"""`lastcard verify`."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import asdict

from lastcard.cli.common import fail
from lastcard.game.errors import RecordError
from lastcard.game.record import MAX_BYTES, Record
from lastcard.game.replay import replay
from lastcard.game.rules import Rules
from lastcard.table.text import NAME_LENGTH


def verify(file: Annotated[Path, typer.Argument(help="A record, downloaded from a replay.")]) -> None:
    """Check a record's hashes, shuffles, moves and scores."""
    try:
        with file.open("rb") as opened:
            record = Record.parse(opened.read(MAX_BYTES + 1))
        for _ in replay(record):
            pass
    except OSError as error:
        fail(f"Cannot read {file} ({error.strerror}).")
    except RecordError as error:
        fail(f"{file}: {error}")
    print(f"Rules: {_describe(record.rules)}")
    for number, played in enumerate(record.rounds, 1):
        totals = [f"{_printable(name)} {total}" for name, total in zip(played.players, played.totals, strict=True)]
        print(f"Round {number}: {len(played.moves)} moves")
        print(f"  totals   {', '.join(totals)}")
        print(f"  hash     {played.hash}")
        print(f"  entropy  {' '.join(played.entropy) or 'none'}")
    winners = [_printable(record.rounds[-1].players[seat]) for seat in record.winners]
    print(f"Winner{'s' * (len(winners) > 1)}: {', '.join(winners) or 'none. The match is unfinished.'}")
    print("Every hash, shuffle, move and score is right.")
    print("Compare the hashes, the names and the rules with what the page showed: a record is not signed.")


def _describe(rules: Rules) -> str:
    switched_on = [name.replace("_", " ") for name, value in asdict(rules).items() if value is True]
    best = "the winner collects, highest" if rules.scoring == "collect" else "lowest"
    goal = f"to {rules.target}, {best} total wins" if rules.target else "one round, first out wins"
    return f"{', '.join(switched_on) or 'standard play'}; {goal}"


def _printable(name: str) -> str:
    """In quotes, and with control characters escaped: a name in a file could pass for more of this report."""
    quoted = repr(name[:NAME_LENGTH]) + "..." * (len(name) > NAME_LENGTH)
    return quoted.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding)
