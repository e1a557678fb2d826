"""`lastcard backup`."""

from pathlib import Path
from typing import Annotated

import typer

from lastcard.cli.common import DEFAULT_DATABASE, Database, fail


def backup(
    file: Annotated[Path, typer.Argument(help="The copy to make. It must not exist yet.")],
    db: Database = DEFAULT_DATABASE,
) -> None:
    """Copy a SQLite database safely, even while a server is using it."""
    from lastcard.store.base import StoreError
    from lastcard.store.sqlite_backup import back_up

    try:
        back_up(Path(db.strip()).expanduser(), file.expanduser())
    except StoreError as error:
        fail(error)
    print("The copy is complete. To use it, serve it with --db.")
