"""Talks to PostgreSQL in a way that works through a pooler: every setting lasts for one transaction."""

import os
import re
import ssl
from binascii import hexlify
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, Final

import psycopg
from psycopg.adapt import Dumper
from psycopg.conninfo import conninfo_to_dict

Row = tuple[Any, ...]
Connection = psycopg.Connection[Row]

TIMEOUT_SECONDS: Final = 10
# Whatever the defaults of the server, the database and the role are.
_SETTINGS: Final = (
    "SET TRANSACTION ISOLATION LEVEL READ COMMITTED;"
    # A schema of our own, so that the database can be shared with other programs.
    "SET LOCAL search_path = lastcard, pg_temp;"
    # An acknowledged move is on disk.
    "SET LOCAL synchronous_commit = on;"
    # Dates come back as they went in.
    "SET LOCAL extra_float_digits = 3;"
    "SET LOCAL jit = off;"
)


class _HexDumper(Dumper):
    """psycopg's own escapes the bytes in an array twice, where standard_conforming_strings is off."""

    oid = psycopg.adapters.types["bytea"].oid

    def dump(self, obj: bytes) -> bytes:
        return b"\\x" + hexlify(obj)


def connect(url: str) -> Connection:
    """`url` is anything that libpq takes."""
    defaults = {
        "connect_timeout": os.environ.get("PGCONNECT_TIMEOUT", TIMEOUT_SECONDS),
        "fallback_application_name": "lastcard",
    }
    parameters: dict[str, Any] = {**defaults, **conninfo_to_dict(url), "client_encoding": "UTF8"}
    # psycopg would blame the host's name.
    if not re.fullmatch(r"[\d, ]*", parameters.get("port", "")):
        raise psycopg.OperationalError("the port is not a number")
    if parameters.get("sslrootcert", os.environ.get("PGSSLROOTCERT")) == "system":
        _find_system_certificates()
    database = psycopg.connect(
        autocommit=True, prepare_threshold=None, cursor_factory=psycopg.ClientCursor, **parameters
    )
    database.adapters.register_dumper(bytes, _HexDumper)
    return database


def query(database: Connection, sql: str, arguments: Sequence[object]) -> list[Row]:
    """Runs one statement, whose placeholders are $1, $2 and so on.

    It travels in one message with the settings, which PostgreSQL runs as a transaction and commits without hearing
    from us again. Such a message has no room for parameters, so psycopg quotes them into it.
    """
    cursor = database.execute(_template(sql), {str(number): value for number, value in enumerate(arguments, 1)})
    return cursor.fetchall() if cursor.set_result(-1).rownumber is not None else []


@contextmanager
def transaction(database: Connection) -> Iterator[None]:
    """For long work, in many statements."""
    with database.transaction():
        database.execute(
            f"{_SETTINGS} SET LOCAL statement_timeout = 0;"
            # A node that freezes in here must not hold up the others.
            f"SET LOCAL idle_in_transaction_session_timeout = '{TIMEOUT_SECONDS}s'"
        )
        yield


def _find_system_certificates() -> None:
    """psycopg brings an OpenSSL of its own, which does not know where this system keeps them."""
    paths = ssl.get_default_verify_paths()
    for variable, path in (("SSL_CERT_FILE", paths.cafile), ("SSL_CERT_DIR", paths.capath)):
        if path:
            os.environ.setdefault(variable, path)


@lru_cache(256)
def _template(sql: str) -> str:
    statement = re.sub(r"\$(\d+)", r"%(\1)s", sql.replace("%", "%%"))
    # The server gives up when we do, which frees a pooler's connection.
    return f"{_SETTINGS} SET LOCAL statement_timeout = '{TIMEOUT_SECONDS}s'; {statement}"
