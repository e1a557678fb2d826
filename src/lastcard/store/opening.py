"""Reads a --db value as a SQLite file or a PostgreSQL URL, and opens it."""

from importlib.util import find_spec
from pathlib import Path

from lastcard.store.base import Store, StoreError
from lastcard.store.sqlite import SqliteStore


def locate(typed: str) -> Path | str:
    """A file's path, or a PostgreSQL URL."""
    scheme, is_url, rest = typed.strip().partition("://")
    if not is_url:
        return Path(scheme).expanduser()
    if scheme.lower() not in ("postgres", "postgresql"):
        raise StoreError("A database is a file's path, or a URL that starts with postgresql://.")
    if not find_spec("asyncpg"):
        raise StoreError("PostgreSQL needs an extra: install lastcard[postgres], or use uv run --extra postgres.")
    return f"postgresql://{rest}"


async def open_store(typed: str, node_url: str) -> Store:
    place = locate(typed)
    if isinstance(place, Path):
        return SqliteStore(place)
    from lastcard.store.postgres import PostgresStore

    return await PostgresStore.open(place, node_url)
