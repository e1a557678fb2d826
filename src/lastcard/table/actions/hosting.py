"""What only the host may do. None of it touches a hand or a total."""

from lastcard.game.rules import MAX_PLAYERS, MIN_PLAYERS
from lastcard.table import commands
from lastcard.table.actions import playing, seating
from lastcard.table.codes import new_code
from lastcard.table.messages import Phase
from lastcard.table.presence import Client
from lastcard.table.refusals import Refusal
from lastcard.table.results import Done
from lastcard.table.roster import Member
from lastcard.table.table import Table


def start(table: Table, _client: Client, _command: commands.Start) -> Done:
    _require_phase(table, "lobby", "finished")
    if sum(not member.left for member in table.roster.seats) < MIN_PLAYERS:
        raise Refusal("need_players")
    _clear_match(table)
    return playing.deal(table)


def reopen(table: Table, _client: Client, _command: commands.Reopen) -> None:
    _require_phase(table, "finished")
    _clear_match(table)


def add_bot(table: Table, _client: Client, command: commands.AddBot) -> None:
    _require_phase(table, "lobby")
    if len(table.roster.seats) == MAX_PLAYERS:
        raise Refusal("table_full")
    table.roster.seat(table.roster.new_bot(command.level))


def set_bot_level(table: Table, _client: Client, command: commands.SetBotLevel) -> None:
    _require_phase(table, "lobby")
    member = _member_with_id(table, command.id)
    if not member.bot:
        raise Refusal("no_such_person")
    table.roster.amend(member, bot=command.level)


def remove(table: Table, client: Client, command: commands.Remove) -> Done:
    """During a match a bot gets the seat. For a person, the invitation changes; visitors and absent watchers go too."""
    roster, member = table.roster, _member_with_id(table, command.id)
    if member == client.member or (member.bot and table.play.match):
        raise Refusal("not_now")
    if table.play.match and member in roster.seats:
        table.hand_over(roster.seats.index(member), roster.new_bot("normal", replacement=True))
    roster.remove([member])
    if member.bot:
        return Done()
    # The host cannot see absent watchers, and any of them could be the same person.
    roster.remove(seating.absent_watchers(table))
    table.change_setup(code=new_code(table.rng))
    removed = seating.dismissal(table.presence.clients_of(member.device), "removed")
    return Done(messages=[removed, seating.dismissal(table.presence.visitors, "invitation_changed")])


def configure(table: Table, _client: Client, command: commands.Configure) -> None:
    table.change_setup(settings=command.settings)


def set_rules(table: Table, _client: Client, command: commands.SetRules) -> None:
    _require_phase(table, "lobby")
    table.change_setup(rules=command.rules)


def pause(table: Table, _client: Client, command: commands.Pause) -> None:
    _require_phase(table, "playing", "scoreboard")
    table.change_setup(paused=command.paused)


def _require_phase(table: Table, *phases: Phase) -> None:
    if table.phase not in phases:
        raise Refusal("not_now")


def _member_with_id(table: Table, member_id: int) -> Member:
    for member in table.roster.members:
        if member.id == member_id:
            return member
    raise Refusal("no_such_person")


def _clear_match(table: Table) -> None:
    """Also frees the seats of those who left, and forgets what the others did in it."""
    table.play.clear_match()
    table.roster.remove([member for member in table.roster.seats if member.left])
    for member in table.roster.seats:
        table.roster.amend(member, rounds_won=0, own_moves_ahead=0, replacement=False)
