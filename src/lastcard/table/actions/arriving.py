"""Connections coming, falling silent and going."""

from collections import Counter
from typing import Final

from lastcard.table import access
from lastcard.table.codes import digest
from lastcard.table.messages import Closed, Message, Offer, Refused
from lastcard.table.presence import Client
from lastcard.table.refusals import Refusal
from lastcard.table.results import UNCHANGED, Delivery, Done, dismissal
from lastcard.table.roster import Member
from lastcard.table.table import Table

MAX_VISITORS: Final = 100
MAX_TABS: Final = 10


def arrive(table: Table, client: Client, transfer: str | None = None, preview: bool = False) -> Done:
    """Adds the client, or raises Refusal. Whoever had left is back.

    A `transfer` token is spent: its seat moves to this device, and the old one is dismissed. A `preview` of it only
    says whether that would work.
    """
    roster, presence = table.roster, table.presence
    member = roster.with_device(client.device)
    seated = member in roster.seats
    offered = _seat_on_offer(table, transfer) if transfer else None
    if offered and not seated and access.is_barred(table, client.browser):
        raise Refusal("removed")
    if not (offered or access.knows_the_way(table, client)):
        raise Refusal("transfer_expired" if transfer else "invitation_changed")
    if len(presence.clients_of(client.device)) >= MAX_TABS:
        raise Refusal("too_many_connections")
    presence.add(client)
    if offered and not seated and not preview:
        roster.move_seat(offered, client.origin, willingly=True)
        table.news.add("moved", offered)
        return Done(messages=[dismissal(presence.clients_of(offered.device), "seat_moved")])
    messages = [] if member else _make_room(presence.visitors)
    # A page that has lost the answer to its transfer sends the spent token again.
    if transfer and (offered or preview or not seated):
        messages.append(([client], _answer_to_offer(offered, seated)))
    return Done(save=member is not None and _come_back(table, client, member), messages=messages)


def depart(table: Table, client: Client) -> Done:
    was_here = client in table.presence.clients
    table.presence.drop([client])
    return Done(save=False, broadcast=was_here)


def set_silent(table: Table, client: Client, silent: bool) -> Done:
    table.presence.set_silent(client, silent)
    matters = client.seat is not None and client in table.presence.clients
    return Done(save=False) if matters else UNCHANGED


def _come_back(table: Table, client: Client, member: Member) -> bool:
    """Returns whether to save."""
    if member.left:
        table.news.add("back", member)
    amended = table.roster.amend(member, left=False, dropped=False, browser=client.browser)
    # A table's age is that of its snapshot, and one that is in use again must not expire.
    return amended != member or (amended in table.roster.seats and not table.presence.players_here)


def _make_room(visitors: list[Client]) -> list[Delivery]:
    """At a full door, whoever has stood longest gives way, from the address that has most there."""
    if len(visitors) < MAX_VISITORS:
        return []
    crowds = Counter(visitor.address for visitor in visitors)
    return [([max(visitors, key=lambda visitor: crowds[visitor.address])], Closed("door_crowded", retry=True))]


def _answer_to_offer(offered: Member | None, seated: bool) -> Message:
    if offered and not seated:
        return Offer(offered.name)
    return Refused("already_seated" if offered else "transfer_expired", "hello")


def _seat_on_offer(table: Table, token: str) -> Member | None:
    hashed, date = digest(token), table.time.date()
    offers = [m for m in table.roster.seats if m.transfer and m.transfer[0] == hashed and date < m.transfer[1]]
    return offers[0] if offers else None
