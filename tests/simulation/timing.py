"""The promises about time: a table keeps moving, and nobody loses a turn that they could not see."""

from dataclasses import dataclass

from lastcard.runtime.room import UNHEARD_SECONDS

# The longest turn clock, the wait for someone who has dropped, and a slow bot's first move.
LONGEST_WAIT_SECONDS = 120 + 15 + 10


@dataclass
class Turn:
    position: int
    began_at: float
    told_at: float | None
    # The clock of the person on turn, unless a bot may move for them sooner.
    seconds: int = 0


class TimingAudit:
    def __init__(self, require, clock):
        self._require, self._clock = require, clock
        self._woke_at = 0
        # All by room.
        self._turns, self._progress, self._uncommitted_since = {}, {}, {}

    def woke(self):
        self._woke_at = self._clock.now()
        self._progress.clear()

    def follow(self, room, by_timer):
        table, now = room.table, self._clock.now()
        self._uncommitted_since.setdefault(room, []).append(now)
        turn = self._turns.setdefault(room, Turn(table.play.position, now, now))
        if table.play.position != turn.position:
            if by_timer:
                heard = turn.told_at is not None or now - turn.began_at < UNHEARD_SECONDS
                waited = now - max(turn.began_at if turn.told_at is None else turn.told_at, self._woke_at)
                self._require(heard and waited >= turn.seconds - UNHEARD_SECONDS, "a clock ran while nobody could hear")
            turn = self._turns[room] = Turn(table.play.position, now, None)
        turn.seconds = _persons_clock(table)

    def committing(self, room):
        """Returns what to call once all that the room has done is on disk."""
        turn, actions = self._turns[room], self._uncommitted_since[room]
        count = len(actions)

        def written():
            now = self._clock.now()
            turn.told_at = now if turn.told_at is None else turn.told_at
            if count and now - actions[0] >= UNHEARD_SECONDS and room in self._progress:
                mark, since = self._progress[room]
                self._progress[room] = mark, min(now, since + now - actions[0])
            del actions[:count]

        return written

    def check_progress(self, room):
        """A table moves on within a set time, unless it waits for the disk, or for someone who has no clock."""
        table, now = room.table, self._clock.now()
        mark = (table.play.position, table.setup.settings.turn_seconds)
        unheard = any(now - since >= UNHEARD_SECONDS for since in self._uncommitted_since.get(room, ()))
        if _may_wait(table):
            self._progress.pop(room, None)
        elif self._progress.get(room, [None])[0] != mark:
            self._progress[room] = (mark, now)
        else:
            self._require(unheard or now - self._progress[room][1] <= LONGEST_WAIT_SECONDS, "a table is stuck")


def _persons_clock(table):
    match = table.play.match
    if table.phase != "playing" or match.round.drawn_card_waits or match.rules.jump_in:
        return 0
    member = table.roster.seats[match.turn]
    return table.turn_seconds if member.device and table.presence.attendance(member) in ("here", "away") else 0


def _may_wait(table):
    seats, settings = table.roster.seats, table.setup.settings
    here = [member for member in seats if not all(page.silent for page in table.presence.clients_of(member.device))]
    if not here:
        return True
    if table.setup.paused or table.phase in ("lobby", "finished"):
        return table.host in here
    if table.phase == "scoreboard":
        return not any(member.ready for member in seats)
    no_clock = settings.turn_seconds == 0 or (settings.turn_seconds is None and len(table.roster.people) == 1)
    return no_clock and seats[table.play.match.turn] in here
