"""Pages that are cut off or frozen. Each sweep stands for a second."""

import pytest

from lastcard.server.sockets import AWAY_SWEEPS, DROP_SWEEPS, SWEEP_SECONDS
from tests.support.client import start_table
from tests.support.clock import ManualClock
from tests.support.live import LiveServer


@pytest.fixture
def live(tmp_path):
    with LiveServer(tmp_path, ManualClock()) as running:
        yield running


async def sweep(live, awake, times):
    for _ in range(times):
        await awake.send("ping")
        await awake.expect("pong")
        live.run(live.server.sweep())
    await awake.send("say", text="Anyone there?")
    await awake.expect("chat")
    return awake.table["seats"][0]["attendance"]


async def test_a_socket_that_falls_silent_is_away_within_ten_seconds_and_dropped_later(live, new_player):
    assert AWAY_SWEEPS * SWEEP_SECONDS < 10
    _, (ann, ben) = await start_table(new_player, live.url)
    assert await sweep(live, ben, AWAY_SWEEPS - 1) == "here"
    assert await sweep(live, ben, 1) == "away"
    await ann.send("ping")
    await ben.until(lambda p: p.table["seats"][0]["attendance"] == "here")
    await sweep(live, ben, DROP_SWEEPS)
    with pytest.raises(ConnectionError):
        await ann.expect("closed")


async def test_a_page_that_answers_probes_stays_here(live, new_player):
    _, (ann, ben) = await start_table(new_player, live.url)
    for _ in range(3):
        await ann.send("awake")
        await ann.send("react", reaction="wow")
        await ben.expect("reaction")
        assert await sweep(live, ben, AWAY_SWEEPS - 1) == "here"
        await ann.expect("probe")
