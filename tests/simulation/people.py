"""Simulated pages, and what their people do: mostly play, and sometimes anything at all."""

import msgspec

from lastcard import Rules
from lastcard.table.presence import Client
from lastcard.table.settings import Settings

LEVELS = ["easy", "easy", "normal", "normal", "normal", "expert"]


def any_rules(chance):
    switches = {name: chance.random() < 0.35 for name in ("stacking", "seven_zero", "jump_in", "draw_until_playable")}
    target = chance.choices([0, 50, 150, 500], [8, 6, 3, 1])[0]
    return Rules(**switches, scoring=chance.choice(["caught", "collect"]), target=target)


def any_settings(chance):
    return Settings(
        turn_seconds=chance.choice([None, None, 0, 10, 30, 120]),
        pace_ms=chance.choice([0, 1000, 5000]),
        locked=chance.random() < 0.1,
        bot_seats_open=chance.random() < 0.8,
    )


class Page(Client):
    """One connection, which knows only what it was sent."""

    def __init__(self, audit, party, device, code):
        super().__init__(device, code)
        self.audit, self.party = audit, party
        self.room = self.table = self.board = self.door = self.you = None
        self.hand, self.legal = [], []
        self.open = True

    def send(self, data):
        for line in data.splitlines() if self.open else ():
            serial, _, payload = line.partition(b" ")
            self._hear(int(serial), payload)

    def _hear(self, serial, data):
        message = msgspec.json.decode(data)
        kind = message["t"]
        if kind == "view":
            self.you, self.table, self.door = message["you"], message["table"], None
        elif kind == "table":
            self.table = message
        elif kind == "door":
            self.door = message
        elif kind == "transfer":
            self.party.tokens.append(message["token"])
        if kind in ("view", "update"):
            self.board, self.hand = message["board"], message.get("hand", self.hand)
            self.legal = message.get("legal", [])
        if kind in ("view", "table"):
            self.party.code = self.table["code"]
            self.party.see(self.table)
        self.audit.delivered(self, serial, data, message)

    def close(self):
        self.open = False

    def sensible(self, chance):
        """The command that would move the game on, if there is one."""
        if self.door:
            can_sit = self.door["state"] == "open" and chance.random() < 0.9
            if self.door["state"] == "locked":
                return None
            return {"t": "join" if can_sit else "watch", "name": chance.choice(["Ann", "ann", "Ben", "美咲"])}
        table = self.table
        if table is None:
            return None
        hosts, phase = table["host"] == self.you, table["phase"]
        own = next((seat for seat in table["seats"] if seat["id"] == self.you), None)
        if table["paused"] and hosts:
            return {"t": "pause", "paused": False}
        if phase == "playing" and self.legal and not table["paused"]:
            calls = "uno" in self.legal and chance.random() < 0.9
            move = "uno" if calls else chance.choice(self.legal)
            return {"t": "move", "position": self.board["position"], "move": move}
        if phase == "scoreboard" and own and not own["ready"]:
            return {"t": "ready", "round": table["match"]["round"]}
        if phase in ("lobby", "finished") and hosts and chance.random() < 0.15:
            if sum(seat["attendance"] != "left" for seat in table["seats"]) > 1:
                return {"t": "start"}
            return {"t": "add_bot"} if phase == "lobby" else {"t": "reopen"}
        return None

    def anything(self, chance):
        """A well-formed command, whether or not it is this page's place to send it."""
        table = self.table or {"seats": [], "watchers": [], "next_hash": ""}
        someone = chance.choice([0, *(member["id"] for member in table["seats"] + table["watchers"])])
        position = (self.board["position"] if self.board else 0) + chance.choice([-1, 0, 0, 0, 1])
        commands = [
            {"t": "move", "position": position, "move": chance.choice([*self.hand, "draw", "uno", "W4:G", "R7>1"])},
            {"t": "ready", "round": chance.randint(1, 3)},
            {"t": "entropy", "hash": table["next_hash"], "value": chance.randbytes(16).hex()},
            {"t": chance.choice(["join", "watch", "rename"]), "name": chance.choice(["Ann", "Cy", " "])},
            {"t": "take_seat", "seat": chance.randint(-1, 10)},
            {"t": chance.choice(["leave", "ask_transfer", "ask_transfer"])},
            {"t": chance.choice(["start", "reopen", "hint"])},
            {"t": "say", "text": "hello"},
            {"t": "react", "reaction": "wow"},
            {"t": "add_bot", "level": chance.choice(LEVELS)},
            {"t": "set_bot_level", "id": someone, "level": chance.choice(LEVELS)},
            {"t": "remove", "id": someone},
            {"t": "configure", "settings": msgspec.to_builtins(any_settings(chance))},
            {"t": "set_rules", "rules": msgspec.to_builtins(any_rules(chance))},
            {"t": "pause", "paused": chance.random() < 0.5},
        ]
        return chance.choice(commands)


class Party:
    """The people around one table."""

    def __init__(self, chance, finished):
        self.devices = [chance.randbytes(16).hex() for _ in range(chance.choice([1, 1, 2, 2, 3, 4, 6, 11]))]
        self.code = None
        self.pages, self.tokens = [], []
        self.over = self.abandoned = False
        self._finished = finished

    def see(self, table):
        self.over = table["phase"] == "finished"
        if self.over:
            self._finished.add(table["match"]["replay"])
