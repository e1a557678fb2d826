"""A table in its room, with no sockets and no store, and people who keep what it tells them."""

import json
from random import Random

import msgspec

from lastcard import Rules
from lastcard.runtime.budgets import Budgets
from lastcard.runtime.quota import UNLIMITED
from lastcard.runtime.room import Room
from lastcard.server.connection import encode
from lastcard.store.base import Claimed
from lastcard.table.commands import Command
from lastcard.table.presence import Client
from lastcard.table.settings import Settings
from lastcard.table.state import TableState
from lastcard.table.table import Table, new_lobby
from tests.support.clock import ManualClock
from tests.support.rigging import rig


class Guest(Client):
    def __init__(self, bench, name, transfer=None, code=None, preview=False, operator=False, **origin):
        super().__init__(name, code or bench.table.setup.code, **origin)
        self.bench, self.heard, self.operator = bench, [], operator
        bench.room.arrive(self, transfer, preview)
        bench.commit()

    def send(self, data):
        self.heard += map(json.loads, data.splitlines())

    def close(self):
        pass

    def do(self, kind, **fields):
        """Returns the refusal's code, if there is one."""
        since = len(self.heard)
        self.bench.room.command(self, msgspec.convert({"t": kind, **fields}, Command))
        self.bench.commit()
        return next((message["code"] for message in self.heard[since:] if message["t"] == "refused"), None)

    def move(self, move):
        return self.do("move", position=self.bench.table.play.position, move=move)

    def drop(self):
        self.bench.room.depart(self)
        self.bench.commit()

    @property
    def table(self):
        """As last sent."""
        return next(m.get("table", m) for m in reversed(self.heard) if m["t"] in ("table", "view"))

    @property
    def notices(self):
        tables = [message.get("table", message) for message in self.heard]
        return [(told["what"], told.get("name") or told["by"]) for table in tables for told in table.get("notices", [])]

    def last(self, kind):
        return next(message for message in reversed(self.heard) if message["t"] == kind)


class Bench:
    """Each commit is done at once, unless `hanging` is set. `saved` has their changes."""

    def __init__(self, owner, *names, bots=(), **rules):
        self.clock, self.saved, self.hanging = ManualClock(), [], False
        self._open(new_lobby(owner, owner, [], Rules(**rules), Settings(), Random(1)), "")
        self.people = [Guest(self, owner), *map(self.enter, names)]
        for level in bots:
            self.people[0].do("add_bot", level=level)

    def restart(self):
        last = max(place for place, change in enumerate(self.saved) if change.snapshot)
        state = msgspec.json.decode(self.saved[last].snapshot.data, type=TableState)
        self.room.close("restarting")
        self._open(state, "".join(change.log for change in self.saved[last:]))

    def enter(self, name, command="join", **origin):
        guest = Guest(self, name, **origin)
        guest.refusal = guest.do(command, name=name)
        return guest

    def deal(self, **position):
        if self.table.phase != "playing":
            self.people[0].do("start")
        rig(self.room, position)
        self.commit()
        return self.people

    def commit(self):
        while not self.hanging and self.room._waiting:
            self.saved.append(self.room.begin_commit())
            self.room.committed(self.clock.now())
        assert not self.room.closed

    def wait(self, seconds):
        end = self.clock.now() + seconds
        while self.clock.run_next_timer(end):
            self.commit()

    @property
    def match(self):
        return self.table.play.match

    def seated(self):
        return [member.name for member in self.table.roster.seats]

    def hands(self):
        return [" ".join(map(str, hand)) for hand in self.match.round.hands]

    def _open(self, state, log):
        self.table = Table(state, log, Random(2), self.clock)
        claimed, budgets = Claimed(0, b"", b""), Budgets(self.clock, UNLIMITED)
        self.room = Room(
            1, claimed, self.table, self.clock, budgets, lambda message: encode(message) + b"\n", lambda _: None
        )
