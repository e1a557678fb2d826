"""Getting a seat back on another browser: by someone's word, or by a link."""

import pytest

from tests.support.bench import Bench, Guest

HANDS = ["R1 R2", "B1 B2", "G1 G2"]


@pytest.fixture
def bench():
    bench = Bench("Ann", "Ben", "Cy")
    bench.deal(hands=HANDS, top="R9")
    return bench


def claimable(visitor):
    return [person["name"] for person in visitor.last("door").get("claimable", [])]


def knock(bench, member_id=2, device="safari", **origin):
    visitor = Guest(bench, device, **origin)
    assert visitor.do("claim", id=member_id) is None
    return visitor, visitor.last("door")["knock"]["id"]


def test_the_host_lets_an_absent_player_back_in_and_no_card_is_shown_before(bench):
    ann, ben, cy = bench.people
    early = Guest(bench, "early")
    assert (claimable(early), early.do("claim", id=2)) == ([], "seat_not_open")
    ben.drop()
    assert claimable(early) == ["Ben"]
    safari, knock_id = knock(bench)
    assert cy.table["knocks"] == [{"id": knock_id, "name": "Ben", "claims": 2}]
    assert [who.do("let_in", id=knock_id) for who in (safari, cy)] == ["not_seated", "not_host"]
    assert "B1" not in str(safari.heard)
    assert [ann.do("let_in", id=knock_id) for _ in range(2)] == [None, "stale"]
    assert (safari.last("view")["you"], safari.last("view")["hand"]) == (2, ["B1", "B2"])
    assert cy.table["notices"] == [{"what": "vouched_for", "id": 2, "name": "Ben", "by": "Ann"}]
    assert bench.saved[-2].snapshot.devices == ["Ann", "safari", "Cy"]


@pytest.mark.parametrize("seconds", [0, 15])
def test_any_player_answers_while_the_host_is_absent(bench, seconds):
    ann, _, cy = bench.people
    ann.drop()
    bench.wait(seconds)
    localhost, knock_id = knock(bench, 1)
    assert cy.do("let_in", id=knock_id) is None
    assert localhost.table["host"] == localhost.last("view")["you"] == 1


def test_a_knock_outlasts_its_connection_and_a_restart_and_works_at_a_locked_table(bench):
    ann, ben, _ = bench.people
    ann.do("configure", settings={"locked": True})
    ben.drop()
    safari, knock_id = knock(bench)
    safari.drop()
    bench.restart()
    assert Guest(bench, "Ann").do("let_in", id=knock_id) is None
    assert Guest(bench, "safari").seat == 1


@pytest.mark.parametrize("ending", ["return", "withdraw", "turn_away", "expiry"])
def test_a_knock_that_is_over_cannot_be_answered(bench, ending):
    ann, ben, _ = bench.people
    ann.do("pause", paused=True)
    ben.drop()
    safari, knock_id = knock(bench)
    if ending == "return":
        Guest(bench, "Ben")
    elif ending == "withdraw":
        safari.do("withdraw")
    elif ending == "turn_away":
        ann.do("turn_away", id=knock_id)
        assert safari.last("refused")["code"] == "turned_away"
    else:
        bench.wait(601)
    assert ann.do("let_in", id=knock_id) == "stale"
    assert ("knock" in safari.last("door"), "knocks" in ann.table, safari.seat) == (False, False, None)


def test_a_watcher_can_say_who_they_are(bench):
    ann, ben, _ = bench.people
    ben.drop()
    watcher = bench.enter("Benjamin", "watch")
    watcher.do("claim", id=2)
    ann.do("let_in", id=ann.table["knocks"][0]["id"])
    assert (watcher.last("view")["hand"], ann.table["watchers"]) == (["B1", "B2"], [])


def test_a_browser_that_never_gave_its_seat_up_can_take_it_back_and_an_impostor_cannot(bench):
    ann, ben, _ = bench.people
    ben.drop()
    impostor, knock_id = knock(bench, device="impostor")
    ann.do("let_in", id=knock_id)
    impostor.do("ask_transfer")
    accomplice = Guest(bench, "accomplice", impostor.last("transfer")["token"])
    ann.do("new_invitation", code=ann.code)
    real = Guest(bench, "Ben", code=ben.code)
    assert (real.seat, claimable(real)) == (None, ["Ben"])
    real.do("claim", id=2)
    assert (real.seat, accomplice.last("closed")["code"]) == (1, "seat_moved")
    assert [claimable(Guest(bench, name)) for name in ("impostor", "accomplice")] == [[], []]


