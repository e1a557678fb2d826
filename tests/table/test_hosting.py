import pytest

from lastcard.game.deal import commitment
from lastcard.table.refusals import Refusal
from tests.support.bench import Bench, Guest

HOSTING = [
    ("start", {}),
    ("reopen", {}),
    ("add_bot", {}),
    ("set_bot_level", {"id": 3, "level": "easy"}),
    ("remove", {"id": 3}),
    ("remove", {"id": 2}),
    ("configure", {"settings": {"turn_seconds": 10, "locked": True}}),
    ("set_rules", {"rules": {"target": 0}}),
    ("pause", {"paused": True}),
    ("end_match", {"replay": ""}),
    ("arrange", {"ids": [3, 2, 1]}),
    ("shuffle", {}),
    ("new_invitation", {"code": ""}),
    ("hand_over", {"id": 2}),
    ("keep_hosting", {"id": 2}),
]


@pytest.mark.parametrize(("command", "fields"), HOSTING)
def test_hosting_is_the_hosts_alone_and_touches_no_card_or_total(command, fields):
    bench = Bench("Ann", "Ben", bots=["expert"])
    ann, ben = bench.deal(hands=["R1 R2", "B1", "G1"], top="R9", scores=[9, 5, 7])
    assert ben.do(command, **fields) == "not_host"
    ann.do(command, **fields)
    table = bench.table
    assert (bench.hands(), bench.match.scores, table.phase) == (["R1 R2", "B1", "G1"], [9, 5, 7], "playing")
    assert (table.setup.rules.target, table.roster.seats[2].bot) == (500, "expert")


def test_removing_a_player_revokes_the_seat_and_the_invitation():
    bench = Bench("Ann", "Ben")
    ann, ben = bench.deal(hands=["R1", "B1"], top="R9")
    ben.do("ask_transfer")
    ann.do("remove", id=2)
    assert ben.last("closed")["code"] == "removed"
    assert ann.last("table")["code"] != ben.code
    assert ann.last("table")["code"] not in str(ben.heard)
    for token, why in ((None, "invitation_changed"), (ben.last("transfer")["token"], "transfer_expired")):
        with pytest.raises(Refusal, match=why):
            Guest(bench, "Ben", token, ben.code)


def test_a_locked_table_lets_only_its_own_people_in():
    bench = Bench("Ann", "Ben")
    bench.people[0].do("configure", settings={"locked": True})
    assert [bench.enter("Cy", command).refusal for command in ("join", "watch")] == ["table_locked"] * 2
    assert Guest(bench, "Ben").seat == 1


def test_hosting_passes_on_and_a_rematch_keeps_the_table():
    bench = Bench("Ann", "Ben", bots=["easy"], target=0)
    ann, ben = bench.deal(hands=["R1", "B1", "G1"], top="R9")
    ann.move("R1")
    assert Guest(bench, "Cy").last("door")["state"] == "finished"
    ann.do("leave")
    assert ben.do("start") is None
    table = ben.last("table")
    assert (table["code"], table["phase"]) == (ben.code, "playing")
    assert [(seat["name"], seat["total"]) for seat in table["seats"]] == [("Ben", 0), ("Mango", 0)]


def test_a_bots_seat_is_open_between_rounds_if_the_host_allows_it():
    bench = Bench("Ann", bots=["normal"])
    [ann] = bench.deal(hands=["R1", "B1"], top="R9")
    wes = bench.enter("Wes", "watch")
    assert wes.do("take_seat", seat=1) == "seat_not_open"
    ann.move("R1")
    ann.do("configure", settings={"bot_seats_open": False})
    assert wes.do("take_seat", seat=1) == "seat_not_open"
    ann.do("configure", settings={})
    assert (wes.do("take_seat", seat=1), wes.seat) == (None, 1)


def test_a_link_that_moves_a_seat_expires():
    bench = Bench("Ann")
    [ann] = bench.people
    ann.do("ask_transfer")
    assert bench.table.roster.seats[0].transfer[1] == bench.clock.date() + 600
    bench.wait(600)
    assert Guest(bench, "tablet", ann.last("transfer")["token"]).last("refused")["code"] == "transfer_expired"
    assert ann.seat == 0


def test_chat_has_limits_on_length_and_rate():
    bench = Bench("Ann")
    [ann] = bench.people
    assert [ann.do("say", text=text) for text in (" ", "x" * 201)] == ["chat_blank", "chat_too_long"]
    assert [ann.do("say", text="hi") for _ in range(9)] == [None] * 8 + ["chat_too_fast"]
    assert ann.do("react", reaction="wow") == "chat_too_fast"
    bench.wait(2)
    assert ann.do("say", text="hi") is None


def test_a_deal_uses_the_secret_committed_to_and_whatever_entropy_came_in_time():
    bench = Bench("Ann", "Ben", "Cy")
    ann, ben, cy = bench.people
    shown = ann.last("table")["next_hash"]
    ben.do("entropy", hash=shown, value="b" * 32)
    cy.do("entropy", hash="0" * 64, value="c" * 32)
    ann.do("start")
    table = ann.last("table")
    assert (table["match"]["hash"], table["match"]["entropy"]) == (shown, ["b" * 32])
    assert commitment(bench.match.round.deal.secret) == shown != table["next_hash"]
