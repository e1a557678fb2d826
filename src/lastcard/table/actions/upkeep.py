"""What follows from the state of a table, whichever action brought it about."""

from math import inf

from msgspec.structs import replace

from lastcard.table import access
from lastcard.table.actions import entering
from lastcard.table.doorway import KNOCK_SECONDS, Knock
from lastcard.table.table import Table


def keep_up(table: Table, owner_was_gone: bool) -> bool:
    """Call once presence is up to date. Returns whether anything that is stored has changed."""
    before, roster = _stored(table), table.roster
    owner = roster.with_id(roster.owner)
    if owner_was_gone and owner and table.presence.is_here(owner):
        roster.appoint(None)
    settings = table.setup.settings
    if (settings.locked or settings.approval) and not table.kept_for_someone:
        table.change_setup(settings=replace(settings, locked=False, approval=False))
        table.news.add("opened")
    seat_the_waiting(table)
    table.doorway.drop_knocks(lambda knock: _is_moot(table, knock))
    roster.settle_owner(table.presence.is_here)
    if owner := roster.with_id(roster.owner):
        table.doorway.unbar(owner.browser)
    return _stored(table) != before


def seconds_to_next(table: Table) -> float:
    """Until a knock has expired."""
    knocks = table.doorway.knocks
    return min(knock.date for knock in knocks) + KNOCK_SECONDS + 1 - table.time.date() if knocks else inf


def seat_the_waiting(table: Table) -> None:
    """Those who are connected, for as long as there is room. At a locked table nobody waits."""
    for watcher in [watcher for watcher in table.roster.watchers if watcher.waiting]:
        if access.is_locked_to(table, watcher.browser):
            table.roster.amend(watcher, waiting=False)
        elif table.has_free_seat and table.presence.clients_of(watcher.device):
            entering.sit_down(table, watcher)


def follow_host(table: Table, now: float) -> None:
    """Announces a new host, and puts a waiting request to them afresh."""
    host, request = table.host, table.host_request
    table.news.follow_host(host)
    asker = table.roster.with_id(request.asker)
    if host is None or asker is None or asker == host or table.presence.needs_stand_in(asker):
        request.close()
    elif request.asked != host.id:
        request.put(asker.id, host.id, now)


def _is_moot(table: Table, knock: Knock) -> bool:
    roster = table.roster
    knocker = roster.with_device(knock.origin.device)
    if table.time.date() - knock.date > KNOCK_SECONDS or knocker in roster.seats:
        return True
    if knock.claims is None:
        return knocker is not None or not table.kept_for_someone
    claimed = roster.with_id(knock.claims)
    return claimed is None or claimed not in roster.seats or table.presence.is_here(claimed)


def _stored(table: Table) -> object:
    return table.setup, replace(table.roster), table.doorway.knocks, len(table.doorway.barred)
