"""A browser's own things: the cookie that keeps its secret, and its lists of games."""

import aiohttp
import pytest

from lastcard.store.base import HOME_ROWS
from tests.support.client import finished, start_table
from tests.support.live import LiveServer


@pytest.fixture
def live(tmp_path, address):
    with LiveServer(tmp_path, database=address) as server:
        yield server


async def test_a_cookie_keeps_the_secret_for_its_own_port_and_authorises_nothing(live):
    secret, url = "ab" * 32, live.url + "/api/device"
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as browser:

        async def ask(method, path=url, **headers):
            async with browser.request(method, path, headers=headers) as answer:
                return answer, await answer.json(content_type=None)

        assert (await ask("GET"))[1] == {"secret": None}
        assert (await ask("PUT", Authorization="Bearer x;y"))[1] == {"code": "bad_device"}
        assert (await ask("PUT", Authorization=f"Bearer {secret}", Origin="https://elsewhere.example"))[0].status == 403
        [cookie] = (await ask("PUT", Authorization=f"Bearer {secret}"))[0].cookies.values()
        assert (cookie["httponly"], cookie["path"], int(cookie["max-age"])) == (True, "/api/device", 400 * 86_400)
        assert (await ask("GET"))[1] == {"secret": secret}
        assert (await ask("GET", Host="127.0.0.1:1"))[1] == {"secret": None}
        assert (await ask("GET", live.url + "/api/home", Cookie=f"{cookie.key}={secret}"))[0].status == 401


async def test_the_lists_say_how_long_they_are_and_go_on(live, new_player):
    ann = new_player(live.url)
    codes = [(await ann.request("POST", "/api/tables", json={}))[1]["code"] for _ in range(HOME_ROWS + 2)]
    first, rest = await ann.get("/api/home"), await ann.get(f"/api/home?skip={HOME_ROWS}")
    assert (len(first["unfinished"]), first["unfinished_games"]) == (HOME_ROWS, len(codes))
    assert sorted(game["code"] for game in first["unfinished"] + rest["unfinished"]) == sorted(codes)
    assert (await ann.get("/api/home?skip=-1"))["code"] == "bad_message"


async def test_a_dropped_game_leaves_one_players_list_and_its_link_brings_it_back(live, new_player):
    code, (ann, ben) = await start_table(new_player, live.url, settings={"pace_ms": 5000})
    await ann.send("leave", drop=True)
    await ann.expect("closed")
    assert [len((await player.get("/api/home"))["unfinished"]) for player in (ann, ben)] == [0, 1]
    assert (await ann.connect(code))["hand"]
    assert len((await ann.get("/api/home"))["unfinished"]) == 1


async def test_a_past_match_is_dropped_by_its_own_player_alone_and_its_replay_stays(live, new_player):
    _, [ann] = await start_table(new_player, live.url, 1, bots=["easy"], rules={"target": 0})
    await ann.play(finished)
    replay = ann.table["match"]["replay"]
    for player, left in ((new_player(live.url), 1), (ann, 0), (ann, 0)):
        headers = {"Authorization": f"Bearer {player.device}"}
        async with player.session.delete(f"{live.url}/api/home/past/{replay}", headers=headers) as answer:
            assert answer.status == 204
        home = await ann.get("/api/home")
        assert (len(home["past"]), home["matches"]) == (left, left)
    assert (await ann.get(f"/api/replays/{replay}"))["winners"]


async def test_the_home_page_does_not_give_a_removed_browser_the_new_invitation(live, new_player):
    ann, ben, kid = (new_player(live.url) for _ in range(3))
    code = await ann.create()
    await ben.join(code, "Ben")
    await kid.connect(code, browser=ben.device)
    await kid.send("join", name="Kid")
    await kid.expect("view")
    await ann.send("remove", id=kid.you)
    await ann.until(lambda p: p.table["code"] != code)
    assert [game["code"] for game in (await ben.get("/api/home"))["unfinished"]] == [code]
