"""The one place where an action's result becomes the log, the clocks and the messages."""

from typing import Final, final

from lastcard.table import views
from lastcard.table.actions import playing
from lastcard.table.messages import Closed
from lastcard.table.results import UNCHANGED, Delivery, Done, Moved, Result
from lastcard.table.table import Table
from lastcard.table.timing import Timing
from lastcard.table.unsaved import Unsaved


@final
class Runner:
    """Actions are given the table alone, so they cannot reach `timing` or `unsaved`."""

    def __init__(self, table: Table) -> None:
        self.table: Final = table
        self.timing: Final = Timing(table)
        self.unsaved: Final = Unsaved(table)

    def settle(self, result: Result, now: float) -> list[Delivery]:
        """Brings the unsaved changes, presence, the owner and the clocks up to date, and returns what to send."""
        if not isinstance(result, Moved):
            return self._settle_done(result or Done(), now)
        outcome, stand_in = result.outcome, result.stand_in
        self.unsaved.add_move(outcome)
        deliveries = views.updates(self.table, outcome, self.timing.plan(now, stand_in), stand_in)
        if outcome.ends_round:
            self.unsaved.add_finished_round()
            deliveries += self._settle_done(Done(), now)
        return deliveries

    def tick(self, now: float) -> Result:
        """The action that does the one thing which is due: marks people as gone, deals, or moves for a seat."""
        table = self.table
        if table.presence.mark_gone(now):
            return Done(save=False)
        match = table.play.match
        if match is None or self.timing.due > now:
            return UNCHANGED
        if match.round_over:
            return playing.deal(table)
        return playing.move_for(table, match, self.timing.seat_due(match, now))

    def give_back(self, seconds: float, now: float) -> Result:
        """The action that adds lost time to every clock, up to its full length: to move, to deal and to come back."""
        self.timing.postpone(seconds, now)
        self.table.presence.postpone(seconds, now)
        return Done(save=False)

    def _settle_done(self, done: Done, now: float) -> list[Delivery]:
        table, presence = self.table, self.table.presence
        presence.drop([client for clients, message in done.messages if type(message) is Closed for client in clients])
        if done.save:
            self.unsaved.add_change()
        elif not done.broadcast:
            return done.messages
        entered = presence.regroup(table.roster, now)
        table.roster.settle_owner(lambda member: presence.attendance(member) == "here")
        clock_ms = self.timing.plan(now)
        deliveries = views.whole_table(table, clock_ms, entered) if done.broadcast else []
        return deliveries + (views.updates(table, done.dealt, clock_ms, False) if done.dealt else []) + done.messages
