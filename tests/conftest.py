import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from lastcard import bots
from scripts.pgbouncer_process import PgBouncerProcess
from scripts.postgres_process import PostgresProcess
from tests.support.client import players
from tests.support.clock import ManualClock
from tests.support.cloudflared import StandIn
from tests.support.live import LiveServer

# A server loads NumPy on a thread, and Hypothesis trips over it while it is half loaded.
bots.create("expert")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def db(tmp_path):
    return tmp_path / "lastcard.db"


@pytest.fixture(scope="session")
def postgres():
    with PostgresProcess() as running:
        yield running


@pytest.fixture
def postgres_url(postgres):
    return postgres.new_database()


@pytest.fixture
def pooled_url(postgres, postgres_url):
    """The same database, through PgBouncer."""
    with PgBouncerProcess(postgres) as pooler:
        yield pooler.in_front_of(postgres_url)


@pytest.fixture(params=["postgres_url", "pooled_url"])
def either_url(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["sqlite", "postgres"])
def address(request):
    """Of an empty database of each kind."""
    return str(request.getfixturevalue("db" if request.param == "sqlite" else "postgres_url"))


@pytest.fixture
def live(tmp_path):
    with LiveServer(tmp_path) as server:
        yield server


@pytest.fixture
def still(tmp_path):
    """A server whose clock moves only when the test says so."""
    with LiveServer(tmp_path, ManualClock()) as server:
        yield server


@pytest.fixture
def cloudflared(tmp_path, monkeypatch):
    """A stand-in that is yet to be installed. No real one is left on the PATH."""
    stand_in = StandIn(tmp_path / "bin")
    others = [folder for folder in os.get_exec_path() if not shutil.which("cloudflared", path=folder)]
    monkeypatch.setenv("PATH", os.pathsep.join([str(stand_in.folder), *others]))
    return stand_in


@pytest.fixture
async def new_player():
    async with players() as make:
        yield make