def test_whoever_was_wrongly_let_in_has_no_right_to_the_seat_and_a_rival_is_told(bench):
    ann, ben, _ = bench.people
    ben.drop()
    (impostor, wrong), (safari, _) = knock(bench, device="impostor"), knock(bench)
    ann.do("let_in", id=wrong)
    assert safari.last("refused")["code"] == "turned_away"
    impostor.drop()
    ann.do("let_in", id=knock(bench)[1])
    assert Guest(bench, "impostor").do("claim", id=2) == "seat_not_open"


def test_only_the_owner_may_let_their_own_browser_into_a_seat(bench):
    ann, ben, cy = bench.people
    cy.drop()
    assert ann.do("let_in", id=knock(bench, 3, "borrowed", browser="Ann")[1]) is None
    ann.drop()
    assert ben.do("let_in", id=knock(bench, 1, "second tab", browser="Ben")[1]) == "own_browser"


@pytest.mark.parametrize("dealt", [False, True])
def test_an_owner_gets_the_table_back_whatever_was_done_in_her_seat(dealt):
    bench = Bench("Ann", "Ben")
    ann, ben = bench.deal(hands=HANDS[:2], top="R9") if dealt else bench.people
    ann.drop()
    impostor, knock_id = knock(bench, 1, "private window")
    ben.do("let_in", id=knock_id)
    impostor.do("leave")
    assert ben.do("remove", id=1) == ("owner_stays" if dealt else None)
    ben.do("configure", settings={"locked": True, "approval": True})
    ben.do("new_invitation", code=ben.table["code"])
    back = Guest(bench, "Ann", code=ann.code)
    assert (back.do("claim", id=1) if dealt else back.do("join", name="Ann")) is None
    assert back.table["host"] == back.table["owner"] == back.last("view")["you"]


def test_a_second_player_on_a_browser_needs_neither_their_secret_nor_the_new_invitation():
    bench = Bench("Ann")
    [ann] = bench.people
    bench.enter("Kid", browser="tablet").drop()
    ann.do("new_invitation", code=ann.code)
    tablet = Guest(bench, "tablet", code=ann.code)
    assert tablet.last("door")["key"] == ann.table["key"]
    tablet.do("claim", id=2)
    assert tablet.seat == 1


def test_a_preview_spends_no_link_and_says_what_would_happen(bench):
    _, ben, _ = bench.people
    ben.do("ask_transfer")
    token = ben.last("transfer")["token"]
    assert Guest(bench, "scanner", token, preview=True).last("offer")["name"] == "Ben"
    for preview in (True, False):
        assert Guest(bench, "Cy", token, preview=preview).last("refused")["code"] == "already_seated"
    assert Guest(bench, "tablet", token).seat == 1
    assert [message["t"] for message in Guest(bench, "tablet", token).heard] == ["view"]
    assert Guest(bench, "Cy", token, preview=True).last("refused")["code"] == "transfer_expired"
    assert claimable(Guest(bench, "Ben")) == []


@pytest.mark.parametrize(("others", "expected"), [(1, ["b", "c", "a"]), (9, ["b", *"c" * 9])])
def test_the_new_devices_randomness_goes_into_the_deal_and_the_old_ones_too_if_there_is_room(others, expected):
    bench = Bench("Ann", *(f"Friend {number}" for number in range(others)))
    ann, *friends = bench.people
    shown = ann.table["next_hash"]
    for person, digit in [(ann, "a"), *((friend, "c") for friend in friends)]:
        person.do("entropy", hash=shown, value=digit * 32)
    ann.do("ask_transfer")
    tablet = Guest(bench, "tablet", ann.last("transfer")["token"])
    tablet.do("entropy", hash=shown, value="b" * 32)
    tablet.do("start")
    assert tablet.table["match"]["entropy"] == [digit * 32 for digit in expected]
