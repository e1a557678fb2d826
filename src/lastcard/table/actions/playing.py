"""Deals and moves. People, bots and timeouts all move through `make_move`."""

from lastcard.game.match import Match
from lastcard.game.moves import Move
from lastcard.table import commands, views
from lastcard.table.actions.seating import seated
from lastcard.table.messages import Hint
from lastcard.table.presence import Client
from lastcard.table.refusals import Refusal
from lastcard.table.results import UNCHANGED, Done, Moved, only_send
from lastcard.table.standings import result_rows
from lastcard.table.state import Occupant
from lastcard.table.table import Table


def move(table: Table, client: Client, command: commands.MakeMove) -> Moved:
    match, seat = _seated_in_match(table, client)
    if table.setup.paused:
        raise Refusal("paused")
    if command.position != table.play.position:
        raise Refusal("stale")
    if table.play.overlong:
        raise Refusal("not_now")
    try:
        parsed = Move.parse(command.move)
    except ValueError:
        raise Refusal("bad_message") from None
    return make_move(table, match, seat, parsed)


def move_for(table: Table, match: Match, seat: int) -> Moved:
    """The seat's bot moves, or a stand-in for its person."""
    level = table.roster.seats[seat].bot
    chosen = table.bot(level or "normal").choose(match.view(seat), match.legal_moves(seat))
    return make_move(table, match, seat, chosen, stand_in=level is None)


def make_move(table: Table, match: Match, seat: int, move: Move, stand_in: bool = False) -> Moved:
    """A move that ends the round also credits it."""
    outcome = table.play.move(seat, move, stand_in)
    if outcome.ends_round:
        _credit_round(table, match)
    return Moved(outcome, stand_in)


def ready(table: Table, client: Client, command: commands.Ready) -> Done:
    """Deals, if nobody else is waited for."""
    match, seat = _seated_in_match(table, client)
    if table.phase != "scoreboard" or command.round != match.round_number or table.roster.seats[seat].ready:
        raise Refusal("stale")
    table.roster.amend(table.roster.seats[seat], ready=True)
    return deal(table) if table.all_ready and not table.setup.paused else Done()


def entropy(table: Table, client: Client, command: commands.AddEntropy) -> Done:
    player = seated(client)
    # A browser that answers after the deal has simply missed it.
    if command.hash == table.play.next_hash:
        table.play.add_entropy(player, command.value, table.roster.seats)
    return UNCHANGED


def hint(table: Table, client: Client, _command: commands.AskHint) -> Done:
    match, seat = _seated_in_match(table, client)
    if not views.hints_allowed(table):
        raise Refusal("hints_off")
    legal = match.legal_moves(seat) if table.play.dealt_in(seat) else []
    if not legal:
        raise Refusal("not_your_turn")
    return only_send([client], Hint(table.play.position, table.bot("expert").choose(match.view(seat), legal)))


def deal(table: Table) -> Done:
    """Deals the next round, or the first of a new match. Nobody is ready any more."""
    for member in table.roster.people:
        table.roster.amend(member, ready=False)
    return Done(dealt=table.play.deal(table.roster.seats, table.setup.rules, table.rng))


def close_match(table: Table) -> Done:
    """Back to the lobby. Frees the seats of those who left, and forgets what the others did in the match."""
    results = [] if table.phase == "finished" else result_rows(table)
    table.play.clear_match()
    table.change_setup(paused=False)
    table.roster.remove([member for member in table.roster.seats if member.left])
    for member in table.roster.seats:
        table.roster.amend(member, ready=False, rounds_won=0, own_moves_ahead=0, replacement=False)
    return Done(results=results)


def _credit_round(table: Table, match: Match) -> None:
    """Adds the round to each seat's wins and moves, and keeps the lineup that finished it."""
    players = []
    for seat, (member, in_round) in enumerate(zip(table.roster.seats, table.play.own_moves_ahead(), strict=True)):
        # A win is the stand-in's if its person has left, or if it made most of their moves.
        in_match = member.own_moves_ahead + in_round
        won = seat == match.round_winner and not member.left and in_round >= 0
        table.roster.amend(member, rounds_won=member.rounds_won + won, own_moves_ahead=in_match)
        forfeited = member.left or (in_match if match.over else in_round) < 0
        players.append(Occupant(member.id, member.name, member.bot, forfeited))
    table.play.keep_lineup(players)


def _seated_in_match(table: Table, client: Client) -> tuple[Match, int]:
    if client.seat is None:
        raise Refusal("not_seated")
    if table.play.match is None:
        raise Refusal("not_now")
    return table.play.match, client.seat
