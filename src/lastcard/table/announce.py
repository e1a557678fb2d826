"""Tells a table's clients what has changed."""

from lastcard.game.events import Event
from lastcard.game.match import Match
from lastcard.table import pacing, views
from lastcard.table.messages import Update
from lastcard.table.presence import Client
from lastcard.table.table import Table


def changed(table: Table, refresh: list[Client] | None = None) -> None:
    """After a change to the stored state."""
    table.snapshot_due = True
    announce(table, refresh)


def announce(table: Table, refresh: list[Client] | None = None) -> None:
    """After any change but a move. The clients in `refresh` get a whole new view."""
    presence = table.presence
    was_running = pacing.running(table)
    presence.regroup(table.state, table.now)
    if not was_running:
        pacing.restart_clock(table)
    pacing.plan(table)
    info = views.table_info(table)
    refresh = refresh or []
    table.tell([client for client in presence.joined if client not in refresh], info)
    for client in refresh:
        if client.member:
            table.tell([client], views.full_view(table, info, client.member, client.seat))
    if presence.visitors:
        table.tell(presence.visitors, views.door(table))


def show(table: Table, match: Match, events: list[Event], sizes_before: list[int], stand_in: bool) -> None:
    """After a move or a deal. Those with nothing private to learn share one message."""
    board = views.board(match, table.state.position)
    clock_ms = views.clock_ms(table)
    now = match.round
    onlookers = table.presence.watching
    for seat, clients in enumerate(table.presence.by_seat):
        if not clients:
            continue
        legal = match.legal_moves(seat) if seat == now.turn or now.jump_in else None
        hand = match.hand(seat) if len(now.hands[seat]) != sizes_before[seat] or now.seven_zero else None
        if legal or hand is not None:
            table.outbox.append((clients, Update(board, events, clock_ms, stand_in, hand, legal or None)))
        else:
            onlookers = onlookers + clients
    if onlookers:
        table.outbox.append((onlookers, Update(board, events, clock_ms, stand_in)))
