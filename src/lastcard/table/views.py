"""Builds each message from the fields that its reader may know."""

from typing import Final

from lastcard.game.deal import commitment
from lastcard.game.match import Match
from lastcard.game.outcome import Outcome
from lastcard.table.messages import (
    Board,
    ChatLine,
    Door,
    FullView,
    MatchInfo,
    RoundResult,
    SeatInfo,
    TableInfo,
    Update,
    WatcherInfo,
)
from lastcard.table.presence import Client
from lastcard.table.results import Delivery
from lastcard.table.roster import Member
from lastcard.table.state import Lineup
from lastcard.table.table import Table

RECENT_EVENTS: Final = 40


def updates(table: Table, outcome: Outcome, clock_ms: int | None, stand_in: bool) -> list[Delivery]:
    """For a move or a deal. Those with nothing private to learn share one message."""
    match, events = table.play.match, outcome.events
    assert match
    public, onlookers = board(match, table.play.position), table.presence.watching
    current, movers = match.round, match.round.seats_that_may_move()
    deliveries: list[Delivery] = []
    for seat, clients in enumerate(table.presence.by_seat):
        legal = [move.text for move in current.legal_moves(seat)] if clients and seat in movers else None
        hand = [card.text for card in current.hands[seat]] if clients and seat in outcome.changed else None
        if legal or hand is not None:
            deliveries.append((clients, Update(public, events, clock_ms, stand_in, hand, legal or None)))
        else:
            onlookers = onlookers + clients
    if onlookers:
        deliveries.append((onlookers, Update(public, events, clock_ms, stand_in)))
    return deliveries


def whole_table(table: Table, clock_ms: int | None, entered: list[Client]) -> list[Delivery]:
    """For any other change. Those who have just `entered` get a full view, and visitors the door."""
    info, presence = _table_info(table, clock_ms), table.presence
    deliveries: list[Delivery] = [([client for client in presence.joined if client not in entered], info)]
    deliveries += [
        ([client], _full_view(table, info, client.member, client.seat)) for client in entered if client.member
    ]
    return [*deliveries, (presence.visitors, _door(table))] if presence.visitors else deliveries


def board(match: Match, position: int) -> Board:
    current = match.round
    return Board(
        position,
        current.top.text,
        match.color,
        current.turn,
        current.after(current.turn),
        match.clockwise,
        match.hand_sizes,
        len(current.deck),
        current.pending,
        current.drawn_card_waits,
        current.callers,
    )


def seat_is_open(table: Table, member: Member) -> bool:
    settings = table.setup.settings
    offered = settings.bot_seats_open and not settings.locked and table.phase in ("lobby", "scoreboard")
    return offered and member.bot is not None and not member.replacement


def hints_allowed(table: Table) -> bool:
    return len(table.roster.people) == 1


def _table_info(table: Table, clock_ms: int | None) -> TableInfo:
    setup, roster, presence, host = table.setup, table.roster, table.presence, table.host
    totals = table.play.match.scores if table.play.match else [0] * len(roster.seats)
    watching = {client.device for client in presence.watching}
    return TableInfo(
        code=setup.code,
        phase=table.phase,
        host=host.id if host else None,
        seats=[
            SeatInfo(m.id, m.name, m.bot, presence.attendance(m), total, m.rounds_won, seat_is_open(table, m), m.ready)
            for m, total in zip(roster.seats, totals, strict=True)
        ],
        watchers=[WatcherInfo(member.id, member.name) for member in roster.watchers if member.device in watching],
        rules=setup.rules,
        settings=setup.settings,
        turn_seconds=table.turn_seconds,
        clock_ms=clock_ms,
        paused=setup.paused,
        hints=hints_allowed(table),
        next_hash=table.play.next_hash,
        match=_match_info(table),
    )


def _match_info(table: Table) -> MatchInfo | None:
    match, stored = table.play.match, table.play.round
    if match is None or stored is None:
        return None
    result, winner = None, match.round_winner
    if winner is not None:
        hands = [match.hand(seat) for seat in range(match.players)]
        result = RoundResult(winner, hands, match.points, stored.secret, match.winners, stored.lineups[-1].players)
    return MatchInfo(stored.number, stored.dealer, commitment(stored.secret), stored.entropy, stored.replay, result)


def _full_view(table: Table, info: TableInfo, member: Member, seat: int | None) -> FullView:
    view = FullView(member.id, info, None, [], [], [], [ChatLine(*line) for line in table.chat.lines])
    match, stored = table.play.match, table.play.round
    if match and stored:
        view.board, view.recent = board(match, table.play.position), match.round.history[-RECENT_EVENTS:]
        skipped = len(match.round.history) - len(view.recent)
        view.lineups = [Lineup(kept.events - skipped, kept.players) for kept in stored.lineups if kept.events > skipped]
        if seat is not None:
            view.hand, view.legal = match.hand(seat), match.legal_moves(seat)
    return view


def _door(table: Table) -> Door:
    host, names = table.host, [member.name for member in table.roster.seats]
    return Door(table.door, host.name if host else "", names, table.setup.rules)
