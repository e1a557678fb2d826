"""`lastcard verify`."""

from pathlib import Path
from typing import Annotated

import typer

from lastcard.cli.common import fail
from lastcard.game.errors import RecordError
from lastcard.game.record import MAX_BYTES, Record
from lastcard.game.replay import replay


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
    for number, played in enumerate(record.rounds, 1):
        print(f"Round {number}: {len(played.moves)} moves, totals {played.totals}")
        print(f"  hash     {played.hash}")
        print(f"  entropy  {' '.join(played.entropy) or 'none'}")
    print("Every hash, shuffle, move and score is right." + ("" if record.winners else " The match is unfinished."))
    print("Compare the hashes with those that the page showed before each deal.")
