"""What only the host may do. None of it touches a hand or a total."""

from typing import Final

from lastcard.game.rules import MAX_PLAYERS, MIN_PLAYERS
from lastcard.table import commands, pacing, play, seating
from lastcard.table.announce import changed
from lastcard.table.codes import new_code
from lastcard.table.messages import Phase
from lastcard.table.presence import Client
from lastcard.table.refusals import Refusal
from lastcard.table.settings import Level
from lastcard.table.state import Member
from lastcard.table.table import Table
from lastcard.table.text import told_apart

BOT_NAMES: Final = ("Mango", "Pixel", "Ziggy", "Kiwi", "Bongo", "Nova", "Tofu", "Jazz", "Domino", "Turbo")


def new_bot(table: Table, level: Level) -> Member:
    taken = seating.names_but(table, None)
    name = next((name for name in BOT_NAMES if name not in taken), BOT_NAMES[0])
    return Member(table.new_id(), told_apart(name, taken), bot=level)


def start(table: Table, client: Client, _command: commands.Start) -> None:
    _require_host(table, client, "lobby", "finished")
    if sum(not member.left for member in table.state.seats) < MIN_PLAYERS:
        raise Refusal("need_players")
    _clear_match(table)
    play.deal(table)


def reopen(table: Table, client: Client, _command: commands.Reopen) -> None:
    _require_host(table, client, "finished")
    _clear_match(table)
    changed(table)


def add_bot(table: Table, client: Client, command: commands.AddBot) -> None:
    _require_host(table, client, "lobby")
    if len(table.state.seats) == MAX_PLAYERS:
        raise Refusal("table_full")
    table.state.seats.append(new_bot(table, command.level))
    changed(table)


def set_bot_level(table: Table, client: Client, command: commands.SetBotLevel) -> None:
    _require_host(table, client, "lobby")
    member = _member_with_id(table, command.id)
    if not member.bot:
        raise Refusal("no_such_person")
    member.bot = command.level
    changed(table)


def remove(table: Table, client: Client, command: commands.Remove) -> None:
    _require_host(table, client)
    state, member = table.state, _member_with_id(table, command.id)
    if member is client.member or (member.bot and table.match):
        raise Refusal("not_now")
    if member in state.watchers:
        state.watchers.remove(member)
    elif table.match:
        replacement = new_bot(table, "normal")
        replacement.replacement = True
        state.seats[state.seats.index(member)] = replacement
    else:
        state.seats.remove(member)
    if member.device:
        table.dismiss(table.clients_of(member.device), "removed")
        table.dismiss(table.presence.visitors, "invitation_changed")
        # The host cannot see absent watchers, and any of them could be the same person.
        state.watchers = seating.present_watchers(table)
        state.code = new_code(table.chance)
        seating.pass_ownership(table)
    changed(table)


def configure(table: Table, client: Client, command: commands.Configure) -> None:
    _require_host(table, client)
    if command.settings.turn_seconds != table.state.settings.turn_seconds and table.phase == "playing":
        pacing.restart_clock(table)
    table.state.settings = command.settings
    changed(table)


def set_rules(table: Table, client: Client, command: commands.SetRules) -> None:
    _require_host(table, client, "lobby")
    table.state.rules = command.rules
    changed(table)


def pause(table: Table, client: Client, command: commands.Pause) -> None:
    _require_host(table, client, "playing", "scoreboard")
    if table.state.paused:
        pacing.restart_clock(table)
    table.state.paused = command.paused
    changed(table)


def _require_host(table: Table, client: Client, *phases: Phase) -> None:
    if client.member is None or client.member is not table.host:
        raise Refusal("not_host")
    if phases and table.phase not in phases:
        raise Refusal("not_now")


def _member_with_id(table: Table, member_id: int) -> Member:
    for member in table.state.seats + table.state.watchers:
        if member.id == member_id:
            return member
    raise Refusal("no_such_person")


def _clear_match(table: Table) -> None:
    state = table.state
    table.match = state.round = None
    state.seats = [member for member in state.seats if not member.left]
    for member in state.seats:
        member.rounds_won, member.replacement = 0, False
