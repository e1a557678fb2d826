"""Faults to put into the server, to show that the simulation catches them."""

import math
from unittest.mock import patch

from lastcard.game.round import Round
from lastcard.runtime import room as room_module
from lastcard.runtime.room import Room
from lastcard.store.sqlite import SqliteStore
from lastcard.table import access, commands, host_request, views
from lastcard.table.actions import dispatch, playing, seating
from lastcard.table.results import Done
from lastcard.table.table import Table
from lastcard.table.timing import Timing
from lastcard.table.unsaved import Unsaved


def _after(owner, name, spoil):
    """Passes a function's result and arguments through `spoil`."""
    original = getattr(owner, name)
    return lambda: patch.object(owner, name, lambda *arguments: spoil(original(*arguments), *arguments))


def _instead(owner, name, wrong):
    return lambda: patch.object(owner, name, wrong)


def _action(command, wrong):
    return lambda: patch.dict(dispatch._ACTIONS, {command: wrong})


def _send_early(change, room):
    room.committed(0)
    return change


def _drop_calls(change, _room):
    change.log = "".join(line for line in change.log.splitlines(keepends=True) if "uno" not in line)
    return change


def _fail_at_a_new_code(taken, _unsaved):
    if taken[1] and taken[1].code:
        raise KeyError
    return taken


def _show_watchers_a_hand(view, table, _info, _member, seat):
    if seat is None and table.play.match:
        view.legal = table.play.match.legal_moves(table.play.match.turn)
    return view


def _show_the_secret(info, table, *_):
    info.next_hash = table.play.state().next_secret
    return info


def _wait_for_the_absent(times, timing, match):
    gone = timing._table.presence.attendance(timing._table.roster.seats[match.turn]) == "gone"
    return (math.inf, math.inf) if gone else times


def _ignore_position(table, client, command):
    return playing.move(table, client, commands.MakeMove(table.play.position, command.move))


def _rename_quietly(*arguments):
    seating.rename(*arguments)
    return Done(broadcast=False)


def _count_every_win(_, unsaved):
    for row in unsaved._results:
        row.won = int(
            any(unsaved._table.roster.seats[s].device == row.device for s in unsaved._table.play.match.winners)
        )


FAULTS = {
    "send-before-commit": _after(Room, "begin_commit", _send_early),
    "unsaved-calls": _after(Room, "begin_commit", _drop_calls),
    "failing-snapshot": _after(Unsaved, "take", _fail_at_a_new_code),
    "dropped-rounds": _after(Unsaved, "add_finished_round", lambda _, unsaved: unsaved._rounds.clear()),
    "dropped-results": _after(Unsaved, "add_finished_round", lambda _, unsaved: unsaved._results.clear()),
    "stand-in-wins": _after(Unsaved, "add_finished_round", _count_every_win),
    "rewritten-names": _instead(Table, "hand_over", lambda table, seat, successor: table.roster.seat(successor, seat)),
    "shared-failure": _instead(SqliteStore, "rejections", ()),
    "leaked-card": _after(views, "_full_view", _show_watchers_a_hand),
    "leaked-secret": _after(views, "_table_info", _show_the_secret),
    "lost-card": _after(Round, "_reshuffle", lambda _, current: current.deck.pop(0)),
    "no-stand-in": _after(Timing, "_move_times", _wait_for_the_absent),
    "unheard-clock": _instead(room_module, "UNHEARD_SECONDS", math.inf),
    "sleeping-clock": _instead(Room, "notice_sleep", lambda _: None),
    "stale-moves": _action(commands.MakeMove, _ignore_position),
    "untold-change": _action(commands.Rename, _rename_quietly),
    "idle-host": _instead(host_request, "ANSWER_SECONDS", 10**6),
    "lasting-lock": _instead(Table, "kept_for_someone", True),
    "no-take-over": _instead(Table, "deserted", False),
    "open-to-the-removed": _instead(access, "is_barred", lambda *_: False),
    "claims-believed": _instead(access, "may_take_back", lambda *_: True),
    "removable-owner": _instead(access, "is_owners_seat", lambda *_: False),
}
