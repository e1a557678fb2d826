"""What people who have joined do with their own place."""

from typing import Final

from lastcard.table import access, commands, manners, views
from lastcard.table.codes import digest
from lastcard.table.messages import Transfer
from lastcard.table.presence import Client
from lastcard.table.refusals import Refusal
from lastcard.table.results import UNCHANGED, Done, dismissal
from lastcard.table.roster import Member
from lastcard.table.table import Table

TRANSFER_SECONDS: Final = 600


def rename(table: Table, client: Client, command: commands.Rename) -> None:
    joined(client)
    table.roster.name_person(client.origin, command.name)


def take_seat(table: Table, client: Client, command: commands.TakeSeat) -> None:
    person, seats = _watcher(client), table.roster.seats
    if not (0 <= command.seat < len(seats) and views.seat_is_open(table, seats[command.seat])):
        raise Refusal("seat_not_open")
    table.hand_over(command.seat, person)
    table.news.add("seated", person)


def wait_for_seat(table: Table, client: Client, command: commands.WaitForSeat) -> None:
    person = _watcher(client)
    if command.waiting and access.is_locked_to(table, client.browser):
        raise Refusal("table_locked")
    if command.waiting != person.waiting:
        table.news.add("waiting" if command.waiting else "watching", person)
    table.roster.amend(person, waiting=command.waiting)


def leave(table: Table, client: Client, command: commands.Leave) -> Done:
    person = joined(client)
    if table.play.dealt_in(client.seat):
        table.roster.amend(person, left=True, dropped=command.drop)
    else:
        table.roster.remove([person])
    table.news.add("left", person)
    return Done(messages=[dismissal(table.presence.clients_of(client.device), "left")])


def ask_transfer(table: Table, client: Client, _command: commands.AskTransfer) -> Done:
    player, token = seated(client), table.rng.randbytes(16).hex()
    table.manners.spend(manners.UPHEAVALS, str(player.id))
    table.roster.amend(player, transfer=(digest(token), table.time.date() + TRANSFER_SECONDS))
    return Done(broadcast=False, messages=[([client], Transfer(token, TRANSFER_SECONDS))])


def ask_to_host(table: Table, client: Client, _command: commands.AskToHost) -> Done:
    """The owner needs nobody's leave."""
    player, host, request = seated(client), table.host, table.host_request
    if host is None or player.id in (host.id, request.asker):
        return UNCHANGED
    if player.id == table.roster.owner:
        table.roster.appoint(None)
        return Done()
    if request.asker is not None:
        raise Refusal("already_asked")
    table.manners.spend(manners.REQUESTS, client.browser)
    request.put(player.id, host.id, table.time.now())
    return Done(save=False)


def joined(client: Client) -> Member:
    if client.member is None:
        raise Refusal("not_joined")
    return client.member


def seated(client: Client) -> Member:
    if client.seat is None:
        raise Refusal("not_seated")
    return joined(client)


def _watcher(client: Client) -> Member:
    if client.seat is not None:
        raise Refusal("already_joined")
    return joined(client)
