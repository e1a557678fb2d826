"""A rude guest has no hold, and everyone knows what is going on."""

import json
from typing import get_args

import pytest

from lastcard.table.actions.arriving import MAX_VISITORS
from lastcard.table.people import Happening
from lastcard.table.refusals import Refusal
from lastcard.table.settings import Settings
from tests.support.bench import Bench, Guest


def chat(person):
    return [message for message in person.heard if message["t"] == "chat"]


@pytest.mark.parametrize("device", ["Ben", "another player"])
def test_a_removed_browser_stays_out_until_the_host_lets_it_in(device):
    bench = Bench("Ann", "Ben", "Cy")
    ann, _, cy = bench.people
    ann.do("remove", id=2)
    bench.restart()
    cy, again = Guest(bench, "Cy"), bench.enter(device, browser="Ben")
    [knock] = cy.table["knocks"]
    assert (again.member, knock["removed"], cy.do("let_in", id=knock["id"])) == (None, True, "not_host")
    Guest(bench, "Ann").do("let_in", id=knock["id"])
    assert (again.seat, bench.table.doorway.barred) == (2, {})


def test_a_removed_players_other_tabs_are_not_given_the_new_invitation():
    bench = Bench("Ann", "Ben")
    ann, _ = bench.people
    seated, watching = bench.enter("Kid", browser="Ben"), bench.enter("Wes", "watch", browser="Ben")
    ann.do("remove", id=2)
    assert (watching.last("closed")["code"], seated.seat, seated.table["code_withheld"]) == ("removed", 1, True)
    assert ann.table["code"] not in str(seated.heard + watching.heard)
    seated.do("ask_transfer")
    with pytest.raises(Refusal, match="removed"):
        Guest(bench, "Ben", seated.last("transfer")["token"])
    ann.drop()
    bench.wait(15)
    bench.enter("Ben")
    assert (seated.table["host"], seated.do("let_in", id=seated.table["knocks"][0]["id"])) == (3, "own_browser")
    assert ann.table["code"] not in str(seated.heard)


def test_a_host_who_removes_a_second_player_on_her_own_browser_does_not_bar_herself():
    bench = Bench("Ann")
    bench.enter("Kid", browser="Ann")
    bench.people[0].do("remove", id=2)
    assert bench.table.doorway.barred == {}


def test_with_approval_everyone_new_is_let_in_and_nobody_else_has_to_be():
    bench = Bench("Ann", "Ben")
    ann, _ = bench.people
    ann.do("configure", settings={"approval": True})
    cy, wes = bench.enter("Cy"), bench.enter("Wes", "watch")
    assert (cy.member, wes.member, cy.do("say", text="hi"), Guest(bench, "Ben").seat) == (None, None, "not_joined", 1)
    assert cy.do("join", name=" ") == "name_blank"
    ann.do("start")
    for knock in ann.table["knocks"]:
        ann.do("let_in", id=knock["id"])
    assert ann.table["watchers"] == [{"id": 3, "name": "Cy", "waiting": True}, {"id": 4, "name": "Wes"}]


@pytest.mark.parametrize("command", ["watch", "join"])
def test_leaving_and_rejoining_gives_neither_a_new_id_nor_more_to_say_and_remove_still_catches_it(command):
    bench = Bench("Ann")
    [ann] = bench.people
    for _ in range(10):
        rude = bench.enter("Rude", command)
        for _ in range(8):
            rude.do("say", text="spam")
        rude.do("leave")
    assert [line["id"] for line in chat(ann)] == [2] * 8
    assert ann.table["earlier"] == [{"id": 2, "name": "Rude"}]
    assert [ann.do("remove", id=2) for _ in range(2)] == [None, "no_such_person"]
    assert Guest(bench, "Rude").last("door")["removed"]


def test_someone_who_only_comes_and_goes_can_be_removed_too():
    bench = Bench("Ann")
    bench.enter("An insult", "watch").do("leave")
    [listed] = bench.people[0].table["earlier"]
    assert bench.people[0].do("remove", id=listed["id"]) is None


