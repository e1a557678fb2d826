"""`lastcard backup` and `lastcard copy-to-postgres`. Each imports what it needs, so that the others start sooner."""

from pathlib import Path
from typing import Annotated

import typer

from lastcard.cli.common import DEFAULT_DATABASE, Database, fail
from lastcard.invocation import own_command


def backup(
    file: Annotated[Path, typer.Argument(help="The copy to make. It must not exist yet.")],
    db: Database = DEFAULT_DATABASE,
) -> None:
    """Copy a SQLite database safely, even while a server is using it."""
    from lastcard.store.base import StoreError
    from lastcard.store.opening import locate
    from lastcard.store.sqlite_backup import back_up

    try:
        if "://" in db or not isinstance(source := locate(db), Path):
            fail("This command copies a SQLite file. For PostgreSQL, use pg_dump.")
        back_up(source, file)
    except StoreError as error:
        fail(error)
    print("The copy is complete. To use it, serve it with --db.")


def copy_to_postgres(
    url: Annotated[str, typer.Argument(help="A PostgreSQL database with no games in it.")],
    db: Database = DEFAULT_DATABASE,
) -> None:
    """Copy a stopped server's SQLite database into PostgreSQL, whole."""
    from lastcard.store.base import StoreError
    from lastcard.store.opening import locate

    try:
        source, target = locate(db), locate(url)
        if not isinstance(source, Path) or isinstance(target, Path):
            fail(f"Name both ends: {own_command()} copy-to-postgres postgresql://user@host/database --db FILE")
        from lastcard.store.postgres_copy import copy_into_postgres

        copied = copy_into_postgres(source, target)
    except StoreError as error:
        fail(error)
    print(f"Copied {copied['tables']:,} tables and {copied['rounds']:,} finished rounds. The file is unchanged.")
