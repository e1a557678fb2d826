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
    assert (result(ann)["winners"], result(ann)["players"][1]["forfeited"]) == ([1], True)
    assert (ann.last("table")["seats"][1]["rounds_won"], counted(bench, "Ben")) == (0, (0, 0))


@pytest.mark.parametrize(("going", "counts"), [("drop", (1, 1)), ("think", (1, 1)), ("leave", (0, 0))])
def test_a_stand_ins_last_card_costs_the_win_only_of_someone_who_left(going, counts):
    bench = Bench("Ann", "Ben", target=0)
    _, ben = bench.deal(hands=["B1", "RS R1"], top="R9", turn=1)
    for move in ("uno", "RS"):
        ben.move(move)
    {"drop": ben.drop, "think": lambda: None, "leave": lambda: ben.do("leave")}[going]()
    bench.wait(30)
    assert counted(bench, "Ben") == counts


def test_coming_back_for_the_last_card_wins_that_round_and_not_the_match_and_a_rematch_starts_level():
    bench = Bench("Ann", "Ben")
    ann, ben = bench.people
    ann.do("start")
    ben.do("leave")
    for number in (1, 2):
        win_round(bench, 1)
        ann.do("ready", round=number)
    ben = Guest(bench, "Ben")
    for expected in ((0, 1), (1, 1)):
        bench.saved.clear()
        bench.deal(hands=["B9", "R1"], top="R9", turn=1, scores=[499, 0])
        ben.move("R1")
        assert counted(bench, "Ben") == expected


def test_who_made_each_move_survives_a_restart():
    bench = Bench("Ann", "Ben")
    bench.people[0].do("start")
    bench.wait(65)
    before = bench.table.play.own_moves_ahead()
    bench.restart()
    assert bench.table.play.own_moves_ahead() == before
    assert sum(before) <= -2
