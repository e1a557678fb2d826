"""Ways in from the door: as a player, as a watcher, or as someone who has a seat already."""

from typing import Final

from lastcard.table import access, commands, manners
from lastcard.table.actions import playing
from lastcard.table.messages import Refused
from lastcard.table.people import Happening
from lastcard.table.presence import Client
from lastcard.table.refusals import Code, Refusal
from lastcard.table.results import UNCHANGED, Delivery, Done, dismissal
from lastcard.table.roster import Member, Origin
from lastcard.table.table import Table

MAX_WATCHERS: Final = 100
MAX_KNOCKS: Final = 20
_WHY_SHUT: Final[dict[str, Code]] = {"locked": "table_locked", "full": "table_full"}


def join(table: Table, client: Client, command: commands.Join) -> Done:
    if client.seat is not None:
        raise Refusal("already_joined")
    if (door := access.door(table, client)) != "open":
        raise Refusal(_WHY_SHUT.get(door, "already_started"))
    if access.must_knock(table, client):
        return _knock(table, client, command.name, wants_seat=True)
    return sit_down(table, table.roster.name_person(client.origin, command.name))


def watch(table: Table, client: Client, command: commands.Watch) -> Done:
    if client.member:
        raise Refusal("already_joined")
    if access.is_locked_to(table, client.browser):
        raise Refusal("table_locked")
    if access.must_knock(table, client):
        return _knock(table, client, command.name, command.wants_seat)
    return add_watcher(table, client.origin, command.name, command.wants_seat)


def take_over(table: Table, client: Client, command: commands.TakeOver) -> Done:
    """Those who have not left keep their seats, but for one if that leaves no room: a bot's if there is any."""
    if not access.may_take_over(table, client):
        raise Refusal("table_locked" if table.deserted else "not_now")
    person = table.roster.name_person(client.origin, command.name)
    ended = playing.close_match(table)
    if not table.has_free_seat:
        last_first = reversed(table.roster.seats)
        table.roster.remove([min(last_first, key=lambda m: (m.bot is None, access.is_owners_seat(table, m)))])
    sit_down(table, person)
    table.news.add("took_over", by=person)
    return ended


def claim(table: Table, client: Client, command: commands.Claim) -> Done:
    if client.seat is not None:
        raise Refusal("already_joined")
    member = table.roster.with_id(command.id)
    if member is None or member not in access.claimable(table, client):
        raise Refusal("seat_not_open")
    if access.may_take_back(table, client, member):
        return give_seat_back(table, member, client.origin, "moved")
    if access.operator_may_seat(table, client, client.browser):
        return give_seat_back(table, member, client.origin, "let_back")
    return _knock(table, client, member.name, wants_seat=True, claims=member.id)


def withdraw(table: Table, client: Client, _command: commands.Withdraw) -> None:
    table.doorway.drop_knocks(lambda knock: knock.origin.device == client.device)


def sit_down(table: Table, person: Member) -> Done:
    table.roster.seat(person)
    table.manners.greet(person.browser)
    table.news.add("seated", person)
    return Done()


def add_watcher(table: Table, origin: Origin, name: str, wants_seat: bool) -> Done:
    """When the watchers' places are full, those who are absent lose theirs."""
    roster = table.roster
    displaced = table.absent_watchers if len(roster.watchers) >= MAX_WATCHERS else []
    if len(roster.watchers) - len(displaced) >= MAX_WATCHERS:
        raise Refusal("too_many_watchers")
    person = roster.name_person(origin, name)
    roster.remove(displaced)
    roster.add_watcher(person)
    table.manners.greet(person.browser)
    table.news.add("waiting" if wants_seat else "watching", roster.amend(person, waiting=wants_seat))
    return Done()


def give_seat_back(table: Table, member: Member, to: Origin, how: Happening, by: Member | None = None) -> Done:
    """`how` tells the table on whose word. Nothing but this seat goes to the new device."""
    table.manners.spend(manners.UPHEAVALS, str(member.id))
    table.roster.move_seat(member, to, willingly=False)
    table.news.add(how, member, by)
    rivals = {knock.origin.device for knock in table.doorway.knocks if knock.claims == member.id} - {to.device}
    turned_away: Delivery = (
        [client for client in table.presence.clients if client.device in rivals],
        Refused("turned_away"),
    )
    return Done(messages=[dismissal(table.presence.clients_of(member.device), "seat_moved"), turned_away])


def _knock(table: Table, client: Client, typed_name: str, wants_seat: bool, claims: int | None = None) -> Done:
    name = typed_name if claims else table.roster.free_name(client.device, typed_name)
    before = table.doorway.knock_of(client.device)
    if before and (before.name, before.claims, before.wants_seat) == (name, claims, wants_seat):
        return UNCHANGED
    table.manners.spend(manners.REQUESTS, client.browser)
    table.doorway.drop_knocks(lambda knock: knock == before)
    if len(knocks := access.knocks_in_turn(table)) >= MAX_KNOCKS:
        table.doorway.drop_knocks(lambda knock: knock == knocks[-1])
    table.doorway.knock(client.origin, name, claims, wants_seat, table.time.date())
    return Done()
