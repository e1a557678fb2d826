"""What the commands share."""

from typing import Annotated, NoReturn

import platformdirs
import typer

DEFAULT_DATABASE = str(platformdirs.user_data_path("lastcard", appauthor=False) / "lastcard.db")

Database = Annotated[
    str, typer.Option("--db", envvar="LASTCARD_DB", metavar="PATH_OR_URL", help="Where games are kept.")
]


def printable(message: object) -> str:
    """One line, in which a file's or a bot's text cannot steer the terminal."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in str(message))


def say(message: object) -> None:
    typer.echo(printable(message))


def fail(message: object) -> NoReturn:
    typer.echo(f"lastcard: {printable(message)}", err=True)
    raise typer.Exit(1)