@pytest.mark.parametrize("command", ["watch", "join"])
def test_ever_new_secrets_share_one_allowance_which_silences_nobody_who_has_settled_in(command):
    bench = Bench("Ann", "Ben")
    (ann, ben), wes = bench.people, bench.enter("Wes", "watch")
    bench.wait(30)
    for number in range(90):
        rude = bench.enter(f"Rude {number}", command)
        for _ in range(8):
            rude.do("say", text="spam")
        rude.do("leave")
    assert (len(chat(ann)), ben.do("say", text="hi"), wes.do("say", text="hi")) == (20, None, None)


def test_a_flood_of_knocks_neither_drops_nor_hides_a_friend_who_waits():
    bench = Bench("Ann")
    [ann] = bench.people
    ann.do("configure", settings={"approval": True})
    for name in [*range(30), "Ben", *range(30, 60)]:
        knocker = bench.enter(str(name))
        if name != "Ben":
            knocker.drop()
    bench.wait(1)
    assert (ann.table["knocks"][0]["name"], len(ann.table["knocks"])) == ("Ben", 20)


def test_a_flood_of_changes_takes_little_of_anyones_connection_and_the_last_change_arrives():
    bench = Bench("Ann")
    [ann] = bench.people
    watchers = [bench.enter(f"Wes {number}", "watch") for number in range(20)]
    ann.heard.clear()
    for step in range(5 * 45):
        for watcher in watchers:
            watcher.do("rename", name=f"{watcher.device} {step} " + "🐙" * 20)
        bench.wait(1 / 45)
    ann.do("add_bot")
    assert len(ann.table["seats"]) == 2
    bench.wait(1)
    assert len(json.dumps(ann.heard, ensure_ascii=False).encode()) < 100_000
    assert watchers[0].table["seats"] == ann.table["seats"]
    assert [watcher["name"] for watcher in ann.table["watchers"]] == [m.name for m in bench.table.roster.watchers]


def test_idlers_at_the_door_give_way_and_the_host_sees_them_and_can_clear_it():
    bench = Bench("Ann")
    [ann] = bench.people
    slow = Guest(bench, "Slow", address="friend")
    idlers = [Guest(bench, f"Idle {number}", address="rude") for number in range(MAX_VISITORS - 1)]
    bench.wait(1)
    assert ann.table["at_door"] == MAX_VISITORS
    assert (bench.enter("Ben").seat, idlers[0].last("closed")["code"]) == (1, "door_crowded")
    assert slow.do("watch", name="Slow") is None
    assert [ann.do("new_invitation", code=ann.code, without_watchers=True) for _ in range(2)] == [None, "stale"]
    assert (idlers[-1].last("closed")["code"], slow.last("closed")["code"]) == ("invitation_changed", "removed")
    assert ("at_door" in ann.table, bench.seated()) == (False, ["Ann", "Ben"])


def test_everyone_is_told_what_happens():
    bench = Bench("Ann")
    [ann] = bench.people
    wes = bench.enter("Wes", "watch")
    ben, _ = bench.enter("Ben"), bench.enter("Cy")
    ann.do("remove", id=4)
    ann.do("configure", settings={"locked": True, "turn_seconds": 15})
    ann.do("set_rules", rules={"stacking": True})
    ann.do("leave")
    assert wes.notices == [
        *[("watching", "Wes"), ("seated", "Ben"), ("seated", "Cy"), ("removed", "Cy")],
        *[("turn_seconds", "Ann"), ("locked", "Ann"), ("rules", "Ann"), ("left", "Ann"), ("hosts", "Ben")],
    ]
    assert ben.notices == wes.notices[1:]
    assert set(Settings.__struct_fields__) <= set(get_args(Happening))


@pytest.mark.parametrize("upheaval", ["ending matches", "removing bots", "moving a seat"])
def test_what_is_never_held_back_cannot_be_done_without_end(upheaval):
    bench = Bench("Ann", "Ben", "Cleo")
    ann, ben, cleo = bench.people
    for number in range(200):
        if upheaval == "ending matches":
            ann.do("start")
            refusal = ann.do("end_match", replay=bench.table.play.round.replay)
        elif upheaval == "removing bots":
            ann.do("add_bot")
            refusal = ann.do("remove", id=bench.table.roster.seats[-1].id)
        elif not (refusal := ben.do("ask_transfer")):
            ben = Guest(bench, f"Ben's device {number}", ben.last("transfer")["token"])
    assert refusal == "too_fast"
    assert sum(message["t"] == "table" for message in cleo.heard) < 80
