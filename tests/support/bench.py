"""A table on its own, with no sockets and no store, and people who keep what it tells them."""

import json
from random import Random

import msgspec

from lastcard import Rules
from lastcard.server.connection import encode
from lastcard.table import dispatch, play, seating
from lastcard.table.commands import Command
from lastcard.table.presence import Client
from lastcard.table.settings import Settings
from lastcard.table.table import Table
from tests.support.rigging import rig


class Guest(Client):
    def __init__(self, bench, name, transfer=None):
        super().__init__(name, bench.table.state.code)
        self.bench, self.heard = bench, []
        bench.run(seating.arrive, self, transfer)

    def do(self, kind, **fields):
        """Returns the refusal's code, if there is one."""
        since = len(self.heard)
        self.bench.run(dispatch.handle, self, msgspec.convert({"t": kind, **fields}, Command))
        return next((message["code"] for message in self.heard[since:] if message["t"] == "refused"), None)

    def move(self, move):
        return self.do("move", position=self.bench.table.state.position, move=move)

    def drop(self):
        self.bench.run(seating.depart, self)

    def last(self, kind):
        return next(message for message in reversed(self.heard) if message["t"] == kind)


class Bench:
    def __init__(self, *names, bots=(), **rules):
        self.table = Table.new(Rules(**rules), Settings(), Random(1))
        self.people = [self.enter(name) for name in names]
        for level in bots:
            self.people[0].do("add_bot", level=level)

    def enter(self, name, command="join"):
        guest = Guest(self, name)
        guest.refusal = guest.do(command, name=name)
        return guest

    def deal(self, **position):
        if self.table.match is None:
            self.people[0].do("start")
        self.run(rig, position)
        return self.people

    def run(self, action, *arguments):
        action(self.table, *arguments)
        for clients, message in self.table.outbox:
            for client in clients:
                client.heard.append(json.loads(encode(message)))
        self.table.outbox = []

    def wait(self, seconds):
        table, end = self.table, self.table.now + seconds
        while table.due is not None and table.due <= end:
            table.now = max(table.now, table.due)
            self.run(play.tick)
        table.now = end

    def hands(self):
        return [" ".join(map(str, hand)) for hand in self.table.match.round.hands]
