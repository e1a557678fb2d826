"""Finds what a role lacks before it is needed, and gives the statements that mend it."""

from typing import Final

from lastcard.store.base import StoreError
from lastcard.store.postgres_connection import Connection

_ROW_RIGHTS: Final = ["SELECT", "INSERT", "UPDATE", "DELETE"]

# These read the catalog alone, which takes no right.
_SCHEMA: Final = """
SELECT quote_ident(current_user), quote_ident(current_database()), has_database_privilege(current_database(), 'CREATE'),
    (SELECT oid FROM pg_namespace WHERE nspname = 'lastcard')
"""
_LACKED_ON_SCHEMA: Final = "SELECT r FROM unnest(%s::text[]) AS r WHERE NOT has_schema_privilege(%s::oid, r)"
_LACKED_ON_TABLES: Final = """
SELECT r, array_agg(relname::text ORDER BY relname) FROM pg_class, unnest(%s::text[]) WITH ORDINALITY AS rights (r, n)
WHERE relnamespace = %s::oid AND relkind = 'r' AND NOT has_table_privilege(oid, r) GROUP BY r, n ORDER BY n
"""
# The role, if it has lost one of them.
LOST_ROW_RIGHTS: Final = f"""
SELECT quote_ident(current_user) FROM pg_class, unnest(ARRAY{_ROW_RIGHTS}) AS r
WHERE relnamespace = 'lastcard'::regnamespace AND relkind = 'r' AND NOT has_table_privilege(oid, r) LIMIT 1
"""
_LACKED_ON_SEQUENCES: Final = """
SELECT FROM pg_sequence JOIN pg_class ON oid = seqrelid
WHERE relnamespace = %s::oid AND NOT has_sequence_privilege(seqrelid, 'UPDATE')
"""
_NOT_OWNED: Final = """
SELECT 'TABLE lastcard.' || quote_ident(relname), relowner::regrole::text FROM pg_class
WHERE relnamespace = %(schema)s::oid AND relkind = 'r' AND NOT pg_has_role(relowner, 'USAGE')
UNION SELECT 'FUNCTION lastcard.' || quote_ident(proname), proowner::regrole::text FROM pg_proc
WHERE pronamespace = %(schema)s::oid AND NOT pg_has_role(proowner, 'USAGE') ORDER BY 1
"""


def refusal(role: str, lacks: dict[str, str]) -> StoreError:
    """`lacks` has the mending statements under each missing right."""
    return StoreError(
        f"The PostgreSQL role {role} lacks {', and '.join(lacks)}. As an administrator of that database, run: "
        + " ".join(lacks.values())
    )


def lost_row_rights(role: str) -> StoreError:
    return refusal(role, {"a right on rows": _grant_on_rows(", ".join(_ROW_RIGHTS), role)})


def check_writable(database: Connection) -> None:
    [(replica, read_only)] = database.execute(
        "SELECT pg_is_in_recovery(), current_setting('transaction_read_only')::boolean"
    )
    if replica:
        raise StoreError(
            "This PostgreSQL server is a read-only replica. Give the primary's URL,"
            " or list both hosts and add target_session_attrs=read-write."
        )
    if read_only:
        [(role, name, *_)] = database.execute(_SCHEMA)
        mend = f"ALTER ROLE {role} IN DATABASE {name} SET default_transaction_read_only = off;"
        raise refusal(role, {"the right to write, as its transactions are read-only": mend})


def check_rights(database: Connection, migrating: bool, copying: bool) -> None:
    """Serving takes USAGE and the rights on rows. Only a migration takes CREATE and ownership."""
    [(role, name, may_create, schema)] = database.execute(_SCHEMA)
    if schema is None:
        if not may_create:
            raise refusal(role, {f"CREATE on the database {name}": f"GRANT CREATE ON DATABASE {name} TO {role};"})
        return
    lacks = {}
    wanted = ["USAGE", "CREATE"] if migrating else ["USAGE"]
    if rights := ", ".join(right for (right,) in database.execute(_LACKED_ON_SCHEMA, [wanted, schema])):
        lacks[f"{rights} on the schema lastcard"] = f"GRANT {rights} ON SCHEMA lastcard TO {role};"
    if lacked := database.execute(_LACKED_ON_TABLES, [_ROW_RIGHTS, schema]).fetchall():
        rights = ", ".join(right for right, _ in lacked)
        tables = ", ".join(sorted({table for _, tables in lacked for table in tables}))
        lacks[f"{rights} on {tables}"] = _grant_on_rows(rights, role)
    if copying and database.execute(_LACKED_ON_SEQUENCES, [schema]).rowcount:
        lacks["UPDATE on the sequence of ids"] = f"GRANT UPDATE ON ALL SEQUENCES IN SCHEMA lastcard TO {role};"
    if migrating and (others := database.execute(_NOT_OWNED, {"schema": schema}).fetchall()):
        ownership = f"ownership of the tables, to upgrade them (or start once as their owner, {others[-1][1]})"
        lacks[ownership] = " ".join(f"ALTER {thing} OWNER TO {role};" for thing, _ in others)
    if lacks:
        raise refusal(role, lacks)


def _grant_on_rows(rights: str, role: str) -> str:
    return f"GRANT {rights} ON ALL TABLES IN SCHEMA lastcard TO {role};"
