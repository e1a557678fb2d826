"""A missing right is found at the start, and the statements that are printed mend it."""

import shutil

import pytest

from lastcard.store.base import Change, StoreError
from lastcard.store.opening import open_store
from lastcard.store.postgres_copy import copy_into_postgres
from lastcard.table.changes import ResultRow, RoundRow
from scripts.pgbouncer_process import PgBouncerProcess
from scripts.postgres_process import PostgresProcess
from tests.fixtures.test_formats import FOLDERS, load_postgres
from tests.store.test_store import new_table, snapshot
from tests.support.sql import database_of, run_sql

USAGE = "GRANT USAGE ON SCHEMA lastcard TO {role};"
ROWS = "GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA lastcard TO {role};"
NO_DDL = """
CREATE FUNCTION refuse() RETURNS event_trigger LANGUAGE plpgsql AS 'BEGIN RAISE EXCEPTION ''DDL''; END';
CREATE EVENT TRIGGER no_ddl ON ddl_command_start EXECUTE FUNCTION refuse();
"""


class Tenant:
    """A role with no rights of its own, and a name that needs quoting."""

    def __init__(self, admin_url):
        self.admin_url, self.name = admin_url, f"Ann-{database_of(admin_url)}"
        self.url = admin_url.replace("lastcard@", f"{self.name}@")
        self.administer("CREATE USER {role}")

    def administer(self, sql):
        run_sql(self.admin_url, sql.format(role=f'"{self.name}"', database=database_of(self.admin_url)))

    async def be_given(self, schema):
        if schema in FOLDERS:
            load_postgres(schema, self.admin_url)
        elif schema == "current":
            await (await open_store(self.admin_url, "http://node")).close()

    def follow(self, refusal):
        run_sql(self.admin_url, str(refusal.value).partition("run: ")[2])


@pytest.fixture
def tenant(postgres_url):
    return Tenant(postgres_url)


async def use_everything(url):
    store = await open_store(url, "http://node")
    table = await new_table(store)
    everything = snapshot(b"2", True, "B", ["ben"], [RoundRow("r", 1, b"")], [ResultRow("ben", "r", 1, 1, b"")])
    assert await store.commit([Change(*table, "0 R1\n", everything)], 2) == set()
    assert await store.tally("ben") == (1, 1, 1, 1)
    await store.probe()
    await store.drop_result("ben", "r")
    await store.delete([table[0]])
    assert await store.find("B") is None
    await store.close()


@pytest.mark.parametrize(
    ("schema", "setup", "named"),
    [
        (None, "", "CREATE on the database"),
        (None, "CREATE SCHEMA lastcard", "USAGE, CREATE on the schema"),
        ("current", "", "USAGE on the schema lastcard, and SELECT, INSERT, UPDATE, DELETE on codes, logs"),
        ("current", ROWS, "USAGE on the schema lastcard. "),
        ("current", USAGE + ROWS + "REVOKE DELETE ON lastcard.seats FROM {role}", "DELETE on seats. "),
        ("current", USAGE + ROWS + "REVOKE CONNECT ON DATABASE {database} FROM public", "CONNECT on the database"),
        ("current", USAGE + ROWS + "ALTER ROLE {role} SET default_transaction_read_only = on", "read-only"),
        (FOLDERS[0], USAGE + ROWS, "ownership of the tables"),
        (FOLDERS[1], USAGE + ROWS, "ownership of the tables.*ALTER FUNCTION"),
    ],
    ids=["CREATE", "empty schema", "nothing", "USAGE", "DELETE", "CONNECT", "read-only", "owner", "function"],
)
async def test_a_missing_right_is_named_with_what_mends_it(tenant, schema, setup, named):
    await tenant.be_given(schema)
    tenant.administer(setup)
    with pytest.raises(StoreError, match=named) as refusal:
        await open_store(tenant.url, "http://node")
    tenant.follow(refusal)
    await use_everything(tenant.url)


@pytest.mark.parametrize(
    ("schema", "setup"),
    [(None, "CREATE SCHEMA lastcard AUTHORIZATION {role}"), ("current", USAGE + ROWS + NO_DDL)],
    ids=["its own schema", "rows alone"],
)
async def test_the_least_rights_are_enough(tenant, schema, setup):
    await tenant.be_given(schema)
    tenant.administer(setup)
    await use_everything(tenant.url)


@pytest.mark.parametrize("setup", ["", "REVOKE CONNECT ON DATABASE {database} FROM public"], ids=["CREATE", "CONNECT"])
async def test_a_right_is_named_through_a_pooler_too(postgres, tenant, setup):
    tenant.administer(setup)
    with PgBouncerProcess(postgres, [tenant.name]) as pooler, pytest.raises(StoreError, match="run: GRANT"):
        await open_store(pooler.in_front_of(tenant.url), "http://node")


async def test_a_copy_names_the_further_right_that_it_needs(tenant, db):
    shutil.copy(FOLDERS[-1] / "lastcard.sqlite", db)
    await tenant.be_given("current")
    tenant.administer(USAGE + ROWS)
    with pytest.raises(StoreError, match="UPDATE on the sequence") as refusal:
        copy_into_postgres(db, tenant.url)
    tenant.follow(refusal)
    assert copy_into_postgres(db, tenant.url)["tables"] == 4
    await use_everything(tenant.url)


async def test_a_replica_is_refused_and_passed_over_as_advised(postgres):
    with PostgresProcess({"standby.signal": b""}) as replica:
        with pytest.raises(StoreError, match=r"read-only replica.*target_session_attrs=read-write"):
            await open_store(f"postgresql://lastcard@127.0.0.1:{replica.port}/postgres", "http://node")
        hosts = f"127.0.0.1:{replica.port},127.0.0.1:{postgres.port}"
        await use_everything(f"postgresql://lastcard@{hosts}/postgres?target_session_attrs=read-write")


async def test_a_right_that_is_taken_from_a_running_node_fails_its_health_and_is_named(tenant):
    await tenant.be_given("current")
    tenant.administer(USAGE + ROWS)
    store = await open_store(tenant.url, "http://node")
    tenant.administer("REVOKE INSERT ON lastcard.codes FROM {role}")
    with pytest.raises(StoreError, match="GRANT") as refusal:
        await store.probe()
    tenant.follow(refusal)
    await store.probe()
    await store.close()
