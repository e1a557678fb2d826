"""What was played, and by whom, as seen from outside. Views, replays and home pages must agree with it."""

from collections import Counter, defaultdict
from typing import NamedTuple

import msgspec

from lastcard import Record, replay
from lastcard.game.events import Reshuffled
from lastcard.server import home, replays
from lastcard.server.connection import encode


class FinishedRound(NamedTuple):
    replay: str
    number: int
    events: list
    # For each event, the ids of those in the seats.
    makers: list
    members: tuple
    # By seat: its own moves, less those of a stand-in.
    moves_ahead: list
    totals: list
    winners: list


class Standing(NamedTuple):
    """An unfinished match, as it would be listed if it were ended now."""

    replay: str
    members: tuple
    totals: list


class HistoryAudit:
    def __init__(self, require, counts):
        self._require, self._counts = require, counts
        self._makers = defaultdict(list)
        # By round, at each move's first event: its seat, and 1, or -1 if a stand-in made it.
        self._moves = defaultdict(list)
        # By room: the round that it was last seen in, and how many events that had.
        self._seen = {}
        self._uncommitted = defaultdict(list)
        self._matches = defaultdict(list)
        # By room, and once ended early by replay.
        self._standings, self._ended = {}, {}

    def follow(self, room, by_timer):
        """Notes who made the events that are new. Returns the makers of the whole round so far."""
        table, match, played = room.table, room.table.play.match, room.table.play.round
        key, events = match and (played.replay, played.number), match.round.history if match else []
        # A room that has just been loaded has made nothing yet.
        seen_key, seen = self._seen.get(room, (key, len(events)))
        seen, seats = seen if seen_key == key else 0, table.roster.seats[: match.players if match else 0]
        self._seen[room] = key, len(events)
        makers = self._makers[key] = self._makers[key][:seen] + [[member.id for member in seats]] * (len(events) - seen)
        new = [(0, 0)] * (len(events) - seen)
        if new and seen:
            mover = next(event.seat for event in events[seen:] if not isinstance(event, Reshuffled))
            new[0] = (mover, -1 if by_timer and seats[mover].device else 1)
        moves = self._moves[key] = self._moves[key][:seen] + new
        if new and match.round_over:
            ahead = [sum(own for mover, own in moves if mover == seat) for seat in range(len(seats))]
            finished = FinishedRound(*key, events, makers, seats, ahead, match.scores, match.winners)
            self._uncommitted[room].append(finished)
        if (standing := self._standings.pop(room, None)) and standing.replay != (key and played.replay):
            self._uncommitted[room].append(standing)
        if match and not match.over:
            self._standings[room] = Standing(played.replay, seats, match.scores)
        return makers

    def take_uncommitted(self, room):
        return self._uncommitted.pop(room, [])

    def commit(self, rounds):
        for finished in rounds:
            if isinstance(finished, Standing):
                self._ended[finished.replay] = finished
            else:
                self._matches[finished.replay].append(finished)

    def check_names(self, message, makers):
        table = message.get("table", message)
        if result := table["match"] and table["match"]["result"]:
            self._require(_ids(result["players"]) == makers[-1], "a result names someone who did not play")
        if message["t"] == "view" and message["recent"]:
            shown = _makers(message.get("lineups", []), len(message["recent"]), _ids(table["seats"][: len(makers[-1])]))
            self._require(shown == makers[-len(shown) :], "the log names someone who did not play")

    async def check_archive(self, runtime):
        [(stored,)] = await runtime.store.fetch("SELECT count(*) FROM rounds")
        if stored != sum(map(len, self._matches.values())):
            self._require(False, "the stored rounds are not those that were played")
            return
        tallies = defaultdict(Counter)
        for replay_id, rounds in self._matches.items():
            await self._check_replay(runtime, replay_id, rounds)
            await self._check_results(runtime, rounds, tallies)
        [(stored,)] = await runtime.store.fetch("SELECT count(*) FROM results")
        self._require(stored == sum(tally["matches"] for tally in tallies.values()), "a result is missing or doubled")
        for device, tally in tallies.items():
            listed = await home.listing(runtime, runtime.budgets.of(None), device)
            shown = Counter(matches=listed.matches, won=listed.matches_won, rounds_won=listed.rounds_won)
            self._require(shown == tally, "a home page counts other wins than those that were played")

    async def _check_replay(self, runtime, replay_id, rounds):
        record = Record.parse(await _whole(replays.record(runtime, replay_id)))
        same = [event for _, events in replay(record) for event in events] == [e for r in rounds for e in r.events]
        same &= record.winners == rounds[-1].winners
        for finished, recorded in zip(rounds, record.rounds, strict=True):
            self._counts["replays compared"] += 1
            frames = msgspec.json.decode(await _whole(replays.frames(runtime, replay_id, finished.number)))
            shown = [event for frame in frames["frames"] for event in frame["events"]]
            same &= shown == msgspec.json.decode(encode(finished.events))
            same &= _makers(frames.get("lineups", []), len(finished.events), None) == finished.makers
            same &= (recorded.players, recorded.totals) == ([m.name for m in finished.members], finished.totals)
        self._require(same, "a replay differs from what was played")

    async def _check_results(self, runtime, rounds, tallies):
        ended, winners = self._ended.get(rounds[-1].replay), rounds[-1].winners
        last = ended or rounds[-1]
        self._counts["matches ended early"] += bool(ended)
        self._counts["latecomers"] += len(rounds[-1].members) - len(rounds[0].members)
        for seat, member in enumerate(last.members):
            if not ((winners or ended) and member.device and not member.dropped):
                continue
            self._counts["results compared"] += 1
            own = [r for r in rounds if seat < len(r.members) and r.members[seat].id == member.id]
            forfeited = not ended and (member.left or sum(finished.moves_ahead[seat] for finished in own) < 0)
            rounds_won = sum(
                r.events[-1].seat == seat and r.moves_ahead[seat] >= 0 and not r.members[seat].left for r in own
            )
            tallies[member.device].update(matches=1, won=seat in winners and not forfeited, rounds_won=rounds_won)
            past = await _past(runtime, member.device)
            listed = [(p.seat, p.totals, p.winners, seat in p.forfeited) for p in past if p.replay == last.replay]
            right = [(seat, last.totals, winners, forfeited)]
            self._require(listed == right, "a home page lists other results than those that were played")


async def _whole(parts):
    return b"".join([part async for part in parts])


async def _past(runtime, device):
    past = []
    while more := (await home.listing(runtime, runtime.budgets.of(None), device, len(past))).past:
        past += more
    return past


def _ids(players):
    return [player["id"] for player in players]


def _makers(lineups, events, seated):
    """As a page works them out."""
    return [next((_ids(kept["players"]) for kept in lineups if at < kept["events"]), seated) for at in range(events)]
