"""Reads a --db value as a SQLite file or a PostgreSQL URL, and opens it."""

import os
import re
from importlib.util import find_spec
from pathlib import Path

from lastcard.invocation import install_command
from lastcard.store.base import Store, StoreError
from lastcard.store.sqlite import SqliteStore


def locate(typed: str) -> Path | str:
    """A file's path, or what libpq takes: a URL, or `key=value` pairs."""
    typed = typed.strip()
    scheme, is_url, rest = typed.partition("://")
    is_pairs = re.match(r"""['"]?\w[\w ]*=""", typed)
    # A mistyped URL must not become a new, empty file.
    if not (is_url or is_pairs or re.match(r"(?i)postgres(ql)?:", scheme)):
        return Path(os.path.expanduser(scheme))  # noqa: PTH111 - Path's own raises on an unknown ~name
    if not is_pairs and scheme.lower() not in ("postgres", "postgresql"):
        raise StoreError("A database is a file's path, or a URL that starts with postgresql://.")
    if not find_spec("psycopg"):
        # Shells read the brackets, and all of them take double quotes.
        command = install_command('"psycopg[binary]"')
        raise StoreError(f"PostgreSQL needs a driver. Install it with: {command}")
    return typed if is_pairs else f"postgresql://{rest}"


async def open_store(typed: str, node_url: str) -> Store:
    place = locate(typed)
    if isinstance(place, Path):
        return SqliteStore(place)
    from lastcard.store.postgres import PostgresStore

    return await PostgresStore(node_url).open(place)
