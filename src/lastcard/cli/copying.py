"""`lastcard backup`, `restore` and `copy-to-postgres`. Each imports what it needs, so that the others start sooner."""

from pathlib import Path
from typing import Annotated

import typer

from lastcard.cli.common import DEFAULT_DATABASE, Database, fail, say
from lastcard.invocation import own_command


def backup(
    file: Annotated[Path, typer.Argument(help="The copy to make. It must not exist yet.")],
    db: Database = DEFAULT_DATABASE,
) -> None:
    """Copy a SQLite database safely, even while a server is using it."""
    from lastcard.store.base import StoreError
    from lastcard.store.sqlite_backup import back_up
    from lastcard.store.sqlite_copies import restore_command

    try:
        back_up(source := _sqlite_file(db, "pg_dump"), file)
    except StoreError as error:
        fail(error)
    say(f"The copy is complete. To put it back, stop the server and run: {restore_command(source, file)}")


def restore(
    file: Annotated[Path, typer.Argument(help="A backup. It stays as it is.")],
    db: Database = DEFAULT_DATABASE,
) -> None:
    """Put a backup in place of a stopped server's SQLite database, and keep what it replaces."""
    from lastcard.store import sqlite_backup
    from lastcard.store.base import StoreError
    from lastcard.store.sqlite_copies import restore_command

    try:
        tables, kept = sqlite_backup.restore(file, path := _sqlite_file(db, "psql or pg_restore"))
    except StoreError as error:
        fail(error)
    say(f"Restored {tables:,} table{'s' * (tables != 1)} to {path}.")
    if kept:
        say(f"What was there is kept. To go back to it, run: {restore_command(path, kept)}")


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


def _sqlite_file(db: str, postgres_tool: str) -> Path:
    from lastcard.store.opening import locate

    if "://" in db or not isinstance(path := locate(db), Path):
        fail(f"This command is for a SQLite file. For PostgreSQL, use {postgres_tool}.")
    return path
