"""When a table next acts by itself: a bot's move, a clock running out, the next deal."""

from typing import Final, final

from lastcard.game.match import Match
from lastcard.table.table import Table

NEXT_DEAL_SECONDS: Final = 15
# A bot on turn waits this long whenever a jump-in is thinkable, so that its timing gives no hand away.
JUMP_WINDOW_SECONDS: Final = 2.0
BOT_JUMP_SECONDS: Final = (1.1, 1.9)


@final
class Timing:
    """No action restarts a clock. One starts afresh whenever the table begins to wait for something else."""

    def __init__(self, table: Table) -> None:
        self._table = table
        # When the table next acts by itself, and when the clock that players see runs out.
        self.due: float | None = None
        self._deadline: float | None = None
        # The position, and whatever else sets the length of its wait. None while the clocks stand still.
        self._waiting_for: tuple[int, int | None] | None = None
        self._since = 0.0
        self._timed_out = False
        # A bot's seat, and when it jumps in.
        self._jump: tuple[int, float] | None = None

    def plan(self, now: float, after_stand_in: bool = False) -> int | None:
        """Sets `due`, and starts a new wait if need be. Returns the milliseconds on the clock that players see."""
        table, match = self._table, self._table.play.match
        due = self._deadline = None
        if match is None or table.setup.paused or not table.presence.players_here:
            self._waiting_for = None
        elif match.round_over:
            anyone_ready = any(member.ready for member in table.roster.seats)
            self._wait_for(anyone_ready, match, now, timed_out=False)
            if anyone_ready:
                self._deadline = self._since + NEXT_DEAL_SECONDS
                due = now if table.all_ready else self._deadline
        else:
            # Whoever let the clock run out on a draw is not waited for again to play that card.
            self._wait_for(
                table.setup.settings.turn_seconds, match, now, after_stand_in and match.round.drawn_card_waits
            )
            due = _earlier(self._plan_move(match), self._jump[1]) if self._jump else self._plan_move(match)
        self.due = _earlier(due, table.presence.next_to_go())
        return None if self._deadline is None else max(0, round((self._deadline - now) * 1000))

    def restart(self) -> None:
        """The next `plan` starts the wait afresh."""
        self._waiting_for = None

    def seat_due(self, match: Match, now: float) -> int:
        """The seat that a bot moves for, once `due` has come."""
        return self._jump[0] if self._jump and self._jump[1] <= now else match.turn

    def _wait_for(self, terms: int | None, match: Match, now: float, timed_out: bool) -> None:
        wait = (self._table.play.position, terms)
        if wait != self._waiting_for:
            self._waiting_for, self._since, self._timed_out = wait, now, timed_out
            self._jump = self._choose_jump(match, now) if match.round.twin_may_be_held() else None

    def _plan_move(self, match: Match) -> float | None:
        """Returns when a bot moves for the seat on turn. If a person may move first, that is also the deadline."""
        table = self._table
        member = table.roster.seats[match.turn]
        if not (member.bot or table.presence.needs_stand_in(member) or self._timed_out or table.play.overlong):
            self._deadline = self._since + limit if (limit := table.turn_seconds) else None
            return self._deadline
        # After a deal, people are still looking at their new cards.
        seconds = table.setup.settings.pace_ms / 1000 * (1 if table.play.round and table.play.round.moves else 2)
        return self._since + (max(seconds, JUMP_WINDOW_SECONDS) if match.round.twin_may_be_held() else seconds)

    def _choose_jump(self, match: Match, now: float) -> tuple[int, float] | None:
        rng = self._table.rng
        for seat, member in enumerate(self._table.roster.seats):
            if member.bot and seat != match.turn and match.legal_moves(seat):
                notices = member.bot != "easy" or rng.random() < 0.5
                return (seat, now + rng.uniform(*BOT_JUMP_SECONDS)) if notices else None
        return None


def _earlier(one: float | None, other: float | None) -> float | None:
    return other if one is None else one if other is None else min(one, other)
