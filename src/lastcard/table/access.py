"""Who may come in, on whose word, and who may be sent away. Actions enforce these, and views offer them."""

from lastcard.table.doorway import Knock
from lastcard.table.presence import Client
from lastcard.table.roster import Member
from lastcard.table.table import Table


def is_barred(table: Table, browser: str) -> bool:
    return browser in table.doorway.barred


def must_knock(table: Table, client: Client) -> bool:
    return client.member is None and (table.setup.settings.approval or is_barred(table, client.browser))


def may_take_over(table: Table, client: Client) -> bool:
    shut_out = client.member is None and (table.setup.settings.locked or must_knock(table, client))
    return table.deserted and not shut_out


def claimable(table: Table, client: Client) -> list[Member]:
    """Those whom this client may say that it is."""
    return [
        member
        for member in table.roster.people
        if not table.presence.is_here(member) or client.browser in member.earlier_browsers
    ]


def may_take_back(table: Table, client: Client, member: Member) -> bool:
    """Nobody need vouch for a browser that has the seat, or that never gave it up."""
    return client.browser in (member.browser, *member.earlier_browsers) and not is_barred(table, client.browser)


def any_player_may_answer(table: Table, knock: Knock) -> bool:
    """So it is while the host is absent, or only stands in. A removed browser always needs the host."""
    host, roster = table.host, table.roster
    hosted = host is not None and host.id in (roster.owner, roster.deputy) and table.presence.is_here(host)
    return not hosted and not is_barred(table, knock.origin.browser)


def shares_with_host(table: Table, member: Member) -> bool:
    """Whether they use the host's or the owner's browser, which must never be barred."""
    keepers = (table.host, table.roster.with_id(table.roster.owner))
    return any(keeper is not None and keeper.browser == member.browser for keeper in keepers)


def removable_departed(table: Table) -> list[Member]:
    departed = table.roster.departed
    return [m for m in departed if not is_barred(table, m.browser) and not shares_with_host(table, m)]
