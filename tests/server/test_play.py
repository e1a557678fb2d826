import asyncio
import json
import re
import threading

import pytest

from lastcard.table.codes import digest
from scripts.server_process import ServerProcess
from tests.support.client import finished, start_table


async def test_two_people_and_a_bot_play_a_match_to_500(live, new_player):
    _, people = await start_table(new_player, live.url, bots=["normal"])
    await asyncio.gather(*(player.play(finished) for player in people))
    totals = [seat["total"] for seat in people[0].table["seats"]]
    assert max(totals) >= 500
    assert people[0].table["match"]["result"]["winners"] == [s for s in range(3) if totals[s] == min(totals)]
    assert not [message for player in people for message in player.heard if message["t"] == "refused"]


async def test_no_hidden_card_or_secret_is_sent_while_the_round_lasts(live, new_player):
    code, (ann, ben) = await start_table(new_player, live.url)
    watcher = new_player(live.url)
    await watcher.join(code, "Wes", "watch")
    live.rig(code, hands=["R1 R2 R3", "G4 G5 G6"], top="R9", deck="B7 Y8")
    for player in (ann, ben, watcher):
        await player.until(lambda p: p.board["top"] == "R9" and p.board["counts"] == [3, 3])
    since = {player: len(player.heard) - 1 for player in (ann, ben, watcher)}
    await ann.move("R1")
    await ben.expect("update")
    await ben.move("draw")
    secret = live.room(code).table.play.round.secret
    for player, known in ((ann, "R1 R2 R3 R9"), (ben, "R1 R9 G4 G5 G6 B7"), (watcher, "R1 R9")):
        await player.until(lambda p: p.board["counts"] == [2, 4])
        cards = re.findall(r'"([RYGB][0-9SRD]|W4?)[":]', json.dumps(player.heard[since[player] :]))
        assert set(cards) == set(known.split())
        everything = json.dumps(player.heard)
        for hidden in (secret, ann.device, ben.device, digest(ann.device), digest(ben.device)):
            assert hidden not in everything


async def test_a_link_lets_you_join_but_not_act_for_anyone(live, new_player):
    code, (ann, _) = await start_table(new_player, live.url)
    stranger = new_player(live.url)
    assert (await stranger.connect(code))["state"] == "playing"
    await stranger.send("move", position=ann.board["position"], move="draw")
    assert (await stranger.expect("refused"))["code"] == "not_seated"
    assert (await stranger.join(code, "Ann"))["code"] == "already_started"


async def test_nobody_hears_of_a_move_before_it_is_committed(live, new_player, monkeypatch):
    code, (ann, _) = await start_table(new_player, live.url)
    live.rig(code, hands=["R1 R2 R3", "G4 G5 G6"], top="R9")
    await ann.expect("view")
    store, entered, release = live.server.runtime.store, threading.Event(), threading.Event()
    commit = store._commit
    monkeypatch.setattr(store, "_commit", lambda *arguments: (entered.set(), release.wait(30), commit(*arguments)))
    await ann.move("R1")
    await asyncio.to_thread(entered.wait, 30)
    second_tab = new_player(live.url, ann.device)
    arriving = asyncio.create_task(second_tab.connect(code))
    await ann.send("ping")
    assert (await ann.receive())["t"] == "pong"
    assert not arriving.done()
    release.set()
    assert (await ann.receive())["board"]["top"] == (await arriving)["board"]["top"] == "R1"


@pytest.mark.parametrize("end", ["kill", "stop"])
async def test_everyone_is_back_in_their_seat_after_a_restart(db, new_player, end):
    with ServerProcess(db) as server:
        code, people = await start_table(new_player, server.url, people=3)
        await asyncio.gather(*(p.play(lambda p: p.board["position"] >= 9) for p in people))
        before = [(p.you, p.hand, p.legal, p.board) for p in people]
        getattr(server, end)()
        server.start()
        for player in people:
            await player.connect(code)
        assert [(p.you, p.hand, p.legal, p.board) for p in people] == before
        await asyncio.gather(*(p.play(lambda p: p.board["position"] >= 15) for p in people))
