"""People arriving, sitting down, watching and leaving."""

from typing import Final

from lastcard.table import commands, views
from lastcard.table.codes import digest
from lastcard.table.messages import Closed, Refused, Transfer
from lastcard.table.presence import Client
from lastcard.table.refusals import Code, Refusal
from lastcard.table.results import Delivery, Done
from lastcard.table.roster import Member
from lastcard.table.table import Table

MAX_WATCHERS: Final = 100
MAX_VISITORS: Final = 100
MAX_TABS: Final = 10
TRANSFER_SECONDS: Final = 600
_WHY_SHUT: Final[dict[str, Code]] = {"locked": "table_locked", "full": "table_full"}


def arrive(table: Table, client: Client, transfer: str | None = None) -> Done:
    """Adds the client, or raises Refusal. Whoever had left is back.

    A `transfer` token is spent: its seat moves to this device, which stops watching, and the old one is dismissed.
    """
    roster, presence = table.roster, table.presence
    member = roster.with_device(client.device)
    seated = member in roster.seats
    moving = _seat_on_offer(table, transfer) if transfer and not seated else None
    if not (member or moving) and client.code != table.setup.code:
        raise Refusal("invitation_changed")
    crowded = not (member or moving) and len(presence.visitors) >= MAX_VISITORS
    if crowded or len(presence.clients_of(client.device)) >= MAX_TABS:
        raise Refusal("too_many_connections")
    presence.add(client)
    if moving:
        roster.remove([member] if member else [])
        roster.amend(moving, device=client.device, transfer=None, left=False)
        return Done(messages=[dismissal(presence.clients_of(moving.device), "seat_moved")])
    if member and seated:
        roster.amend(member, left=False)
        # A table's age is that of its snapshot, and one that is in use again must not expire.
        return Done(save=member.left or not presence.players_here)
    return Done(save=False, messages=[([client], Refused("transfer_expired", "hello"))] if transfer else [])


def depart(table: Table, client: Client) -> Done:
    was_here = client in table.presence.clients
    table.presence.drop([client])
    return Done(save=False, broadcast=was_here)


def join(table: Table, client: Client, command: commands.Join) -> None:
    if client.seat is not None:
        raise Refusal("already_joined")
    if table.door != "open":
        raise Refusal(_WHY_SHUT.get(table.door, "already_started"))
    table.roster.seat(table.roster.name_person(client.device, command.name))


def watch(table: Table, client: Client, command: commands.Watch) -> None:
    """When the watchers' places are full, those who are absent lose theirs."""
    if client.member:
        raise Refusal("already_joined")
    if table.setup.settings.locked:
        raise Refusal("table_locked")
    displaced = absent_watchers(table) if len(table.roster.watchers) >= MAX_WATCHERS else []
    if len(table.roster.watchers) - len(displaced) >= MAX_WATCHERS:
        raise Refusal("too_many_watchers")
    table.roster.add_watcher(table.roster.name_person(client.device, command.name))
    table.roster.remove(displaced)


def rename(table: Table, client: Client, command: commands.Rename) -> None:
    joined(client)
    table.roster.name_person(client.device, command.name)


def take_seat(table: Table, client: Client, command: commands.TakeSeat) -> None:
    person, seats = joined(client), table.roster.seats
    if client.seat is not None:
        raise Refusal("already_joined")
    if not (0 <= command.seat < len(seats) and views.seat_is_open(table, seats[command.seat])):
        raise Refusal("seat_not_open")
    table.hand_over(command.seat, person)


def leave(table: Table, client: Client, _command: commands.Leave) -> Done:
    if client.seat is not None and table.play.match:
        table.roster.amend(joined(client), left=True)
    else:
        table.roster.remove([joined(client)])
    return Done(messages=[dismissal(table.presence.clients_of(client.device), "left")])


def ask_transfer(table: Table, client: Client, _command: commands.AskTransfer) -> Done:
    if client.seat is None:
        raise Refusal("not_seated")
    token = table.rng.randbytes(16).hex()
    table.roster.amend(joined(client), transfer=(digest(token), table.time.date() + TRANSFER_SECONDS))
    return Done(broadcast=False, messages=[([client], Transfer(token, TRANSFER_SECONDS))])


def dismissal(clients: list[Client], code: Code) -> Delivery:
    return clients, Closed(code, retry=False)


def absent_watchers(table: Table) -> list[Member]:
    return [member for member in table.roster.watchers if not table.presence.clients_of(member.device)]


def joined(client: Client) -> Member:
    if client.member is None:
        raise Refusal("not_joined")
    return client.member


def _seat_on_offer(table: Table, token: str) -> Member | None:
    hashed, date = digest(token), table.time.date()
    offers = [m for m in table.roster.seats if m.transfer and m.transfer[0] == hashed and date < m.transfer[1]]
    return offers[0] if offers else None
