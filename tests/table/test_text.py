import pytest
from hypothesis import given
from hypothesis import strategies as st

from lastcard.table.codes import read_code
from lastcard.table.refusals import Refusal
from lastcard.table.text import NAME_LENGTH, clean_name, told_apart


@pytest.mark.parametrize("name", ["Zoë", "李雷", "محمد", "Ольга", "प्रिया", "می\u200cنا", "👩\u200d🚀", "<b>'\";--"])
def test_names_in_any_script_stay_as_typed(name):
    assert clean_name(f"  {name}\r\n") == name


@pytest.mark.parametrize("name", ["", "  ", "\u200b\u200d", "\u3164", "\u2800", "\u202e", "\ufe0f", "\u0301", "\x1b\0"])
def test_blank_and_invisible_names_are_refused(name):
    with pytest.raises(Refusal, match="name_blank"):
        clean_name(name)


@pytest.mark.parametrize("alike", ["Ann", "ANN", "\u0410nn", "A\u200dnn", "\uff21nn", "A nn"])
def test_names_that_look_alike_are_told_apart(alike):
    assert told_apart(alike, ["Ann"]) == f"{alike} 2"


@given(st.text(max_size=NAME_LENGTH))
def test_ten_people_with_one_name_all_get_their_own(typed):
    try:
        name = clean_name(typed)
    except Refusal:
        name = "x" * NAME_LENGTH
    names = []
    for _ in range(10):
        names.append(told_apart(name, names))
    assert len(set(names)) == 10
    assert max(map(len, names)) <= NAME_LENGTH


@pytest.mark.parametrize(
    "typed",
    [
        "K7QX-M3HA",
        " k7qx m3ha\r\n",
        "k 7 q x m 3 h a",
        "K7QX\u2013M3HA",
        "http://10.0.0.2:8108/t/k7qx-m3ha/?x=1",
        "Join my game: https://a.example/t/K7QX-M3HA see you!",
        "(https://a.example/t/K7QX-M3HA).",
        "Table code K7QX-M3HA",
        "what K7QX M3HA",
        "Código de mesa\r\nk7qx m3ha, ¡ven!",
        "Walk away from that call: K7QXM3HA, at 8",
        "2468 4682, or rather K7QX-M3HA",
    ],
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert read_code(typed) == "K7QX-M3HA"


@pytest.mark.parametrize(
    "typed", ["", "K7QX", "K7QX-M3HAA", "http://10.0.0.2/", "Table code K7QX-M3H", "see you at /t/ K7QX"]
)
def test_what_holds_no_code(typed):
    assert read_code(typed) is None


def test_names_that_the_page_shows_alike_are_told_apart():
    assert told_apart("Jugador", ["Player", "Jogador 2"]) == "Jugador 3"


def test_a_long_run_of_accents_is_refused_before_it_is_tidied(monkeypatch):
    assert clean_name(" " * 2000 + "e\u0301" * 32 + " " * 1000) == "é" * 32
    monkeypatch.setattr("lastcard.table.text._tidy", None)
    with pytest.raises(Refusal, match="name_too_long"):
        clean_name("a" + "\u0301\u0316" * 1000)
