"""What libpq takes works, and what it does not is named."""

import os
import ssl
from unittest import mock

import pytest
import trustme

from lastcard.store.base import StoreError
from lastcard.store.opening import open_store
from scripts.ports import reserve_port
from scripts.postgres_process import PostgresProcess
from tests.store.test_store import new_table
from tests.support.sql import database_of, run_sql

AUTHORITY = trustme.CA()
ACCESS = b"""
host all lastcard 127.0.0.1/32 trust
hostssl all ann 127.0.0.1/32 scram-sha-256
hostssl all ben 127.0.0.1/32 password
"""


@pytest.fixture(scope="module")
def rented():
    """The end of a URL, for a server with TLS. Ann's password is checked by SCRAM, and Ben's in the clear."""
    certificate = AUTHORITY.issue_cert("127.0.0.1")
    files = {
        "server.crt": certificate.cert_chain_pems[0].bytes(),
        "server.key": certificate.private_key_pem.bytes(),
        "postgresql.auto.conf": b"ssl = on\n",
        "pg_hba.conf": ACCESS,
    }
    with PostgresProcess(files) as postgres:
        url = postgres.new_database()
        run_sql(url, "CREATE USER ann PASSWORD 'p@ss/'; CREATE USER ben PASSWORD 'p@ss/' IN ROLE ann")
        run_sql(url, f"ALTER DATABASE {database_of(url)} OWNER TO ann")
        yield ":p%40ss%2F@" + url.partition("@")[2]


async def ask(url, sql="SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"):
    store = await open_store(url, "http://node")
    [(answer,)] = await store.fetch(sql)
    await store.close()
    return answer


async def test_channel_binding_is_honoured(rented):
    assert await ask(f"postgresql://ann{rented}?sslmode=require&channel_binding=require")
    assert await ask(f"postgresql://ben{rented}?sslmode=require")
    with pytest.raises(StoreError, match="channel binding"):
        await ask(f"postgresql://ben{rented}?sslmode=require&channel_binding=require")


async def test_the_systems_certificates_are_found(rented, monkeypatch):
    url = f"postgresql://ann{rented}?sslrootcert=system"
    with mock.patch.dict(os.environ), pytest.raises(StoreError, match="certificate verify failed"):
        await ask(url)
    with mock.patch.dict(os.environ), AUTHORITY.cert_pem.tempfile() as trusted:
        os.environ.pop("SSL_CERT_FILE", None)
        paths = ssl.get_default_verify_paths()._replace(cafile=trusted)
        monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: paths)
        assert await ask(url)


@pytest.mark.parametrize(
    "form",
    [
        "postgres://lastcard@127.0.0.1:{port}/{name}?connect_timeout=5&keepalives_idle=30&gssencmode=disable",
        "postgresql://lastcard@127.0.0.1:{port}/{name}?options=-c%20search_path%3Dpublic&client_encoding=LATIN1",
        "postgresql://lastcard@127.0.0.1:{closed},127.0.0.1:{port}/{name}?target_session_attrs=read-write",
        "postgresql:///{name}?host=127.0.0.1&port={port}&user=lastcard",
        " host = 127.0.0.1 port={port} user=lastcard dbname={name} password='a ://b'",
        "service=games",
    ],
)
async def test_every_form_reaches_the_database(form, postgres, postgres_url, tmp_path, monkeypatch):
    name, services = database_of(postgres_url), tmp_path / "services"
    services.write_text(f"[games]\nhost=127.0.0.1\nport={postgres.port}\nuser=lastcard\ndbname={name}\n")
    monkeypatch.setenv("PGSERVICEFILE", str(services))
    store = await open_store(form.format(port=postgres.port, closed=reserve_port(), name=name), "http://node")
    await new_table(store, "🂡")
    await store.close()
    assert run_sql(postgres_url, "SELECT code FROM lastcard.codes") == [("🂡",)]


@pytest.mark.parametrize(
    ("url", "named"),
    [
        ("postgresql://ann:hunter2@{here}/x", "Connection refused"),
        ("postgresql://ann:hunter2@{here}/x?pgbouncer=true", 'parameter: "pgbouncer"'),
        ("postgresql://ann:hunter2@{here}/x?sslmode=always", 'sslmode value: "always"'),
        ("postgresql://ann:hunter2@{here}/x?channel_binding=yes", 'channel_binding value: "yes"'),
        ("postgresql://ann:hunter2@{here}/x?connect_timeout=soon", "connect_timeout: 'soon'"),
        ("postgresql://ann:hunter2@localhost:x/x", "the port is not a number"),
        ("postgresql://ann:hunter2@[::1/x", "IPv6"),
        ("postgresql://ann:hunter%zz@{here}/x", "percent-encoded"),
        ("postgresql://ann:hunter%ff@{here}/x", "not valid text"),
        ("postgresql://ann:hunter 2@{here}/x", "spaces"),
        ("postgresql://localhost:hunter/hunter@{here}/x", "%2F"),
        ("postgresql://ann:hunter@hunter@{here}/x?hostaddr=127.0.0.1&sslmode=always", "%40"),
        ("postgresql://{here}/x?password=a&hunter2", "missing key/value separator"),
        ("host=127.0.0.1 password=a hunter2", 'missing "="'),
        ("host=127.0.0.1 sslmode=require,password=hunter2", "sslmode"),
        ("Host=127.0.0.1;Password=hunter2", 'option "Host"'),
        ("postgresql+psycopg://ann:hunter2@{here}/x", "starts with postgresql://"),
    ],
)
async def test_a_mistake_is_named_without_the_password_and_makes_no_file(url, named, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(StoreError) as raised:
        await open_store(url.format(here=f"127.0.0.1:{reserve_port()}"), "http://node")
    message = str(raised.value)
    assert named in message
    assert "hunter" not in message and "\n" not in message
    assert not list(tmp_path.iterdir())
