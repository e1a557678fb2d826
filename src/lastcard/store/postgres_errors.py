"""Says in one line why PostgreSQL cannot be used, and never quotes a password."""

import contextlib
import re
from collections.abc import Iterator
from typing import Final

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict
from psycopg.sql import Identifier

from lastcard.store.base import StoreError
from lastcard.store.postgres_rights import refusal

# The fault lies with the statement's values, and the connection is sound.
REJECTIONS: Final = (errors.IntegrityError, errors.DataError, errors.ProgramLimitExceeded, errors.RaiseException)

_FORM: Final = "A URL looks like postgresql://user:password@host:5432/database, with any @ / % or space in it encoded."
# libpq's other complaints about a URL's form quote a part of it that may be the password.
_NAMES_A_PARAMETER: Final = re.compile("invalid URI query parameter|invalid connection option|extra key/value")


@contextlib.contextmanager
def explained(url: str) -> Iterator[None]:
    try:
        conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError) as error:
        cause = _cause(error, url)
        cause = cause if _NAMES_A_PARAMETER.match(cause) else re.sub(r""":? ["'](?![=\]]").*""", "", cause)
        raise StoreError(f"Cannot read the PostgreSQL URL ({cause}). {_FORM}") from None
    try:
        yield
    except errors.LockNotAvailable:
        raise StoreError("Something, such as a backup, keeps the database from being upgraded. Try again.") from None
    except errors.InsufficientPrivilege as error:
        raise StoreError(f"The PostgreSQL role lacks a right ({_cause(error, url)}). Ask its administrator.") from None
    except (psycopg.Error, OSError, UnicodeError) as error:
        cause = _cause(error, url)
        # A failure to connect has no error code.
        if denied := re.search(r'permission denied for database "(.*?)"', cause):
            raise _no_connect(error, denied[1], url) from None
        raise StoreError(f"Cannot use PostgreSQL ({cause}). Check the URL, and that it is running.") from None


def _no_connect(error: Exception, database: str, url: str) -> StoreError:
    attempt = getattr(error, "pgconn", None)
    user = attempt.user.decode() if attempt else conninfo_to_dict(url).get("user", "")
    role, name = Identifier(str(user)).as_string(), Identifier(database).as_string()
    return refusal(role, {f"CONNECT on the database {name}": f"GRANT CONNECT ON DATABASE {name} TO {role};"})


def _cause(error: Exception, url: str) -> str:
    # libpq takes the pieces of such a password for a host, a port or a database, and would quote them.
    if re.match(r"\w+://[^/@]*[/@].*@", re.sub(r"[?&][a-z_]{4,}=[^&]*", "", url), re.DOTALL):
        return "if the password has an @ or a /, write it as %40 or %2F"
    if isinstance(error, UnicodeError):
        return "a part of it is not valid text"
    line = str(error).partition("\n")[0].removeprefix("connection failed: ").removeprefix("connection is bad: ")
    # With a wrong separator, one value swallows the next.
    return " ".join(re.sub(r"(?i)(password\s*=|pwd=|://).*", r"\1...", line).split()) or "no answer"
