"""Builds each message from the fields that its reader may know."""

from typing import Final

from lastcard.game.deal import commitment
from lastcard.game.match import Match
from lastcard.game.rules import MAX_PLAYERS
from lastcard.table.messages import (
    Board,
    ChatLine,
    Door,
    FullView,
    MatchInfo,
    RoundResult,
    SeatInfo,
    TableInfo,
    WatcherInfo,
)
from lastcard.table.state import Member
from lastcard.table.table import Table

RECENT_EVENTS: Final = 40


def board(match: Match, position: int) -> Board:
    now = match.round
    return Board(
        position,
        now.top,
        match.color,
        now.turn,
        now.after(now.turn),
        now.step == 1,
        match.hand_sizes,
        len(now.deck),
        now.pending,
        now.drawn_card_waits,
        now.callers,
    )


def clock_ms(table: Table) -> int | None:
    return None if table.deadline is None else max(0, round((table.deadline - table.now) * 1000))


def seat_is_open(table: Table, member: Member) -> bool:
    settings = table.state.settings
    offered = settings.bot_seats_open and not settings.locked and table.phase in ("lobby", "scoreboard")
    return offered and member.bot is not None and not member.replacement


def hints_allowed(table: Table) -> bool:
    return table.presence.people_seated == 1


def table_info(table: Table) -> TableInfo:
    state, presence, host = table.state, table.presence, table.host
    totals = table.match.scores if table.match else [0] * len(state.seats)
    watching = {client.device for client in presence.watching}
    return TableInfo(
        code=state.code,
        phase=table.phase,
        host=host.id if host else None,
        seats=[
            SeatInfo(
                member.id,
                member.name,
                member.bot,
                presence.attendance(member),
                total,
                member.rounds_won,
                seat_is_open(table, member),
                member.ready,
            )
            for member, total in zip(state.seats, totals, strict=True)
        ],
        watchers=[WatcherInfo(member.id, member.name) for member in state.watchers if member.device in watching],
        rules=state.rules,
        settings=state.settings,
        turn_seconds=table.turn_seconds,
        clock_ms=clock_ms(table),
        paused=state.paused,
        hints=hints_allowed(table),
        next_hash=commitment(state.next_secret),
        match=_match_info(table),
    )


def _match_info(table: Table) -> MatchInfo | None:
    match, played = table.match, table.state.round
    if match is None or played is None:
        return None
    result = None
    if match.round_over:
        hands = [match.hand(seat) for seat in range(match.players)]
        result = RoundResult(match.turn, hands, match.points, played.secret, match.winners)
    return MatchInfo(played.number, played.dealer, commitment(played.secret), played.entropy, played.replay, result)


def full_view(table: Table, info: TableInfo, member: Member, seat: int | None) -> FullView:
    match = table.match
    return FullView(
        you=member.id,
        table=info,
        board=board(match, table.state.position) if match else None,
        hand=match.hand(seat) if match and seat is not None else [],
        legal=match.legal_moves(seat) if match and seat is not None else [],
        recent=match.round.history[-RECENT_EVENTS:] if match else [],
        chat=[ChatLine(*line) for line in table.state.chat],
    )


def door(table: Table) -> Door:
    state, host = table.state, table.host
    view = Door("open", host.name if host else "", [member.name for member in state.seats], state.rules)
    if state.settings.locked:
        view.state = "locked"
    elif table.match:
        view.state = "finished" if table.match.over else "playing"
    elif len(state.seats) == MAX_PLAYERS:
        view.state = "full"
    return view
