"""What happened keeps the name of whoever did it, and a stand-in's win is nobody's."""

import json

import pytest

from tests.support.bench import Bench, Guest


def names(players):
    return [player["name"] for player in players]


def result(person):
    return person.last("table")["match"]["result"]


def counted(bench, device):
    """Matches won and rounds won, as the home page adds them up."""
    [row] = [
        row for change in bench.saved if change.snapshot for row in change.snapshot.results if row.device == device
    ]
    return row.won, row.rounds_won


def win_round(bench, seat, scores=(0, 0)):
    """A bot plays the last card, if the seat's person does not."""
    bench.deal(hands=["R1", "B9"][:: -1 if seat else 1], top="R9", turn=seat, scores=scores)
    bench.wait(30)
    assert bench.match.round_winner == seat


def test_a_winner_who_is_removed_has_still_won():
    bench = Bench("Ben", "Ann", target=0)
    ben, ann = bench.deal(hands=["B1", "R1"], top="R9", turn=1)
    ann.move("R1")
    ben.do("remove", id=2)
    assert names(ben.last("table")["seats"]) == ["Ben", "Mango"]
    assert (names(result(ben)["players"]), result(ben)["winners"]) == (["Ben", "Ann"], [1])


def test_taking_a_bots_seat_does_not_take_its_win_or_its_moves():
    bench = Bench("Ann", bots=["normal"])
    wes = bench.enter("Wes", "watch")
    win_round(bench, 1)
    wes.do("take_seat", seat=1)
    view = wes.last("view")
    assert view["table"]["match"]["result"]["players"][1] == {"id": 2, "name": "Mango", "bot": "normal"}
    assert [(kept["events"], names(kept["players"])) for kept in view["lineups"]] == [(3, ["Ann", "Mango"])]
    assert (len(view["recent"]), view["table"]["seats"][1]["rounds_won"]) == (3, 0)


def test_moves_made_before_a_removal_stay_their_makers_after_a_restart_and_in_the_replay():
    bench = Bench("Ann", "Ben", "Cy")
    ann = bench.people[0]
    ann.do("start")
    bench.wait(65)
    made = len(bench.match.round.history)
    ann.do("remove", id=2)
    ann.do("remove", id=3)
    bench.restart()
    ann = Guest(bench, "Ann")
    assert [(kept["events"], names(kept["players"])) for kept in ann.last("view")["lineups"]] == [
        (made, ["Ann", "Ben", "Cy"])
    ]
    ann.do("configure", settings={"turn_seconds": 10})
    bench.wait(86_400)
    [row] = bench.saved[-1].snapshot.rounds
    assert [names(kept["players"]) for kept in json.loads(row.data)["lineups"]] == [
        ["Ann", "Ben", "Cy"],
        ["Ann", "Mango", "Pixel"],
    ]


@pytest.mark.parametrize("going", ["leave", "drop"])
def test_a_stand_ins_win_does_not_count_for_someone_who_went(going):
    bench = Bench("Ann", "Ben", target=0)
    ann, ben = bench.people
    ann.do("start")
    ben.do("leave") if going == "leave" else ben.drop()
    win_round(bench, 1)
    assert (result(ann)["winners"], result(ann)["players"][1]["stand_in"]) == ([1], True)
    assert (ann.last("table")["seats"][1]["rounds_won"], counted(bench, "Ben")) == (0, (0, 0))


def test_a_win_counts_for_someone_who_came_back_even_if_the_clock_played_their_last_card():
    bench = Bench("Ann", "Ben", target=0)
    ann, ben = bench.people
    ann.do("start")
    ben.do("leave")
    Guest(bench, "Ben")
    win_round(bench, 1)
    assert ann.last("update")["stand_in"]
    assert counted(bench, "Ben") == (1, 1)


@pytest.mark.parametrize(("going", "counts"), [("drop", (1, 3)), ("leave", (0, 2))])
def test_a_failed_connection_in_the_last_round_does_not_cost_the_match_but_leaving_does(going, counts):
    bench = Bench("Ann", "Ben")
    ann, ben = bench.people
    for number in (1, 2):
        win_round(bench, 1)
        for person in (ann, ben):
            person.do("ready", round=number)
    ben.do("leave") if going == "leave" else ben.drop()
    win_round(bench, 1, scores=[499, 0])
    assert counted(bench, "Ben") == counts
