"""The promises. Messages are judged as the bytes that a socket would carry, against the table's hidden state."""

import itertools
import re
from collections import defaultdict
from random import Random
from typing import NamedTuple

from lastcard.game.cards import PACK
from lastcard.game.events import Dealt, Played
from lastcard.server.connection import encode as encode_json
from lastcard.table.messages import Refused
from lastcard.table.table import Table

CARD = re.compile(rb'"([RYGB][0-9SRD]|W4?)[":>]')
SORTED_PACK = sorted(map(id, PACK))
# The longest turn clock, the wait for someone who has dropped, and a slow bot's first move.
PATIENCE_SECONDS = 120 + 15 + 10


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


def fingerprint(table):
    now = table.match and table.match.round
    cards = now and (now.hands, now.deck, now.discard, now.top, now.suit, now.turn, now.step, now.pending, now.callers)
    return encode_json([table.state, cards, table.match and table.match.scores])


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
        self._progress = {}

    def require(self, condition, promise):
        if not condition:
            self.failures.append(promise)

    def acted(self, room):
        """After each action that leaves a table with something to save or to say."""
        match, state = room.table.match, room.table.state
        secrets = [state.next_secret]
        if match:
            now = match.round
            everything = itertools.chain([now.top], now.deck, now.discard, *now.hands)
            self.require(sorted(map(id, everything)) == SORTED_PACK, "cards were not conserved")
            hands = [[card.text for card in hand] for hand in now.hands]
            self._cards[room.id][state.position] = Cards(hands, now.top.text)
            secrets += [] if now.over else [now.deal.secret]
        serial = self._latest[room.id] = len(self._truths)
        truth = Truth(
            room.id,
            serial,
            {member.device: seat for seat, member in enumerate(state.seats)},
            [member.device for member in state.seats + state.watchers if member.device],
            secrets,
            bool(match and match.round_over),
            match.round.history.copy() if match else [],
        )
        self._truths.append(truth)

    def seal(self, message):
        """Frames a message as a line, with the serial number of the action that made it."""
        self.refusals += isinstance(message, Refused)
        return b"%d %b\n" % (len(self._truths), encode_json(message))

    def committing(self, changes):
        """Returns what to call once these changes are on disk."""
        ids = [change.table_id for change in changes]
        states = {id_: (self._latest[id_], fingerprint(self.rooms[id_].table)) for id_ in ids}
        return lambda: self._durable.update(states)

    def check_store(self, disk, table_id):
        if table_id in self._durable:
            self.counts["restores compared"] += 1
            try:
                restored = fingerprint(Table.restore(*disk.stored(table_id), Random(0)))
            except Exception:
                restored = None
            self.require(restored == self._durable[table_id][1], "a restored table differs from the live one")

    def delivered(self, page, serial, data, message):
        self.counts["messages checked"] += 1
        if message["t"] == "closed" and message["retry"]:
            return
        truth, named = self._truths[serial], {card.decode() for card in CARD.findall(data)}
        self.require(truth.serial <= self._durable.get(truth.table_id, [0])[0], "a client was told before the commit")
        self.require(not any(text.encode() in data for text in truth.secrets + truth.devices), "a secret leaked")
        seat, known = truth.seats.get(page.device), set()
        if message.get("board"):
            cards = self._cards[truth.table_id][message["board"]["position"]]
            own = [] if seat is None else cards.hands[seat]
            self.require(message.get("hand", own) == own, "a hidden card leaked")
            self.require(page.hand == own, "a page holds the wrong hand")
            known = {cards.top, *own}
        elif message["t"] == "hint":
            known = set(self._cards[truth.table_id][message["position"]].hands[seat])
        if message["t"] == "view":
            known |= {event.card.text for event in truth.history if isinstance(event, Played)}
            known |= {event.top.text for event in truth.history if isinstance(event, Dealt)}
        revealed = truth.round_over and page.device in truth.devices and message["t"] in ("table", "view")
        self.require(revealed or named <= known, "a hidden card leaked")

    def check_progress(self, room):
        """A table moves on within a set time, unless it waits for someone who is there and has no clock."""
        table = room.table
        mark = (room, table.state.position, table.state.settings.turn_seconds)
        if self._progress.get(room.id, [None])[0] != mark or _may_wait(table):
            self._progress[room.id] = (mark, self.clock.now())
        self.require(self.clock.now() - self._progress[room.id][1] <= PATIENCE_SECONDS, "a table is stuck")


def _may_wait(table):
    state, connected = table.state, {client.device for client in table.presence.clients}
    here = [member for member in state.seats if member.device in connected]
    if not here:
        return True
    if state.paused or table.phase in ("lobby", "finished"):
        return table.host in here
    if table.phase == "scoreboard":
        return not any(member.ready for member in state.seats)
    alone = sum(member.device is not None for member in state.seats) == 1
    no_clock = state.settings.turn_seconds == 0 or (state.settings.turn_seconds is None and alone)
    return no_clock and state.seats[table.match.turn] in here
