"""Changing the host, ending a match, and tables that their people have left."""

import json

import pytest

from tests.support.bench import Bench, Guest


def host(bench):
    return bench.table.host.name


def test_silence_agrees_after_twenty_seconds():
    bench = Bench("Ann", "Ben", "Cy")
    ann, ben, cy = bench.people
    assert bench.enter("Wes", "watch").do("ask_to_host") == "not_seated"
    ben.do("ask_to_host")
    assert ann.table["host_request"] == {"id": 2, "ms": 20_000}
    bench.wait(19)
    assert (ben.do("ask_to_host"), cy.do("ask_to_host"), ben.do("start")) == (None, "already_asked", "not_host")
    bench.wait(1)
    assert (cy.notices[-1], "host_request" in cy.table, ben.do("start")) == (("hosts", "Ben"), False, None)
    bench.restart()
    assert host(bench) == "Ben"


def test_the_host_can_say_no_and_is_not_asked_without_end():
    bench = Bench("Ann", "Ben")
    ann, ben = bench.people
    for _ in range(3):
        assert (ben.do("ask_to_host"), ann.do("keep_hosting", id=2)) == (None, None)
    assert (ben.notices[-1], ben.do("ask_to_host")) == (("keeps_hosting", "Ann"), "asked_too_often")
    bench.wait(60)
    assert (host(bench), ben.do("ask_to_host")) == ("Ann", None)


def test_a_sleeping_server_takes_no_time_from_the_hosts_answer():
    bench = Bench("Ann", "Ben")
    bench.people[1].do("ask_to_host")
    bench.clock.sleep(100)
    bench.wait(19)
    assert host(bench) == "Ann"
    bench.wait(1)
    assert host(bench) == "Ben"


def test_a_request_lapses_when_its_asker_has_gone():
    bench = Bench("Ann", "Ben")
    bench.people[1].do("ask_to_host")
    bench.people[1].drop()
    bench.wait(20)
    Guest(bench, "Ben")
    assert host(bench) == "Ann"


@pytest.mark.parametrize("way", ["absence", "asking", "handing on"])
def test_nobody_who_hosts_in_the_owners_absence_can_remove_her_and_she_hosts_when_she_is_back(way):
    bench = Bench("Ann", "Ben", "Cy")
    ann, ben, cy = bench.people
    ann.drop()
    bench.wait(15)
    if way == "asking":
        cy.do("ask_to_host")
        bench.wait(20)
    elif way == "handing on":
        ben.do("hand_over", id=3)
    assert (ben if way == "absence" else cy).do("remove", id=1) == "owner_stays"
    assert Guest(bench, "Ann").table["host"] == 1


def test_an_owner_who_says_yes_keeps_the_table():
    bench = Bench("Ann", "Ben")
    ann, ben = bench.people
    ben.do("ask_to_host")
    ann.do("hand_over", id=2)
    assert (host(bench), ben.do("remove", id=1)) == ("Ben", "owner_stays")


def test_an_owner_who_was_silent_keeps_the_table_and_one_who_hands_over_does_not():
    bench = Bench("Ann", "Ben", bots=["easy"])
    ann, ben = bench.people
    ben.do("ask_to_host")
    bench.wait(20)
    assert (ben.do("remove", id=1), ann.do("ask_to_host"), host(bench)) == ("owner_stays", None, "Ann")
    assert (ann.do("hand_over", id=3), ann.do("hand_over", id=2)) == ("no_such_person", None)
    assert (ben.do("remove", id=1), bench.seated()) == (None, ["Ben", "Mango"])


@pytest.mark.parametrize("rounds", [0, 1])
def test_the_host_ends_a_match_once_and_its_finished_rounds_are_listed(rounds):
    bench = Bench("Ann", "Ben")
    ann, ben = bench.deal(hands=["R1", "B7"], top="R9")
    replay = ann.table["match"]["replay"]
    if rounds:
        ann.move("R1")
        assert [person.do("ready", round=1) for person in (ann, ben)] == [None, None]
    ann.do("pause", paused=True)
    ann.do("end_match", replay=replay)
    assert (ben.table["phase"], ben.table["paused"], ben.notices[-1]) == ("lobby", False, ("ended", "Ann"))
    assert ben.table.get("last_replay") == (replay if rounds else None)
    results = [(row.won, row.rounds_won, json.loads(row.data)["totals"]) for row in bench.saved[-1].snapshot.results]
    assert results == [(0, 1, [0, 7]), (0, 0, [0, 7])] * rounds
    ann.do("start")
    assert (ann.do("end_match", replay=replay), ben.table["phase"]) == ("stale", "playing")


