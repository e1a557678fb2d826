import json

from lastcard import Record, replay
from tests.support.client import finished, start_table


async def test_a_replay_holds_finished_rounds_only_and_is_no_invitation(live, new_player):
    code, [ann] = await start_table(new_player, live.url, 1, bots=["normal"], rules={"target": 2000})
    stranger, id_ = new_player(live.url), ann.table["match"]["replay"]
    for path in ("", "/rounds/1", "/record"):
        assert await stranger.request("GET", f"/api/replays/{id_}{path}") == (404, {"code": "unknown_replay"})
    await ann.play(lambda p: p.table["match"]["round"] == 2)
    assert (await stranger.request("GET", f"/api/replays/{id_}/rounds/2"))[0] == 404
    answers = [await stranger.get(f"/api/replays/{id_}{path}") for path in ("", "/rounds/1", "/record")]
    summary, frames, record = answers
    assert (len(summary["rounds"]), len(record["rounds"]), record["winners"]) == (1, 1, [])
    assert [len(hand) for hand in frames["frames"][0]["hands"]] == [7, 7]
    assert [] in frames["frames"][-1]["hands"]
    for hidden in (code, live.room(code).table.play.round.secret):
        assert hidden not in json.dumps(answers)
    assert (await stranger.connect(id_))["code"] == "unknown_table"


async def test_home_lists_a_devices_own_games_and_their_records_load(live, new_player):
    rules = {"target": 150, "stacking": True, "seven_zero": True, "draw_until_playable": True}
    code, [ann] = await start_table(new_player, live.url, 1, bots=["normal"] * 2, rules=rules)
    assert [game["code"] for game in (await ann.get("/api/home"))["unfinished"]] == [code]
    await ann.play(finished)
    home, result = await ann.get("/api/home"), ann.table["match"]["result"]
    assert (home["unfinished"], home["matches"], home["matches_won"]) == ([], 1, int(0 in result["winners"]))
    assert home["rounds_won"] == ann.table["seats"][0]["rounds_won"]
    assert (await new_player(live.url).get("/api/home"))["past"] == []
    record = Record.parse(json.dumps(await ann.get(f"/api/replays/{home['past'][0]['replay']}/record")).encode())
    *_, (match, _) = replay(record)
    assert (match.scores, match.winners) == ([seat["total"] for seat in ann.table["seats"]], result["winners"])
