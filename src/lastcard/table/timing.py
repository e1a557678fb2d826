"""When a table next acts by itself: a bot's move, a clock running out, the next deal."""

from math import inf
from typing import Final, final

from lastcard.game.match import Match
from lastcard.table.table import Table

NEXT_DEAL_SECONDS: Final = 15
# A bot on turn waits this long whenever a jump-in is thinkable, so that its timing gives no hand away.
JUMP_WINDOW_SECONDS: Final = 2.0
BOT_JUMP_SECONDS: Final = (1.1, 1.9)
NO_JUMP: Final = (0, inf)


@final
class Timing:
    """No action restarts a clock. One starts afresh whenever the table begins to wait for something else."""

    def __init__(self, table: Table) -> None:
        self._table = table
        # When the table next acts by itself.
        self.due = inf
        # The position, and whatever else sets the length of its wait. None while the clocks stand still.
        self._waiting_for: tuple[int, int | None] | None = None
        self._since = 0.0
        self._timed_out = False
        # A bot's seat, and how long into the wait it jumps in.
        self._jump = NO_JUMP

    def plan(self, now: float, after_stand_in: bool = False) -> int | None:
        """Sets `due`. A new wait also draws whether a bot jumps in. Returns the milliseconds on the players' clock."""
        table, match = self._table, self._table.play.match
        due = deadline = inf
        if match is None or table.setup.paused or not table.presence.players_here:
            self._waiting_for = None
        elif match.round.over:
            anyone_ready = any(member.ready for member in table.roster.seats)
            self._wait_for(anyone_ready, match, now, timed_out=False)
            if anyone_ready:
                deadline = self._since + NEXT_DEAL_SECONDS
                due = now if table.all_ready else inf
        else:
            # Whoever let the clock run out on a draw is not waited for again to play that card.
            timed_out = after_stand_in and match.round.drawn_card_waits
            self._wait_for(table.setup.settings.turn_seconds, match, now, timed_out)
            due, deadline = self._move_times(match)
        self.due = min(min(due, deadline), table.presence.next_to_go())
        return None if deadline == inf else max(0, round((deadline - now) * 1000))

    def postpone(self, seconds: float, now: float) -> None:
        """Takes effect at the next `plan`."""
        self._since = min(now, self._since + seconds)

    def seat_due(self, match: Match, now: float) -> int:
        """The seat that a bot moves for, once `due` has come."""
        return self._jump[0] if self._since + self._jump[1] <= now else match.turn

    def _wait_for(self, terms: int | None, match: Match, now: float, timed_out: bool) -> None:
        wait = (self._table.play.position, terms)
        if wait != self._waiting_for:
            self._waiting_for, self._since, self._timed_out = wait, now, timed_out
            self._jump = self._choose_jump(match) if match.round.twin_may_be_held() else NO_JUMP

    def _move_times(self, match: Match) -> tuple[float, float]:
        """When a bot next moves, and when the clock of the person on turn runs out."""
        table = self._table
        member = table.roster.seats[match.round.turn]
        if not (member.bot or table.presence.needs_stand_in(member) or self._timed_out or table.play.overlong):
            return self._since + self._jump[1], self._since + (table.turn_seconds or inf)
        # After a deal, people are still looking at their new cards.
        seconds = table.setup.settings.pace_ms / 1000 * (1 if table.play.round and table.play.round.moves else 2)
        least = JUMP_WINDOW_SECONDS if match.round.twin_may_be_held() else 0
        return self._since + min(self._jump[1], max(seconds, least)), inf

    def _choose_jump(self, match: Match) -> tuple[int, float]:
        rng = self._table.rng
        for seat, member in enumerate(self._table.roster.seats):
            if member.bot and seat != match.turn and match.legal_moves(seat):
                notices = member.bot != "easy" or rng.random() < 0.5
                return (seat, rng.uniform(*BOT_JUMP_SECONDS)) if notices else NO_JUMP
        return NO_JUMP