def test_the_host_reorders_and_shuffles_the_seats():
    bench = Bench("Ann", "Ben", bots=["easy"])
    ann, ben = bench.people
    assert [ann.do("arrange", ids=ids) for ids in ([1, 2], [1, 2, 2], [3, 2, 1])] == ["stale", "stale", None]
    assert (bench.seated(), ben.table["host"]) == (["Mango", "Ben", "Ann"], 1)
    orders = {(ann.do("shuffle"), *bench.seated()) for _ in range(40)}
    assert len(orders) == 6
    ann.do("start")
    assert ann.last("update")["hand"] == [card.text for card in bench.match.hand(bench.seated().index("Ann"))]
    assert ann.do("shuffle") == "not_now"


@pytest.mark.parametrize("setting", ["locked", "approval"])
def test_a_lobby_that_its_last_player_left_is_open_again(setting):
    bench = Bench("Ann", bots=["easy"])
    bench.people[0].do("configure", settings={setting: True})
    bench.people[0].do("leave")
    assert bench.enter("Ben").do("start") is None


def test_a_match_is_kept_for_the_absent_and_can_be_taken_over_once_all_have_left():
    bench = Bench("Ann", "Ben")
    ann, ben = bench.deal(hands=["R1", "B1"], top="R9")
    ann.do("leave")
    ben.drop()
    cy = Guest(bench, "Cy")
    assert cy.do("take_over", name="Cy") == "not_now"
    Guest(bench, "Ben").do("leave")
    assert cy.last("door")["deserted"]
    assert (cy.do("take_over", name="Cy"), cy.table["phase"], bench.seated()) == (None, "lobby", ["Cy"])
    assert host(bench) == "Cy"


@pytest.mark.parametrize("round_over", [False, True])
def test_a_table_to_which_no_player_comes_can_be_taken_over_after_two_minutes(round_over):
    bench = Bench("Ann", "Ben", bots=["easy"] * 8)
    ann, ben = bench.deal(hands=["R1"] * 10, top="R9")
    if round_over:
        ann.move("R1")
    ann.drop()
    ben.drop()
    bench.wait(3600)
    cy = bench.enter("Cy", "watch")
    bench.wait(119)
    assert (cy.do("take_over", name="Cy"), cy.do("take_seat", seat=2)) == ("not_now", "seat_not_open")
    bench.wait(1)
    assert (cy.table["deserted"], cy.do("take_over", name="Cy")) == (True, None)
    bench.wait(15)
    assert (bench.seated()[:2], cy.table["owner"], cy.do("start")) == (["Ann", "Ben"], 1, None)


def test_a_lock_keeps_a_match_for_someone_who_left_it_until_they_drop_it():
    bench = Bench("Ann", bots=["easy"])
    [ann] = bench.deal(hands=["R1", "B1"], top="R9")
    wes = bench.enter("Wes", "watch")
    ann.do("configure", settings={"locked": True})
    ann.do("leave")
    bench.wait(3600)
    assert wes.do("take_over", name="Wes") == "table_locked"
    assert bench.enter("Cy", "take_over").refusal == "table_locked"
    Guest(bench, "Ann").do("leave", drop=True)
    assert bench.saved[-1].snapshot.devices == []
    assert bench.enter("Cy", "take_over").refusal is None


def test_a_silent_page_is_away_gets_its_stand_in_and_is_back_when_it_speaks():
    bench = Bench("Ann", "Ben")
    ann, ben = bench.deal(hands=["R1 R2 R3", "B1"], top="R9")
    ann.do("configure", settings={"turn_seconds": 0})
    bench.room.set_silent(ann, True)
    bench.commit()
    assert ben.table["seats"][0]["attendance"] == "away"
    bench.wait(15)
    assert ben.last("update")["stand_in"]
    bench.room.set_silent(ann, False)
    bench.commit()
    assert (ben.table["seats"][0]["attendance"], host(bench)) == ("here", "Ann")
