"""What only the host may do. None of it touches a hand or a total."""

from typing import cast

from msgspec.structs import asdict

from lastcard.game.rules import MAX_PLAYERS, MIN_PLAYERS
from lastcard.table import access, commands, manners
from lastcard.table.actions import playing, upkeep
from lastcard.table.codes import new_code
from lastcard.table.messages import Phase
from lastcard.table.people import Happening
from lastcard.table.presence import Client
from lastcard.table.refusals import Refusal
from lastcard.table.results import Delivery, Done, dismissal
from lastcard.table.roster import Member
from lastcard.table.table import Table


def start(table: Table, _client: Client, _command: commands.Start) -> Done:
    _require_phase(table, "lobby", "finished")
    if sum(not member.left for member in table.roster.seats) < MIN_PLAYERS:
        raise Refusal("need_players")
    playing.close_match(table)
    upkeep.seat_the_waiting(table)
    return playing.deal(table)


def reopen(table: Table, _client: Client, _command: commands.Reopen) -> Done:
    _require_phase(table, "finished")
    return playing.close_match(table)


def end_match(table: Table, client: Client, command: commands.EndMatch) -> Done:
    if table.play.round is None or table.play.round.replay != command.replay:
        raise Refusal("stale")
    table.manners.spend(manners.UPHEAVALS, "host")
    table.news.add("ended", by=client.member)
    return playing.close_match(table)


def add_bot(table: Table, client: Client, command: commands.AddBot) -> None:
    _require_phase(table, "lobby")
    if len(table.roster.seats) == MAX_PLAYERS:
        raise Refusal("table_full")
    table.roster.seat(bot := table.roster.new_bot(command.level))
    table.news.add("seated", bot, client.member)


def set_bot_level(table: Table, client: Client, command: commands.SetBotLevel) -> None:
    _require_phase(table, "lobby")
    member = table.roster.with_id(command.id)
    if not (member and member.bot):
        raise Refusal("no_such_person")
    table.news.add("level", table.roster.amend(member, bot=command.level), client.member)


def arrange(table: Table, client: Client, command: commands.Arrange) -> None:
    _require_phase(table, "lobby")
    seats = table.roster.seats
    if sorted(command.ids) != sorted(member.id for member in seats):
        raise Refusal("stale")
    table.roster.arrange(sorted(seats, key=lambda member: command.ids.index(member.id)))
    table.news.add("arranged", by=client.member)


def shuffle(table: Table, client: Client, _command: commands.Shuffle) -> None:
    _require_phase(table, "lobby")
    table.roster.arrange(table.rng.sample(table.roster.seats, len(table.roster.seats)))
    table.news.add("shuffled", by=client.member)


def remove(table: Table, client: Client, command: commands.Remove) -> Done:
    """During a match a bot gets the seat. A person's browser is barred, and the invitation changes."""
    roster = table.roster
    member = next((m for m in (*roster.members, *access.removable_departed(table)) if m.id == command.id), None)
    if member is None:
        raise Refusal("no_such_person")
    if member == client.member or (member.bot and table.play.match):
        raise Refusal("not_now")
    if access.is_owners_seat(table, member):
        raise Refusal("owner_stays")
    table.manners.spend(manners.UPHEAVALS, "host")
    if member in roster.seats and table.play.dealt_in(seat := roster.seats.index(member)):
        table.hand_over(seat, roster.new_bot("normal", replacement=True))
    roster.remove([member])
    table.news.add("removed", member, client.member)
    if member.bot:
        return Done()
    told = [dismissal(table.presence.clients_of(member.device), "removed")]
    if access.may_be_barred(table, member.browser):
        table.doorway.bar(member.browser, table.setup.code)
        told += _send_away(table, [watcher for watcher in roster.watchers if watcher.browser == member.browser])
    return Done(messages=[*told, *_change_invitation(table)])


def new_invitation(table: Table, client: Client, command: commands.NewInvitation) -> Done:
    if command.code != table.setup.code:
        raise Refusal("stale")
    table.news.add("invitation", by=client.member)
    told = _send_away(table, list(table.roster.watchers)) if command.without_watchers else []
    return Done(messages=[*told, *_change_invitation(table)])


def hand_over(table: Table, client: Client, command: commands.HandOver) -> None:
    """Only the owner, unasked, gives the table away. Otherwise the hosting alone passes on."""
    heir = table.roster.with_id(command.id)
    if heir is None or heir not in table.roster.people or table.presence.needs_stand_in(heir):
        raise Refusal("no_such_person")
    if client.member and client.member.id == table.roster.owner and heir.id != table.host_request.asker:
        table.roster.give_away(heir.id)
    else:
        table.roster.appoint(heir.id)


def keep_hosting(table: Table, client: Client, command: commands.KeepHosting) -> Done:
    if command.id != table.host_request.asker:
        raise Refusal("stale")
    table.host_request.close()
    table.news.add("keeps_hosting", by=client.member)
    return Done(save=False)


def configure(table: Table, client: Client, command: commands.Configure) -> None:
    for name, value in asdict(command.settings).items():
        if value != getattr(table.setup.settings, name):
            table.news.add(cast(Happening, name), by=client.member)
    table.change_setup(settings=command.settings)


def set_rules(table: Table, client: Client, command: commands.SetRules) -> None:
    _require_phase(table, "lobby")
    if command.rules != table.setup.rules:
        table.news.add("rules", by=client.member)
    table.change_setup(rules=command.rules)


def pause(table: Table, _client: Client, command: commands.Pause) -> None:
    _require_phase(table, "playing", "scoreboard")
    table.change_setup(paused=command.paused)


def _require_phase(table: Table, *phases: Phase) -> None:
    if table.phase not in phases:
        raise Refusal("not_now")


def _send_away(table: Table, watchers: list[Member]) -> list[Delivery]:
    table.roster.remove(watchers)
    return [dismissal(table.presence.clients_of(watcher.device), "removed") for watcher in watchers]


def _change_invitation(table: Table) -> list[Delivery]:
    """The door is cleared. So are absent watchers: the host cannot see them, and any could be the same person."""
    table.roster.remove(table.absent_watchers)
    table.doorway.drop_knocks(lambda _: True)
    table.change_setup(code=new_code(table.rng))
    return [dismissal(table.presence.visitors, "invitation_changed")]
