import copy
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from lastcard import Record, RecordError, Rules, replay
from lastcard.cli import app
from lastcard.game.record import MAX_BYTES
from tests.support.games import EVERY_COMBINATION, recorded_match, seeds, table_sizes

RECORD = recorded_match(10, Rules(), seed=3)
TEXT = json.dumps(RECORD)
RESHUFFLED = next(index for index, played in enumerate(RECORD["rounds"]) if len(played["shuffles"]) > 1)


@pytest.fixture
def verify(tmp_path):
    def run(data):
        (tmp_path / "record.json").write_bytes(data)
        result = CliRunner().invoke(app, ["verify", str(tmp_path / "record.json")], catch_exceptions=False)
        return result.exit_code, result.output

    return run


@settings(max_examples=20)
@given(table_sizes, st.sampled_from(EVERY_COMBINATION), seeds)
def test_any_match_plays_back_from_its_record(players, rules, seed):
    record = recorded_match(players, rules, seed)
    *_, (match, _) = replay(Record.parse(json.dumps(record).encode()))
    assert (match.scores, match.winners) == (record["rounds"][-1]["totals"], record["winners"])


def test_a_record_saved_again_by_an_editor_verifies_the_same(verify):
    status, output = verify(TEXT.encode())
    assert status == 0
    assert all(played["hash"] in output for played in RECORD["rounds"])
    indented = json.dumps(RECORD, indent="\t", sort_keys=True).replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16"):
        assert verify(indented.encode(encoding)) == (0, output)


@pytest.mark.parametrize(
    ("place", "field", "change", "message"),
    [
        (1, "secret", lambda _: "0" * 64, "Round 2: the secret does not have the hash"),
        (1, "entropy", lambda _: ["ab" * 16], "Round 2: shuffle 0"),
        (0, "dealer", lambda seat: seat + 1, "Round 1: the dealer should be"),
        (RESHUFFLED, "shuffles", lambda all_: [all_[0], "R1", *all_[2:]], "shuffle 1 is not"),
        (0, "shuffles", lambda all_: [*all_, "R1"], "shuffles, but play needs"),
        (0, "moves", lambda moves: moves[1:], "Round 1, move 1"),
        (0, "moves", lambda moves: ["\x1b[2J", *moves], "is not a seat and a move"),
        (0, "moves", lambda moves: moves[:-1], "before anyone has gone out"),
        (0, "moves", lambda moves: [*moves, "0 draw"], "The round is over"),
        (1, "points", lambda points: points[::-1], "Round 2: the points should be"),
        (1, "totals", lambda totals: [0, *totals], "Round 2: the totals should be"),
        (1, "players", lambda names: names[1:], "it has 9 players"),
        (None, "winners", lambda _: [], "as winners, but play gives"),
        (None, "rounds", lambda rounds: rounds * 2, "already over"),
        (None, "rules", lambda rules: {**rules, "target": -1}, "malformed"),
        (None, "rules", lambda rules: {**rules, "stackng": True}, "unknown field `stackng`"),
        (None, "version", lambda _: 3, "has version 3"),
    ],
)
def test_the_first_fault_is_named(verify, place, field, change, message):
    record = copy.deepcopy(RECORD)
    part = record if place is None else record["rounds"][place]
    part[field] = change(part[field])
    status, output = verify(json.dumps(record).encode())
    assert (status, "\x1b" in output) == (1, False)
    assert message in output.splitlines()[-1]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (lambda: TEXT[:500].encode(), "cut short"),
        (lambda: b"", "empty"),
        (lambda: b"\x89PNG\r\n\x1a\n\xff", "not JSON"),
        (lambda: b'{"name": "left-pad"}', "not a Last Card record"),
        (lambda: b"[" * 100_000, "nested too deeply"),
        (lambda: bytes(MAX_BYTES + 1), "too large"),
    ],
)
def test_what_is_no_record_gets_one_clear_line(verify, data, message):
    status, output = verify(data())
    [line] = output.splitlines()
    assert status == 1
    assert message in line


@given(st.integers(0, len(TEXT) - 1), st.binary(max_size=3))
def test_damage_anywhere_raises_nothing_but_a_record_error(place, junk):
    data = TEXT.encode()
    try:
        *_, (match, _) = replay(Record.parse(data[:place] + junk + data[place + 1 :]))
    except RecordError as error:
        assert str(error)
    else:
        assert match.winners == RECORD["winners"]


def test_a_record_with_a_latecomer_verifies_as_version_2_and_only_on_the_worst_total(verify):
    record = json.loads((Path(__file__).parents[1] / "fixtures/format-3/record.json").read_bytes())
    assert [len(played["players"]) for played in record["rounds"][:2]] == [3, 4]
    assert verify(json.dumps(record).encode())[0] == 0
    assert "it has 4 players, but round 1 has 3" in verify(json.dumps(record | {"version": 1}).encode())[1]
    record["rounds"][1]["totals"][3] = record["rounds"][1]["points"][3]
    assert "Round 2: the totals should be" in verify(json.dumps(record).encode())[1]


def test_the_report_shows_what_no_hash_covers(verify):
    record = recorded_match(2, Rules(stacking=True, target=0), 1)
    [played], [winner] = record["rounds"], record["winners"]
    played["players"] = ["Ann", "Ben\nWinner: \x1b[2JBen"]
    names = ["'Ann'", r"'Ben\nWinner: \x1b[2JBen'"]
    lines = verify(json.dumps(record).encode())[1].splitlines()
    assert lines[0] == "Rules: stacking; one round, first out wins"
    assert lines[2] == f"  totals   {names[0]} {played['totals'][0]}, {names[1]} {played['totals'][1]}"
    assert lines[5] == f"Winner: {names[winner]}"


@pytest.mark.parametrize("entropy", ["ab" * 16, "cd" * 16, "ef" * 16])
def test_changed_entropy_is_not_blamed_on_the_dealer(verify, entropy):
    record = copy.deepcopy(RECORD)
    record["rounds"][0]["entropy"] = [entropy]
    output = verify(json.dumps(record).encode())[1]
    assert ("the entropy or that shuffle has been changed" in output, "dealer should" in output) == (True, False)
