"""Works out when a table next acts by itself: a bot's move, a clock running out, the next deal."""

from typing import Final

from lastcard.game.match import Match
from lastcard.table.table import Table

NEXT_DEAL_SECONDS: Final = 15
# A bot on turn waits this long whenever a jump-in is thinkable, so that its timing gives no hand away.
JUMP_WINDOW_SECONDS: Final = 2.0
BOT_JUMP_SECONDS: Final = (1.1, 1.9)
# Hours of play. Players who never call UNO could otherwise grow one round for ever.
MAX_ROUND_EVENTS: Final = 20_000


def running(table: Table) -> bool:
    return table.presence.players_here and not table.state.paused


def restart_clock(table: Table) -> None:
    table.waiting_since = table.now
    table.timed_out = False
    table.jump = None
    if table.match and table.match.round.jump_in:
        _plan_jump(table, table.match)


def plan(table: Table) -> None:
    """Sets `deadline` and `due`."""
    match, presence = table.match, table.presence
    table.deadline = due = None
    if match and running(table):
        due = _deal_time(table, match) if match.round_over else move_time(table, match)
        if table.jump:
            due = _earlier(due, table.jump[1])
    if presence.away_since and presence.players_here:
        due = _earlier(due, presence.next_to_go())
    table.due = due


def move_time(table: Table, match: Match) -> float | None:
    """When a bot moves for the seat on turn."""
    member = table.state.seats[match.turn]
    if member.bot or member.left or table.timed_out or member.id in table.presence.gone or overlong(match):
        return table.waiting_since + _bot_seconds(table, match)
    seconds = table.turn_seconds
    table.deadline = table.waiting_since + seconds if seconds else None
    return table.deadline


def overlong(match: Match) -> bool:
    """Whether bots finish this round for everyone."""
    return len(match.round.history) > MAX_ROUND_EVENTS


def all_ready(table: Table) -> bool:
    expected = [member for member in table.people if table.presence.attendance(member) in ("here", "away")]
    return all(member.ready for member in expected)


def _deal_time(table: Table, match: Match) -> float | None:
    if match.over or not any(member.ready for member in table.state.seats):
        return None
    table.deadline = table.waiting_since + NEXT_DEAL_SECONDS
    return table.now if all_ready(table) else table.deadline


def _bot_seconds(table: Table, match: Match) -> float:
    seconds = table.state.settings.pace_ms / 1000
    if len(match.round.history) == 1:
        # People are still looking at their new cards.
        seconds *= 2
    if _twin_may_be_held(match):
        return max(seconds, JUMP_WINDOW_SECONDS)
    return seconds


def _twin_may_be_held(match: Match) -> bool:
    now = match.round
    return now.open_to_jumps() and now.top.face != 0 and now.top not in now.discard


def _plan_jump(table: Table, match: Match) -> None:
    for seat, member in enumerate(table.state.seats):
        if member.bot and seat != match.turn and match.legal_moves(seat):
            if member.bot != "easy" or table.chance.random() < 0.5:
                table.jump = (seat, table.now + table.chance.uniform(*BOT_JUMP_SECONDS))
            return


def _earlier(due: float | None, other: float) -> float:
    return other if due is None else min(due, other)
