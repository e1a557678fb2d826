"""Deals, moves and the end of a round. People, bots and timeouts all move through `make_move`."""

import msgspec

from lastcard.game.deal import Deal, commitment
from lastcard.game.match import Match
from lastcard.game.moves import UNO, Move
from lastcard.game.record import move_line, record_round
from lastcard.table import commands, pacing, views
from lastcard.table.announce import announce, changed, show
from lastcard.table.changes import ResultRow, RoundRow
from lastcard.table.messages import Hint
from lastcard.table.presence import Client
from lastcard.table.refusals import Refusal
from lastcard.table.state import FORMAT, RoundState, StoredResult, StoredRound
from lastcard.table.table import Table, new_secret


def move(table: Table, client: Client, command: commands.MakeMove) -> None:
    match, seat = _seated_in_match(table, client)
    if table.state.paused:
        raise Refusal("paused")
    if command.position != table.state.position:
        raise Refusal("stale")
    if pacing.overlong(match):
        raise Refusal("not_now")
    try:
        parsed = Move.parse(command.move)
    except ValueError:
        raise Refusal("bad_message") from None
    make_move(table, match, seat, parsed)


def make_move(table: Table, match: Match, seat: int, move: Move, stand_in: bool = False) -> None:
    state = table.state
    assert state.round
    sizes = match.hand_sizes
    events = match.apply(seat, move)
    # The mover's hand can change and keep its size: caught, with one card left to draw.
    sizes[seat] = -1
    line = move_line(seat, move)
    state.round.moves.append(line)
    table.log += line + "\n"
    if move is not UNO:
        state.position += 1
        table.unsaved_moves += 1
        pacing.restart_clock(table)
        # Whoever let the clock run out on a draw is not waited for again to play that card.
        table.timed_out = stand_in and match.round.drawn_card_waits
    pacing.plan(table)
    show(table, match, events, sizes, stand_in)
    if match.round_over:
        _finish_round(table, match, state.round)


def ready(table: Table, client: Client, command: commands.Ready) -> None:
    match, seat = _seated_in_match(table, client)
    seats = table.state.seats
    if table.phase != "scoreboard" or command.round != match.round_number or seats[seat].ready:
        raise Refusal("stale")
    if not any(member.ready for member in seats):
        pacing.restart_clock(table)
    seats[seat].ready = True
    if pacing.all_ready(table) and not table.state.paused:
        deal(table)
    else:
        changed(table)


def add_entropy(table: Table, client: Client, command: commands.AddEntropy) -> None:
    if client.member is None or client.seat is None:
        raise Refusal("not_seated")
    # A browser that answers after the deal has simply missed it.
    if command.hash == commitment(table.state.next_secret):
        table.entropy.setdefault(client.member.id, command.value)


def hint(table: Table, client: Client, _command: commands.AskHint) -> None:
    match, seat = _seated_in_match(table, client)
    if not views.hints_allowed(table):
        raise Refusal("hints_off")
    legal = match.legal_moves(seat)
    if not legal:
        raise Refusal("not_your_turn")
    table.tell([client], Hint(table.state.position, table.bot("expert").choose(match.view(seat), legal)))


def deal(table: Table) -> None:
    """Deals the next round, or the first of a new match."""
    state, match = table.state, table.match
    entropy = [table.entropy[member.id] for member in state.seats if member.id in table.entropy]
    chance = Deal(state.next_secret, tuple(entropy))
    if match and state.round:
        match.next_round(chance)
        replay = state.round.replay
    else:
        match = table.match = Match(len(state.seats), state.rules, deal=chance)
        replay = table.chance.randbytes(12).hex()
    state.round = RoundState(replay, match.round_number, match.dealer, match.scores, chance.secret, entropy, [])
    state.next_secret = new_secret(table.chance)
    state.position += 1
    table.entropy = {}
    for member in state.seats:
        member.ready = False
    pacing.restart_clock(table)
    changed(table)
    show(table, match, match.round.history.copy(), [0] * match.players, stand_in=False)


def tick(table: Table) -> None:
    """Does the one thing that is due."""
    match = table.match
    if table.presence.players_here and table.presence.mark_gone(table.now):
        announce(table)
    elif match is None or table.due is None or table.due > table.now:
        return
    elif match.round_over:
        deal(table)
    elif table.jump and table.jump[1] <= table.now:
        seat, table.jump = table.jump[0], None
        _move_for(table, match, seat)
    else:
        _move_for(table, match, match.turn)


def _move_for(table: Table, match: Match, seat: int) -> None:
    member = table.state.seats[seat]
    bot = table.bot(member.bot or "normal")
    chosen = UNO
    while chosen is UNO:
        chosen = bot.choose(match.view(seat), match.legal_moves(seat))
        make_move(table, match, seat, chosen, stand_in=member.bot is None)


def _finish_round(table: Table, match: Match, played: RoundState) -> None:
    seats = table.state.seats
    seats[match.turn].rounds_won += 1
    names = [member.name for member in seats]
    stored = StoredRound(FORMAT, match.rules, match.winners, record_round(match, names, played.moves))
    table.unsaved_rounds.append(RoundRow(played.replay, played.number, msgspec.json.encode(stored)))
    for seat, member in enumerate(seats):
        if match.over and member.device:
            result = StoredResult(FORMAT, seat, names, match.scores, match.winners, played.number)
            won, data = int(seat in match.winners), msgspec.json.encode(result)
            table.unsaved_results.append(ResultRow(member.device, played.replay, won, member.rounds_won, data))
    changed(table)


def _seated_in_match(table: Table, client: Client) -> tuple[Match, int]:
    if client.seat is None:
        raise Refusal("not_seated")
    if table.match is None:
        raise Refusal("not_now")
    return table.match, client.seat
