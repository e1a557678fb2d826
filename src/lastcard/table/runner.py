"""The one place where an action's result becomes the log, the clocks and the messages."""

from math import inf
from typing import Final, final

from lastcard.table import views
from lastcard.table.actions import playing, upkeep
from lastcard.table.broadcasts import Broadcasts
from lastcard.table.messages import Closed
from lastcard.table.presence import Client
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
        self._broadcasts: Final = Broadcasts()
        self._upkeep_due = inf

    @property
    def due(self) -> float:
        """When `tick` next has something to do."""
        return min(min(self.timing.due, self._upkeep_due), min(self.table.host_request.due, self._broadcasts.due))

    def settle(self, result: Result, now: float, sender: Client | None = None) -> list[Delivery]:
        """Brings the unsaved changes, presence, upkeep and the clocks up to date, and returns what to send.

        When the news is held back from the others, the `sender` still gets an answer at once.
        """
        if not isinstance(result, Moved):
            return self._settle_done(result or Done(), now, sender, urgent=False)
        outcome, stand_in = result.outcome, result.stand_in
        self.unsaved.add_move(outcome)
        deliveries = views.updates(self.table, outcome, self.timing.plan(now, stand_in), stand_in)
        if outcome.ends_round:
            self.unsaved.add_finished_round()
            deliveries += self._settle_done(Done(), now, sender, urgent=True)
        return deliveries

    def tick(self, now: float) -> Result:
        """The action that does the one thing which is due: presence, held news, a new host, a deal or a move."""
        table = self.table
        if table.presence.mark_gone(now) or min(self._broadcasts.due, self._upkeep_due) <= now:
            return Done(save=False)
        if table.host_request.due <= now:
            table.roster.appoint(table.host_request.asker)
            table.host_request.close()
            return Done()
        match = table.play.match
        if match is None or self.timing.due > now:
            return UNCHANGED
        if match.round_over:
            return playing.deal(table)
        return playing.move_for(table, match, self.timing.seat_due(match, now))

    def give_back(self, seconds: float, now: float) -> Result:
        """The action that adds lost time to every clock, up to its full length: to move, deal, answer or come back."""
        self.timing.postpone(seconds, now)
        self.table.presence.postpone(seconds, now)
        self.table.host_request.postpone(seconds, now)
        return Done(save=False)

    def _settle_done(self, done: Done, now: float, sender: Client | None, urgent: bool) -> list[Delivery]:
        table, presence = self.table, self.table.presence
        presence.drop([client for clients, message in done.messages if type(message) is Closed for client in clients])
        if not (done.save or done.broadcast):
            return done.messages
        owner_was_gone = presence.is_gone(table.roster.owner)
        entered = presence.regroup(table.roster, now)
        if followed := upkeep.keep_up(table, owner_was_gone):
            entered += presence.regroup(table.roster, now)
        if done.save or followed:
            self.unsaved.add_change(done.results)
        upkeep.follow_host(table, now)
        self._upkeep_due = min(now + upkeep.seconds_to_next(table), presence.gives_up_at())
        clock_ms = self.timing.plan(now)
        if not (done.broadcast or followed):
            return done.messages
        listed = len(presence.watching) + len(table.doorway.knocks)
        if self._broadcasts.may_go(listed, urgent or table.news.pressing or done.dealt is not None, now):
            deliveries = views.whole_table(table, presence.clients, entered, clock_ms, table.news.take())
        else:
            readers = [client for client in presence.clients if client is sender or client in entered]
            deliveries = views.whole_table(table, readers, entered, clock_ms, [])
        return deliveries + (views.updates(table, done.dealt, clock_ms, False) if done.dealt else []) + done.messages
