"""Faults to put into the server, to show that the simulation catches them."""

from unittest.mock import patch

from lastcard.game.round import Round
from lastcard.runtime.room import Room
from lastcard.table import commands, dispatch, pacing, play, views


def _after(owner, name, spoil):
    """Passes a function's result and arguments through `spoil`."""
    original = getattr(owner, name)
    return lambda: patch.object(owner, name, lambda *arguments: spoil(original(*arguments), *arguments))


def _send_early(change, room):
    room.committed()
    return change


def _drop_calls(change, _room):
    change.log = "".join(line for line in change.log.splitlines(keepends=True) if "uno" not in line)
    return change


def _show_watchers_a_hand(view, table, _info, _member, seat):
    if seat is None and table.match:
        view.legal = table.match.legal_moves(table.match.turn)
    return view


def _show_the_secret(info, table):
    info.next_hash = table.state.next_secret
    return info


def _wait_for_the_absent(due, table, match):
    return None if table.state.seats[match.turn].id in table.presence.gone else due


def _ignore_position(table, client, command):
    play.move(table, client, commands.MakeMove(table.state.position, command.move))


FAULTS = {
    "send-before-commit": _after(Room, "begin_commit", _send_early),
    "unsaved-calls": _after(Room, "begin_commit", _drop_calls),
    "leaked-card": _after(views, "full_view", _show_watchers_a_hand),
    "leaked-secret": _after(views, "table_info", _show_the_secret),
    "lost-card": _after(Round, "_reshuffle", lambda _, now: now.deck.pop(0)),
    "no-stand-in": _after(pacing, "move_time", _wait_for_the_absent),
    "stale-moves": lambda: patch.dict(dispatch._HANDLERS, {commands.MakeMove: _ignore_position}),
}
