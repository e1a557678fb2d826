"""Pages that are cut off or frozen. Each sweep stands for a second."""

import pytest

from lastcard.server.sockets import AWAY_SWEEPS, DROP_SWEEPS, SWEEP_SECONDS
from tests.support.client import start_table


async def sweep(still, awake, times):
    for _ in range(times):
        await awake.send("ping")
        await awake.expect("pong")
        still.run(still.server.sweep())
    await awake.send("say", text="Anyone there?")
    await awake.expect("chat")
    return awake.table["seats"][0]["attendance"]


async def test_a_socket_that_falls_silent_is_away_within_ten_seconds_and_dropped_later(still, new_player):
    assert AWAY_SWEEPS * SWEEP_SECONDS < 10
    _, (ann, ben) = await start_table(new_player, still.url)
    assert await sweep(still, ben, AWAY_SWEEPS - 1) == "here"
    assert await sweep(still, ben, 1) == "away"
    await ann.send("ping")
    await ben.until(lambda p: p.table["seats"][0]["attendance"] == "here")
    await sweep(still, ben, DROP_SWEEPS)
    with pytest.raises(ConnectionError):
        await ann.expect("closed")


async def test_a_page_that_answers_probes_stays_here(still, new_player):
    _, (ann, ben) = await start_table(new_player, still.url)
    for _ in range(3):
        await ann.send("awake")
        await ann.send("react", reaction="wow")
        await ben.expect("reaction")
        assert await sweep(still, ben, AWAY_SWEEPS - 1) == "here"
        await ann.expect("probe")
