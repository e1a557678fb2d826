"""People arriving, sitting down, watching and leaving."""

from typing import Final

from lastcard.game.rules import MAX_PLAYERS
from lastcard.table import commands, views
from lastcard.table.announce import announce, changed
from lastcard.table.codes import digest
from lastcard.table.messages import Refused, Transfer
from lastcard.table.presence import Client
from lastcard.table.refusals import Refusal
from lastcard.table.state import Member
from lastcard.table.table import Table
from lastcard.table.text import clean_name, told_apart

MAX_WATCHERS: Final = 100
MAX_VISITORS: Final = 100
MAX_TABS: Final = 10
TRANSFER_SECONDS: Final = 600


def member_with(table: Table, device: str) -> Member | None:
    return next((member for member in table.state.seats + table.state.watchers if member.device == device), None)


def arrive(table: Table, client: Client, transfer: str | None = None) -> None:
    member = member_with(table, client.device)
    seated = member in table.state.seats
    moving = _seat_on_offer(table, transfer) if transfer and not seated else None
    if not (member or moving) and client.code != table.state.code:
        raise Refusal("invitation_changed")
    crowded = not (member or moving) and len(table.presence.visitors) >= MAX_VISITORS
    if crowded or len(table.clients_of(client.device)) >= MAX_TABS:
        raise Refusal("too_many_connections")
    table.presence.clients.append(client)
    if moving:
        table.dismiss(table.clients_of(moving.device), "seat_moved")
        _stop_watching(table, member)
        moving.device, moving.transfer, moving.left = client.device, None, False
        changed(table, table.clients_of(client.device))
        return
    if member and member.left:
        member.left = False
        table.snapshot_due = True
    # A table's age is that of its snapshot, and one that is in use again must not expire.
    if seated and not table.presence.players_here:
        table.snapshot_due = True
    announce(table, [client])
    if transfer and not seated:
        table.tell([client], Refused("transfer_expired", "hello"))


def depart(table: Table, client: Client) -> None:
    if client in table.presence.clients:
        table.presence.clients.remove(client)
        announce(table)


def seat_person(table: Table, device: str, typed_name: str) -> None:
    watcher = member_with(table, device)
    person = _renamed(table, watcher or Member(0, "", device), typed_name)
    _stop_watching(table, watcher)
    table.state.seats.append(person)
    if table.state.owner is None:
        table.state.owner = person.id


def join(table: Table, client: Client, command: commands.Join) -> None:
    if client.seat is not None:
        raise Refusal("already_joined")
    if table.state.settings.locked:
        raise Refusal("table_locked")
    if table.match:
        raise Refusal("already_started")
    if len(table.state.seats) == MAX_PLAYERS:
        raise Refusal("table_full")
    seat_person(table, client.device, command.name)
    changed(table, table.clients_of(client.device))


def watch(table: Table, client: Client, command: commands.Watch) -> None:
    state = table.state
    if client.member:
        raise Refusal("already_joined")
    if state.settings.locked:
        raise Refusal("table_locked")
    staying = state.watchers if len(state.watchers) < MAX_WATCHERS else present_watchers(table)
    if len(staying) >= MAX_WATCHERS:
        raise Refusal("too_many_watchers")
    state.watchers = [*staying, _renamed(table, Member(0, "", client.device), command.name)]
    changed(table, table.clients_of(client.device))


def rename(table: Table, client: Client, command: commands.Rename) -> None:
    _renamed(table, joined(client), command.name)
    changed(table)


def take_seat(table: Table, client: Client, command: commands.TakeSeat) -> None:
    person, state = joined(client), table.state
    if client.seat is not None:
        raise Refusal("already_joined")
    if not (0 <= command.seat < len(state.seats) and views.seat_is_open(table, state.seats[command.seat])):
        raise Refusal("seat_not_open")
    _stop_watching(table, person)
    state.seats[command.seat] = person
    if state.owner is None:
        state.owner = person.id
    changed(table, table.clients_of(client.device))


def leave(table: Table, client: Client, _command: commands.Leave) -> None:
    person = joined(client)
    if client.seat is None:
        _stop_watching(table, person)
    elif table.match:
        person.left = True
    else:
        table.state.seats.remove(person)
    table.dismiss(table.clients_of(client.device), "left")
    pass_ownership(table)
    changed(table)


def ask_transfer(table: Table, client: Client, _command: commands.AskTransfer) -> None:
    if client.seat is None:
        raise Refusal("not_seated")
    token = table.chance.randbytes(16).hex()
    table.state.seats[client.seat].transfer = (digest(token), table.now + TRANSFER_SECONDS)
    table.snapshot_due = True
    table.tell([client], Transfer(token, TRANSFER_SECONDS))


def pass_ownership(table: Table) -> None:
    """Finds a new owner if the old one has left or lost their seat."""
    state = table.state
    heirs = [member for member in table.people if not member.left] or table.people
    if all(member.id != state.owner for member in heirs):
        heirs.sort(key=lambda member: table.presence.attendance(member) != "here")
        state.owner = heirs[0].id if heirs else None


def present_watchers(table: Table) -> list[Member]:
    return [member for member in table.state.watchers if table.clients_of(member.device)]


def joined(client: Client) -> Member:
    if client.member is None:
        raise Refusal("not_joined")
    return client.member


def names_but(table: Table, member: Member | None) -> list[str]:
    return [other.name for other in table.state.seats + table.state.watchers if other is not member]


def _renamed(table: Table, member: Member, typed_name: str) -> Member:
    member.name = told_apart(clean_name(typed_name), names_but(table, member))
    member.id = member.id or table.new_id()
    return member


def _stop_watching(table: Table, member: Member | None) -> None:
    table.state.watchers = [watcher for watcher in table.state.watchers if watcher is not member]


def _seat_on_offer(table: Table, token: str) -> Member | None:
    hashed = digest(token)
    for member in table.state.seats:
        if member.transfer and member.transfer[0] == hashed and table.now < member.transfer[1]:
            return member
    return None
