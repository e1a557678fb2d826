"""What lets a client send a command again after a cut."""

from tests.support.bench import Bench


def kinds_after(guest, kind, **fields):
    since = len(guest.heard)
    guest.do(kind, **fields)
    return [message["t"] for message in guest.heard[since:]]


def test_a_receipt_follows_the_answer_and_goes_to_the_sender_alone():
    ann, ben = Bench("Ann", "Ben").people
    assert kinds_after(ann, "add_bot", ref=7) == ["table", "receipt"]
    assert ann.heard[-1] == {"t": "receipt", "ref": 7}
    assert kinds_after(ann, "add_bot") == ["table"]
    assert kinds_after(ben, "add_bot", ref=1) == ["refused", "receipt"]
    assert kinds_after(ben, "leave", ref=2) == ["closed"]
    assert [message["ref"] for message in ben.heard if message["t"] == "receipt"] == [1]


def test_a_receipt_waits_for_the_commit():
    bench = Bench("Ann")
    bench.hanging = True
    assert kinds_after(bench.people[0], "say", text="hello", ref=1) == []
    bench.hanging = False
    bench.commit()
    assert [message["t"] for message in bench.people[0].heard[-2:]] == ["chat", "receipt"]


def test_a_line_that_names_what_it_follows_is_said_once():
    bench = Bench("Ann", "Ben")
    ann, ben = bench.people
    assert [guest.do("say", text=" hi", after=0) for guest in (ann, ben, ann)] == [None, None, "stale"]
    assert [ann.do("say", text="hi", after=2), ann.do("say", text="hi")] == [None, None]
    assert len(bench.table.chat.lines) == 4
