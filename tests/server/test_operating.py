import asyncio
import os

import typer.main
from prometheus_client.parser import text_string_to_metric_families

from lastcard.cli import app
from scripts.ports import reserve_port
from scripts.server_process import ServerProcess
from tests.support.client import start_table


def test_every_option_of_serve_is_also_an_environment_variable():
    options = typer.main.get_command(app).commands["serve"].params
    assert len(options) > 10
    for option in options:
        assert option.envvar == "LASTCARD_" + option.opts[0].removeprefix("--").upper().replace("-", "_")


async def test_metrics_are_on_their_own_port_alone(db, new_player):
    port = reserve_port()
    with ServerProcess(db, env={**os.environ, "LASTCARD_METRICS_PORT": str(port)}) as server:
        _, people = await start_table(new_player, server.url)
        await asyncio.gather(*(p.play(lambda p: p.board["position"] >= 5) for p in people))
        session = people[0].session
        assert (await session.get(server.url + "/metrics")).status == 404
        text = await (await session.get(f"http://127.0.0.1:{port}/metrics")).text()
    values = {sample.name: sample.value for family in text_string_to_metric_families(text) for sample in family.samples}
    assert [values[f"lastcard_{name}"] for name in ("tables", "connections", "moves_total")] == [1, 2, 4]
    assert values["lastcard_commit_seconds_count"] >= 4
    assert "lastcard_loop_lag_seconds_count" in values
