"""The promises. Messages are judged as the bytes that a socket would carry, against the table's hidden state."""

import itertools
import re
from collections import defaultdict
from math import inf
from random import Random
from typing import NamedTuple

import msgspec

from lastcard.game.cards import PACK
from lastcard.game.events import Dealt, Played
from lastcard.server.connection import encode as encode_json
from lastcard.table import views
from lastcard.table.messages import Refused
from lastcard.table.state import TableState
from lastcard.table.table import Table
from tests.simulation.faults import ExpectedFaults
from tests.simulation.history import HistoryAudit
from tests.simulation.timing import TimingAudit

CARD = re.compile(rb'"([RYGB][0-9SRD]|W4?)[":>]')
SORTED_PACK = sorted(map(id, PACK))


class Broken(Exception):
    pass


class Cards(NamedTuple):
    hands: list
    top: str


class Truth(NamedTuple):
    """How a table stood when it queued a message. Serial numbers only ever grow."""

    table_id: int
    serial: int
    seats: dict
    devices: list
    secrets: list
    round_over: bool
    history: list
    makers: list
    code: str
    # Those at the table on a removed browser.
    kept_out: set


def fingerprint(table):
    match, cards = table.play.match, None
    if match:
        seats, current = range(match.players), match.round
        calls = [current.has_called(seat) for seat in seats]
        cards = [current.hands, current.deck, current.discard, match.top, match.color, match.turn, match.clockwise]
        cards += [current.pending, calls, match.scores]
    return encode_json([table.state(), cards])


class Audit:
    def __init__(self, clock, counts):
        self.clock, self.counts = clock, counts
        # Kept for the simulation's own loop to raise, because the server catches what is raised inside it.
        self.failures = []
        self.rooms = {}
        self.refusals = 0
        # By serial number.
        self._truths = [None]
        self._latest = {}
        self._durable = {}
        self._cards = defaultdict(dict)
        self._committing = {}
        self.faults = ExpectedFaults(self.require)
        self.history = HistoryAudit(self.require, counts)
        self.timing = TimingAudit(self.require, clock)
        self.in_timer = False

    def require(self, condition, promise):
        if not condition:
            self.failures.append(promise)

    def acted(self, room):
        """After each action that leaves a table with something to save or to say."""
        play, roster = room.table.play, room.table.roster
        match, secrets = play.match, [play.state().next_secret]
        self.timing.follow(room, self.in_timer)
        if match:
            current = match.round
            everything = itertools.chain([current.top], current.deck, current.discard, *current.hands)
            self.require(sorted(map(id, everything)) == SORTED_PACK, "cards were not conserved")
            hands = [[card.text for card in hand] for hand in current.hands]
            self._cards[room.id][play.position] = Cards(hands, current.top.text)
            secrets += [] if current.over else [current.deal.secret]
        serial = self._latest[room.id] = len(self._truths)
        truth = Truth(
            room.id,
            serial,
            {member.device: seat for seat, member in enumerate(roster.seats)},
            [member.device for member in roster.members if member.device],
            secrets,
            bool(match and match.round_over),
            match.round.history.copy() if match else [],
            self.history.follow(room, self.in_timer),
            room.table.setup.code,
            {m.device for m in roster.members if m.browser in room.table.doorway.barred},
        )
        self._truths.append(truth)

    def seal(self, message):
        """Frames a message as a line, with the serial number of the action that made it."""
        self.refusals += isinstance(message, Refused) and message.code != "turned_away"
        return b"%d %b\n" % (len(self._truths), encode_json(message))

    def committing(self, changes):
        """Returns what to call once these changes are on disk."""
        for change in changes:
            # After a rejection the same change comes again, when its table may have moved on.
            if self._committing.get(change.table_id, [None])[0] is not change:
                self._committing[change.table_id] = change, self._note_commit(self.rooms[change.table_id])
        callbacks = [self._committing[change.table_id][1] for change in changes]
        return lambda: [written() for written in callbacks]

    def _note_commit(self, room):
        state = self._latest[room.id], fingerprint(room.table)
        rounds, told = self.history.take_uncommitted(room), self.timing.committing(room)

        def written():
            self._durable[room.id] = state
            self.history.commit(rounds)
            told()

        return written

    def check_store(self, disk, table_id):
        if table_id in self._durable:
            self.counts["restores compared"] += 1
            try:
                snapshot, log = disk.stored(table_id)
                restored = fingerprint(
                    Table(msgspec.json.decode(snapshot, type=TableState), log, Random(0), self.clock)
                )
            except Exception:
                restored = None
            self.require(restored == self._durable[table_id][1], "a restored table differs from the live one")

    def delivered(self, page, serial, data, message):
        self.counts["messages checked"] += 1
        if message["t"] == "closed" and message["retry"]:
            self.faults.check_closing(page.room, message["code"])
            return
        truth, named = self._truths[serial], {card.decode() for card in CARD.findall(data)}
        self.require(truth.serial <= self._durable.get(truth.table_id, [0])[0], "a client was told before the commit")
        self.require(not any(text.encode() in data for text in truth.secrets + truth.devices), "a secret leaked")
        seat, known = truth.seats.get(page.device), set()
        if message.get("board"):
            cards = self._cards[truth.table_id][message["board"]["position"]]
            own = [] if seat is None or seat >= len(cards.hands) else cards.hands[seat]
            self.require(message.get("hand", own) == own, "a hidden card leaked")
            self.require(page.hand == own, "a page holds the wrong hand")
            known = {cards.top, *own}
        elif message["t"] == "hint":
            known = set(self._cards[truth.table_id][message["position"]].hands[seat])
        if message["t"] == "view":
            known |= {event.card.text for event in truth.history if isinstance(event, Played)}
            known |= {event.top.text for event in truth.history if isinstance(event, Dealt)}
        if message["t"] in ("table", "view"):
            self.require(page.table["code"] != truth.code or page.device not in truth.kept_out, "the invitation leaked")
            self.history.check_names(message, truth.makers)
        revealed = truth.round_over and page.device in truth.devices and message["t"] in ("table", "view")
        self.require(revealed or named <= known, "a hidden card leaked")

    def check_told(self, room, pages):
        """Once a table has nothing left to send, every page shows it as it is."""
        table, held_until = room.table, room._runner._broadcasts.due
        self.require(held_until == inf or held_until <= self.clock.now() + 3, "news was held back for too long")
        if room._waiting is None and room._in_flight is None and held_until == inf:
            for page in [page for page in pages if page in table.presence.clients]:
                self.counts["pages compared"] += 1
                [(_, right)] = views.whole_table(table, [page], [], None, [])
                shown, right = page.table if page.member else page.door, msgspec.json.decode(encode_json(right))
                self.require(_lasting(shown) == _lasting(right), "a page was not told of a change")


def _lasting(message):
    """Without what passes by itself."""
    return {**message, "clock_ms": None, "notices": None, "host_request": message.get("host_request", {}).get("id")}
