import pytest

from lastcard.table.play import MAX_ROUND_EVENTS
from tests.support.bench import Bench, Guest

POSITION = {"hands": ["R1 R2 R3", "R4 R5 R6"], "top": "R9", "deck": "Y1 Y2 Y3 Y4"}


def test_with_friends_a_bot_makes_the_one_move_that_ran_out_of_time():
    bench = Bench("Ann", "Ben")
    ann, _ = bench.deal(**POSITION)
    bench.wait(29.9)
    assert bench.match.hand_sizes == [3, 3]
    bench.wait(0.1)
    assert ann.last("update")["stand_in"]
    assert ann.last("update")["clock_ms"] == 30_000
    bench.wait(59.9)
    assert bench.match.hand_sizes == [2, 2]


def test_against_bots_alone_there_is_no_clock_and_a_bot_takes_a_second():
    bench = Bench("Ann", bots=["normal"])
    [ann] = bench.deal(**POSITION)
    bench.wait(86_400)
    ann.move("R1")
    bench.wait(0.99)
    assert bench.match.hand_sizes == [2, 3]
    bench.wait(0.02)
    assert bench.match.hand_sizes == [2, 2]


def test_a_stand_in_is_the_ordinary_bot_and_calls_uno():
    bench = Bench("Ann", "Ben", bots=["expert", "easy"])
    bench.deal(hands=["R1 R2", "B4", "B5", "B6"], top="R9", deck="Y1 Y2")
    bench.wait(30)
    assert bench.match.hand_sizes[0] == 1
    assert list(bench.table._bots) == ["normal"]


def test_a_bot_keeps_the_seat_of_someone_who_is_away_until_they_return():
    bench = Bench("Ann", "Ben")
    ann, ben = bench.deal(**POSITION)
    ann.drop()
    assert ben.last("table")["seats"][0]["attendance"] == "away"
    bench.wait(15)
    assert bench.match.hand_sizes == [2, 3]
    assert ben.last("table")["host"] == ben.member.id
    stranger = bench.enter("Cy", "watch")
    assert stranger.do("take_seat", seat=0) == "seat_not_open"
    ann = Guest(bench, "Ann")
    ben.move("R4")
    bench.wait(29)
    assert (ann.seat, bench.match.hand_sizes) == (0, [2, 2])


def test_a_penalty_reaches_someone_who_has_left_and_the_order_stands():
    bench = Bench("Ann", "Ben", "Cy")
    ann, ben, _ = bench.deal(hands=["RD R2 R3", "B4", "B5"], top="R9", deck="Y1 Y2")
    ben.do("leave")
    ann.move("RD")
    assert (bench.hands()[1], bench.match.turn) == ("B4 Y1 Y2", 2)


def test_with_nobody_there_nothing_is_played_and_the_clock_starts_afresh():
    bench = Bench("Ann", "Ben")
    people = bench.deal(**POSITION)
    bench.enter("Wes", "watch")
    bench.wait(25)
    for person in people:
        person.drop()
    bench.wait(86_400)
    assert Guest(bench, "Ben").last("view")["table"]["clock_ms"] == 30_000
    assert bench.match.hand_sizes == [3, 3]


def test_after_a_restart_everyone_gets_a_fresh_clock():
    bench = Bench("Ann", "Ben")
    bench.people[0].do("start")
    bench.wait(29)
    bench.restart()
    bench.wait(500)
    assert Guest(bench, "Ann").last("view")["table"]["clock_ms"] == 30_000


def test_a_pause_stops_moves_and_the_clock():
    bench = Bench("Ann", "Ben")
    ann, _ = bench.deal(**POSITION)
    bench.wait(29)
    ann.do("pause", paused=True)
    bench.wait(600)
    assert ann.move("R1") == "paused"
    ann.do("pause", paused=False)
    assert ann.last("table")["clock_ms"] == 30_000


def test_nobody_holds_up_the_next_round():
    bench = Bench("Ann", "Ben")
    ann, ben = bench.deal(hands=["R1", "B2"], top="R9")
    ann.move("R1")
    ben.do("ready", round=1)
    bench.wait(15)
    assert bench.match.round_number == 2
    assert ann.do("ready", round=1) == "stale"


def test_a_repeated_move_changes_nothing_and_chat_voids_no_move():
    bench = Bench("Ann", "Ben")
    ann, ben = bench.deal(hands=["RS RS R3", "B2"], top="R9")
    position = bench.table.play.position
    ben.do("say", text="hello")
    bench.enter("Wes", "watch")
    assert [ann.do("move", position=position, move="RS") for _ in range(2)] == [None, "stale"]
    assert bench.hands()[0] == "RS R3"


