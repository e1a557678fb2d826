"""Simulated pages, and what their people do: mostly play, and sometimes anything at all."""

import msgspec

from lastcard import Rules
from lastcard.table.presence import Client
from lastcard.table.settings import Settings

LEVELS = ["easy", "easy", "normal", "normal", "normal", "expert"]


def any_rules(rng):
    switches = {name: rng.random() < 0.35 for name in ("stacking", "seven_zero", "jump_in", "draw_until_playable")}
    target = rng.choices([0, 50, 150, 500], [8, 6, 3, 1])[0]
    return Rules(**switches, scoring=rng.choice(["caught", "collect"]), target=target)


def any_settings(rng):
    return Settings(
        turn_seconds=rng.choice([None, None, 0, 10, 30, 120]),
        pace_ms=rng.choice([0, 1000, 5000]),
        locked=rng.random() < 0.1,
        bot_seats_open=rng.random() < 0.8,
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

    def sensible(self, rng):
        """The command that would move the game on, if there is one."""
        if self.door:
            can_sit = rng.random() < (0.9 if self.door["state"] == "open" else 0.1)
            if self.door["state"] == "locked" and rng.random() < 0.9:
                return None
            return {"t": "join" if can_sit else "watch", "name": rng.choice(["Ann", "ann", "Ben", "美咲"])}
        table = self.table
        if table is None:
            return None
        hosts, phase = table["host"] == self.you, table["phase"]
        own = next((seat for seat in table["seats"] if seat["id"] == self.you), None)
        if table["paused"] and hosts:
            return {"t": "pause", "paused": False}
        if phase == "playing" and self.legal and not table["paused"]:
            if table["hints"] and rng.random() < 0.02:
                return {"t": "hint"}
            calls = "uno" in self.legal and rng.random() < 0.9
            move = "uno" if calls else rng.choice(self.legal)
            return {"t": "move", "position": self.board["position"], "move": move}
        if phase == "scoreboard" and own and not own["ready"]:
            return {"t": "ready", "round": table["match"]["round"]}
        open_seats = [place for place, seat in enumerate(table["seats"]) if seat["open"]]
        if open_seats and not own and rng.random() < 0.3:
            return {"t": "take_seat", "seat": rng.choice(open_seats)}
        if phase in ("lobby", "finished") and hosts and rng.random() < 0.15:
            if rng.random() < 0.4:
                return {"t": "reopen"} if phase == "finished" else self.arranging(rng)
            if sum(seat["attendance"] != "left" for seat in table["seats"]) > 1 or rng.random() < 0.3:
                return {"t": "start"}
            return {"t": "add_bot"} if phase == "lobby" else {"t": "reopen"}
        return None

    def anything(self, rng):
        """A well-formed command, whether or not it is this page's place to send it."""
        table = self.table or {"seats": [], "watchers": [], "next_hash": ""}
        position = (self.board["position"] if self.board else 0) + rng.choice([-1, 0, 0, 0, 1])
        commands = [
            {"t": "move", "position": position, "move": rng.choice([*self.hand, "draw", "uno", "W4:G", "R7>1", "?"])},
            {"t": "ready", "round": rng.randint(1, 3)},
            {"t": "entropy", "hash": rng.choice([table["next_hash"], "0"]), "value": rng.randbytes(16).hex()},
            {"t": rng.choice(["join", "watch", "rename"]), "name": rng.choice(["Ann", "Cy", " ", "x" * 33])},
            {"t": "take_seat", "seat": rng.randint(-1, 10)},
            {"t": rng.choice(["leave", "ask_transfer", "ask_transfer"])},
            {"t": rng.choice(["start", "reopen", "hint"])},
            {"t": "say", "text": rng.choice(["hello", "hello", " ", "x" * 201])},
            {"t": "react", "reaction": "wow"},
            self.arranging(rng),
            {"t": "remove", "id": self._someone(rng)},
            {"t": "configure", "settings": msgspec.to_builtins(any_settings(rng))},
            {"t": "pause", "paused": rng.random() < 0.5},
        ]
        return rng.choice(commands)

    def arranging(self, rng):
        """What a host does in the lobby."""
        bots = [seat["id"] for seat in self.table["seats"] if seat["bot"]] if self.table else []
        commands = [
            {"t": "add_bot", "level": rng.choice(LEVELS)},
            {"t": "set_bot_level", "id": rng.choice([self._someone(rng), *bots]), "level": rng.choice(LEVELS)},
            {"t": "set_rules", "rules": msgspec.to_builtins(any_rules(rng))},
            {"t": "remove", "id": self._someone(rng)},
        ]
        return rng.choice(commands)

    def _someone(self, rng):
        members = self.table["seats"] + self.table["watchers"] if self.table else []
        return rng.choice([0, *(member["id"] for member in members)])


class Party:
    """The people around one table."""

    def __init__(self, rng, finished):
        self.devices = [rng.randbytes(16).hex() for _ in range(rng.choice([1, 1, 2, 2, 3, 4, 6, 11]))]
        self.first_code = self.code = None
        self.pages, self.tokens = [], []
        self.over = self.abandoned = False
        self._finished = finished

    def see(self, table):
        self.over = table["phase"] == "finished"
        if self.over:
            self._finished.add(table["match"]["replay"])
