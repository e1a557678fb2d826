"""Each part of a table has one owner, and a new command is saved and told without asking."""

import ast
from pathlib import Path

from lastcard.table import commands
from lastcard.table.actions import dispatch
from tests.support.bench import Bench

SOURCE = Path(__file__).parents[2] / "src/lastcard"
# What a function fills in for someone else: a message that it is building, and a client's place at the table.
HANDED_ON = {("views.py", "view"), ("presence.py", "client")}
MUTATORS = {"append", "extend", "insert", "discard", "pop", "clear", "sort", "update", "setdefault"}


def changed_attributes(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            target = node if isinstance(node, ast.Attribute) else node.value
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", None) in MUTATORS:
            target = node.func.value
        else:
            continue
        if isinstance(target, ast.Attribute):
            yield ast.unparse(target.value), ast.unparse(target)


def test_nothing_changes_a_field_of_another_object():
    strays = {
        (path.name, target)
        for folder in ("table", "runtime")
        for path in (SOURCE / folder).rglob("*.py")
        for owner, target in changed_attributes(ast.parse(path.read_text(encoding="utf-8")))
        if owner != "self" and (path.name, owner) not in HANDED_ON and path.name != "formats.py"
    }
    assert strays == {("play.py", "self.round.moves")}


def test_an_action_that_only_changes_the_table_is_saved_told_and_timed(monkeypatch):
    monkeypatch.setitem(dispatch._ACTIONS, commands.AskHint, lambda table, *_: table.change_setup(paused=True))
    bench = Bench("Ann", "Ben")
    ann, ben = bench.people
    ann.do("start")
    ann.do("hint")
    assert (ben.last("table")["paused"], ben.last("table")["clock_ms"]) == (True, None)
    bench.restart()
    assert bench.table.setup.paused