def test_of_two_jump_ins_the_first_wins_and_the_other_costs_nothing():
    bench = Bench("Ann", "Ben", "Cy", jump_in=True)
    _, ben, cy = bench.deal(hands=["B1", "R9 B2 B3", "R9 B4 B5"], top="R9", deck="Y1 Y2")
    position = bench.table.play.position
    assert [person.do("move", position=position, move="R9") for person in (cy, ben)] == [None, "stale"]
    assert bench.hands() == ["B1", "R9 B2 B3", "B4 B5"]


@pytest.mark.parametrize(("hands", "least", "most"), [("R9 B1 B2|R1 R2 R3|B5", 2, 2), ("B1|R1 R2 R3|R9 B5 B6", 1, 2)])
def test_bots_leave_time_to_jump_in_and_jump_at_human_speed(hands, least, most):
    bench = Bench("Ann", bots=["normal", "normal"], jump_in=True)
    bench.people[0].do("configure", settings={"pace_ms": 0})
    bench.deal(hands=hands.split("|"), top="R9", turn=1)
    assert least <= bench.room._runner.timing.due - bench.clock.now() <= most


def test_bots_finish_a_round_that_players_would_keep_going_for_ever():
    bench = Bench("Ann", "Ben")
    ann, _ = bench.deal(**POSITION)
    history = bench.match.round.history
    history += history * MAX_ROUND_EVENTS
    ann.do("rename", name="Annie")
    assert ann.move("R1") == "not_now"
    bench.wait(10)
    assert bench.table.phase == "scoreboard"


@pytest.mark.parametrize(
    ("command", "seconds_left"),
    [({"kind": "move", "position": 2, "move": "R1"}, 30), ({"kind": "say", "text": "hi"}, 10)],
)
def test_no_clock_runs_while_a_commit_hangs(command, seconds_left):
    bench = Bench("Ann", "Ben")
    ann, ben = bench.deal(**POSITION)
    bench.wait(20)
    bench.hanging = True
    ann.do(**command)
    position = bench.table.play.position
    bench.wait(120)
    bench.hanging = False
    bench.commit()
    assert ben.last("table")["clock_ms"] == seconds_left * 1000
    bench.wait(seconds_left - 0.1)
    assert bench.table.play.position == position
    bench.wait(0.2)
    assert ben.last("update")["stand_in"]


def test_nobody_counts_as_gone_while_a_commit_hangs():
    bench = Bench("Ann", "Ben")
    ann, ben = bench.deal(**POSITION)
    bench.hanging = True
    ann.drop()
    bench.wait(120)
    bench.hanging = False
    bench.commit()
    bench.wait(14.9)
    assert (ben.last("table")["seats"][0]["attendance"], bench.match.hand_sizes) == ("away", [3, 3])


def test_bots_still_play_when_every_commit_is_slow():
    bench = Bench("Ann", bots=["normal"] * 2)
    bench.deal(hands=["B1", "R1 R2 R3", "R4 R5 R6"], top="R9", turn=1)
    bench.hanging = True
    for _ in range(10):
        bench.room.begin_commit()
        bench.wait(1.5)
        bench.room.committed(bench.clock.now())
    assert bench.match.hand_sizes == [1, 2, 2]


def test_talking_over_a_slow_database_does_not_keep_a_clock_from_running_out():
    bench = Bench("Ann", "Ben")
    _, ben = bench.deal(**POSITION)
    for _ in range(2):
        bench.hanging = True
        ben.do("react", reaction="hurry")
        bench.wait(1.1)
        bench.hanging = False
        bench.commit()
        bench.wait(20)
    assert bench.match.hand_sizes == [2, 3]


@pytest.mark.parametrize("asleep", [5, 60])
def test_clocks_start_afresh_after_a_sleep(asleep):
    bench = Bench("Ann", "Ben")
    ann, _ = bench.deal(**POSITION)
    bench.wait(20)
    bench.clock.sleep(asleep)
    bench.room.notice_sleep() if asleep == 5 else bench.wait(0)
    bench.commit()
    assert ann.last("table")["clock_ms"] == 30_000
    bench.wait(29.9)
    assert bench.match.hand_sizes == [3, 3]


def test_a_call_or_a_chat_line_buys_no_time():
    bench = Bench("Ann", "Ben")
    ann, _ = bench.deal(hands=["R1 R2", "B1"], top="R9")
    bench.wait(20)
    ann.do("say", text="hmm")
    ann.move("uno")
    assert ann.last("update")["clock_ms"] == 10_000
