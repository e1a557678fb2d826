"""Builds each message from the fields that its reader may know."""

from typing import Final

from msgspec.structs import replace

from lastcard.game.deal import commitment
from lastcard.game.match import Match, scores_for
from lastcard.game.outcome import Outcome
from lastcard.table import access
from lastcard.table.doorway import Knock
from lastcard.table.messages import Board, ChatLine, Door, FullView, MatchInfo, RoundResult, TableInfo, Update
from lastcard.table.people import HostRequestInfo, KnockInfo, Notice, Person, SeatInfo, WatcherInfo
from lastcard.table.presence import Client
from lastcard.table.results import Delivery
from lastcard.table.roster import Member
from lastcard.table.state import Lineup, Said
from lastcard.table.table import Table

RECENT_EVENTS: Final = 40
RECENTLY_DEPARTED: Final = 5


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


def whole_table(
    table: Table, readers: list[Client], entered: list[Client], clock_ms: int | None, notices: list[Notice]
) -> list[Delivery]:
    """For any other change. Those who have just `entered` get a full view, and visitors the door."""
    shared, alike = _table_info(table, clock_ms, notices), []
    deliveries: list[Delivery] = []
    for client in readers:
        if client.member is None:
            deliveries.append(([client], _door(table, client)))
            continue
        # A removed person's other tab may hold a seat too. It must not learn the way back in.
        old_code = table.doorway.barred.get(client.browser)
        info = replace(shared, code=old_code, code_withheld=True) if old_code else shared
        if client in entered:
            deliveries.append(([client], _full_view(table, info, client.member, client.seat)))
        elif old_code:
            deliveries.append(([client], info))
        else:
            alike.append(client)
    return [(alike, shared), *deliveries] if alike else deliveries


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
    offered = member.bot is not None and not member.replacement and settings.bot_seats_open and not settings.locked
    return offered and (table.phase == "lobby" or table.between_rounds)


def hints_allowed(table: Table) -> bool:
    return len(table.roster.people) == 1


def chat_line(said: Said) -> ChatLine:
    number, speaker, name, text = said
    return ChatLine(speaker, name, text, number)


def _table_info(table: Table, clock_ms: int | None, notices: list[Notice]) -> TableInfo:
    setup, roster, presence, host = table.setup, table.roster, table.presence, table.host
    totals = scores_for(len(roster.seats), table.play.match.scores if table.play.match else [0], setup.rules)
    watching = {client.device for client in presence.watching}
    return TableInfo(
        code=setup.code,
        phase=table.phase,
        host=host.id if host else None,
        seats=[
            SeatInfo(m.id, m.name, m.bot, presence.attendance(m), total, m.rounds_won, seat_is_open(table, m), m.ready)
            for m, total in zip(roster.seats, totals, strict=False)
        ],
        watchers=[WatcherInfo(m.id, m.name, m.waiting) for m in roster.watchers if m.device in watching],
        rules=setup.rules,
        settings=setup.settings,
        turn_seconds=table.turn_seconds,
        clock_ms=clock_ms,
        paused=setup.paused,
        hints=hints_allowed(table),
        next_hash=table.play.next_hash,
        match=_match_info(table),
        key=setup.key,
        owner=roster.owner,
        host_request=_host_request_info(table),
        knocks=[_knock_info(table, knock) for knock in access.knocks_in_turn(table)],
        notices=notices,
        earlier=_here_earlier(table),
        at_door=len(presence.visitors),
        free_seat=table.has_free_seat and not setup.settings.locked,
        deserted=table.deserted and not setup.settings.locked,
        last_replay=None if table.play.match else table.play.last_replay,
    )


def _host_request_info(table: Table) -> HostRequestInfo | None:
    request = table.host_request
    if request.asker is None:
        return None
    return HostRequestInfo(request.asker, max(0, round((request.due - table.time.now()) * 1000)))


def _knock_info(table: Table, knock: Knock) -> KnockInfo:
    watcher, removed = table.roster.with_device(knock.origin.device), access.is_barred(table, knock.origin.browser)
    anyone = access.any_player_may_answer(table, knock)
    return KnockInfo(knock.id, knock.name, knock.claims, watcher.id if watcher else None, removed, anyone)


def _here_earlier(table: Table) -> list[Person]:
    """The latest to go, and all whose chat is still there."""
    speakers = {line[1] for line in table.chat.lines}
    lists = (table.absent_watchers, access.removable_departed(table))
    return [
        Person(member.id, member.name)
        for gone in lists
        for place, member in enumerate(gone)
        if member.id in speakers or place >= len(gone) - RECENTLY_DEPARTED
    ]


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
    view = FullView(member.id, info, None, [], [], [], [chat_line(said) for said in table.chat.lines])
    match, stored = table.play.match, table.play.round
    if match and stored:
        view.board, view.recent = board(match, table.play.position), match.round.history[-RECENT_EVENTS:]
        skipped = len(match.round.history) - len(view.recent)
        view.lineups = [Lineup(kept.events - skipped, kept.players) for kept in stored.lineups if kept.events > skipped]
        if seat is not None and table.play.dealt_in(seat):
            view.hand, view.legal = match.hand(seat), match.legal_moves(seat)
    return view


def _door(table: Table, client: Client) -> Door:
    host, knock = table.host, table.doorway.knock_of(client.device)
    return Door(
        state=access.door(table, client),
        host=host.name if host else "",
        names=[member.name for member in table.roster.seats],
        rules=table.setup.rules,
        key=table.setup.key,
        claimable=[Person(member.id, member.name) for member in access.claimable(table, client)],
        must_knock=access.must_knock(table, client),
        removed=access.is_barred(table, client.browser),
        knock=_knock_info(table, knock) if knock else None,
        unattended=not table.presence.players_here,
        deserted=access.may_take_over(table, client),
        code=table.setup.code if client.operator else None,
        knocks=[_knock_info(table, k) for k in table.doorway.knocks if access.operator_may_answer(table, client, k)],
    )
