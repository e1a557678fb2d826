"""New seats between rounds: P4."""

import pytest

from tests.support.bench import Bench, Guest


def ask_for_seat(bench, name="Cy"):
    guest = Guest(bench, name)
    guest.refusal = guest.do("watch", name=name, wants_seat=True)
    return guest


@pytest.mark.parametrize(("scoring", "totals"), [("caught", [10, 27, 27]), ("collect", [17, 20, 17])])
def test_a_latecomer_waits_for_the_round_to_end_and_starts_on_the_worst_total(scoring, totals):
    bench = Bench("Ann", "Ben", scoring=scoring)
    ann, ben = bench.deal(hands=["R1", "B7"], top="R9", scores=[10, 20])
    cy = ask_for_seat(bench)
    assert (ben.table["watchers"], ben.notices[-1]) == ([{"id": 3, "name": "Cy", "waiting": True}], ("waiting", "Cy"))
    ann.move("R1")
    assert ([seat["total"] for seat in ben.table["seats"]], cy.last("view")["hand"]) == (totals, [])
    assert (cy.do("hint"), cy.move("draw")) == ("hints_off", "no_such_seat")
    cy.do("entropy", hash=cy.table["next_hash"], value="c" * 32)
    for person in (ann, ben, cy):
        person.do("ready", round=1)
    assert (len(cy.last("update")["hand"]), cy.table["match"]["entropy"]) == (7, ["c" * 32])
    bench.restart()
    assert bench.match.scores == totals


def test_without_the_hosts_leave_a_latecomer_waits_for_it_or_for_the_rematch():
    bench = Bench("Ann", "Ben", target=50)
    ann, _ = bench.deal(hands=["R1", "B7"], top="R9")
    ann.do("configure", settings={"new_seats_open": False})
    cy = ask_for_seat(bench)
    ann.move("R1")
    assert cy.seat is None
    ann.do("configure", settings={})
    assert cy.seat == 2
    for person in (*bench.people, cy):
        person.do("ready", round=1)
    ann.do("configure", settings={"new_seats_open": False})
    dee = ask_for_seat(bench, "Dee")
    bench.deal(hands=["R1", "W", "B1"], top="R9")
    ann.move("R1")
    assert [row.device for row in bench.saved[-1].snapshot.results] == ["Ann", "Ben", "Cy"]
    ann.do("start")
    assert len(dee.last("update")["hand"]) == 7


@pytest.mark.parametrize("how", ["leave", "remove"])
def test_a_latecomer_who_goes_before_the_deal_leaves_no_seat_behind(how):
    bench = Bench("Ann", "Ben")
    ann, _ = bench.deal(hands=["R1", "B7"], top="R9")
    ann.move("R1")
    cy, dee = ask_for_seat(bench), ask_for_seat(bench, "Dee")
    assert (cy.do("leave") if how == "leave" else ann.do("remove", id=3)) is None
    assert (bench.seated(), dee.seat) == (["Ann", "Ben", "Dee"], 2)


def test_the_first_to_wait_gets_the_seat_that_comes_free_and_a_locked_table_offers_none():
    bench = Bench("Ann", bots=["easy"] * 9)
    [ann] = bench.people
    cy, dee = ask_for_seat(bench), ask_for_seat(bench, "Dee")
    ann.do("remove", id=2)
    assert (cy.seat, dee.seat) == (9, None)
    ann.do("configure", settings={"locked": True})
    ann.do("remove", id=3)
    assert (dee.seat, "free_seat" in dee.table) == (None, False)
    assert dee.do("wait_for_seat", waiting=True) == "table_locked"
