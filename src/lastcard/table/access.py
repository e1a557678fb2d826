"""Who may come in, on whose word, and who may be sent away. Actions enforce these, and views offer them."""

from lastcard.game.rules import MAX_PLAYERS
from lastcard.table.doorway import Knock
from lastcard.table.messages import DoorState
from lastcard.table.presence import Client
from lastcard.table.roster import Member
from lastcard.table.table import Table


def is_barred(table: Table, browser: str) -> bool:
    return browser in table.doorway.barred


def is_locked_to(table: Table, browser: str) -> bool:
    return table.setup.settings.locked and browser != table.roster.owners_browser


def door(table: Table, client: Client) -> DoorState:
    if is_locked_to(table, client.browser):
        return "locked"
    if table.play.match:
        return "finished" if table.play.match.over else "playing"
    return "full" if len(table.roster.seats) == MAX_PLAYERS else "open"


def knows_the_way(table: Table, client: Client) -> bool:
    """By today's invitation, or by any earlier one for a browser that has a place here, or a right to one."""
    roster = table.roster
    return (
        client.code == table.setup.code
        or client.operator
        or client.browser == roster.owners_browser
        or any(m.device == client.device or client.browser in (m.browser, m.rightful_browser) for m in roster.members)
    )


def must_knock(table: Table, client: Client) -> bool:
    new = client.member is None and client.browser != table.roster.owners_browser
    return new and (table.setup.settings.approval or is_barred(table, client.browser))


def may_take_over(table: Table, client: Client) -> bool:
    shut_out = is_locked_to(table, client.browser) or must_knock(table, client)
    return table.deserted and client.seat is None and not shut_out


def claimable(table: Table, client: Client) -> list[Member]:
    """Those whom this client may say that it is."""
    return [m for m in table.roster.people if not table.presence.is_here(m) or client.browser == m.rightful_browser]


def may_take_back(table: Table, client: Client, member: Member) -> bool:
    """Nobody need vouch for a browser that has the seat, or that never gave it up."""
    return client.browser in (member.browser, member.rightful_browser) and not is_barred(table, client.browser)


def operator_may_seat(table: Table, client: Client, browser: str) -> bool:
    """The operator may give anyone a seat back, but their own browser only while no player is here to ask."""
    own = browser == client.browser
    return client.operator and not is_barred(table, browser) and not (own and table.presence.players_here)


def operator_may_answer(table: Table, client: Client, knock: Knock) -> bool:
    return knock.claims is not None and operator_may_seat(table, client, knock.origin.browser)


def knocks_in_turn(table: Table) -> list[Knock]:
    """Oldest first, but whoever is connected before whoever is not."""
    connected = {client.device for client in table.presence.clients} if table.doorway.knocks else set()
    return sorted(table.doorway.knocks, key=lambda knock: knock.origin.device not in connected)


def vouches_for_itself(table: Table, player: Member, knock: Knock) -> bool:
    """Only the owner may let their own browser into another's seat, or past a bar."""
    matters = knock.claims is not None or is_barred(table, knock.origin.browser)
    return matters and player.browser == knock.origin.browser and player.id != table.roster.owner


def any_player_may_answer(table: Table, knock: Knock) -> bool:
    """So it is while the host is absent, only stands in, or cannot. A removed browser always needs the host."""
    host, roster = table.host, table.roster
    if is_barred(table, knock.origin.browser):
        return False
    chosen = host is not None and host.id in (roster.owner, roster.deputy)
    return not (host and chosen and table.presence.is_here(host) and not vouches_for_itself(table, host, knock))


def is_owners_seat(table: Table, member: Member) -> bool:
    """Also if someone else has been let into it."""
    owners = table.roster.owners_browser
    return member.id == table.roster.owner or (owners is not None and member.rightful_browser == owners)


def may_be_barred(table: Table, browser: str) -> bool:
    return browser not in _never_barred(table)


def removable_departed(table: Table) -> list[Member]:
    if not table.roster.departed:
        return []
    back, spared = {member.device for member in table.roster.members}, _never_barred(table)
    departed = [m for m in table.roster.departed if m.device not in back and not is_barred(table, m.browser)]
    return [member for member in departed if member.browser not in spared]


def _never_barred(table: Table) -> list[str | None]:
    """The host's and the owner's browsers, which a removed player can share."""
    keepers = (table.host, table.roster.with_id(table.roster.owner))
    return [table.roster.owners_browser, *(keeper.browser for keeper in keepers if keeper)]
