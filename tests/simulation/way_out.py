"""The promise that no table is stuck: whoever is present can get to playing, by what their page offers.

It is tried on a copy of the table, at which everyone else stays connected and never answers. Someone with no seat gets
the help of one player, if one is present.
"""

import copy
from random import Random

import msgspec

from lastcard.game.rules import MAX_PLAYERS
from lastcard.server.connection import encode
from lastcard.table import views
from lastcard.table.actions import dispatch
from lastcard.table.commands import Command
from lastcard.table.presence import Client
from tests.support.clock import ManualClock

PATIENCE_SECONDS = 3600
STEP_SECONDS = 5
NAME = "Hero"


class Screen(Client):
    """What a page shows."""

    def __init__(self, original):
        super().__init__(original.device, original.code, original.browser)
        self.silent = original.silent
        self.you = self.table = self.door = self.board = None
        self.legal = []

    def show(self, message):
        if message["t"] == "view":
            self.you, self.table, self.door = message["you"], message["table"], None
        elif message["t"] == "table":
            self.table = message
        elif message["t"] == "door":
            self.door = message
        if message["t"] in ("view", "update"):
            self.board, self.legal = message["board"], message.get("legal", [])

    @property
    def seated(self):
        return self.table is not None and any(seat["id"] == self.you for seat in self.table["seats"])


class Copy:
    def __init__(self, room):
        table = room.table
        self.clock = ManualClock()
        self.clock.time = table.time.now()
        self.screens = {client: Screen(client) for client in table.presence.clients}
        replaced = {id(client): screen for client, screen in self.screens.items()}
        replaced |= {id(table.time): self.clock, id(table.rng): Random(0), id(table._bots): {}}
        self.runner = copy.deepcopy(room._runner, replaced)
        self.table = self.runner.table
        self.table.presence.regroup(self.table.roster, self.clock.now())
        self.readers = []

    def look(self, screens):
        self.readers = screens
        self._deliver(views.whole_table(self.table, screens, screens, None, []))

    def press(self, screen, fields):
        result = dispatch.handle(self.table, screen, msgspec.convert(fields, Command))
        self._deliver(self.runner.settle(result, self.clock.now(), screen))

    def wait(self, seconds):
        """Or less, if the table does something first."""
        self.clock.time = max(self.clock.time, min(self.runner.due, self.clock.time + seconds))
        self._deliver(self.runner.settle(self.runner.tick(self.clock.now()), self.clock.now()))

    def _deliver(self, deliveries):
        for clients, message in deliveries:
            for screen in [screen for screen in self.readers if screen in clients]:
                screen.show(msgspec.json.decode(encode(message)))


def can_get_to_playing(room, person):
    """None where the table is rightly kept from them."""
    players = [client for client in room.table.presence.clients if client.seat is not None and not client.silent]
    if _kept_from(room.table, person, players[0] if players else None):
        return None
    world = Copy(room)
    hero = world.screens[person]
    friend = world.screens[players[0]] if players and person.seat is None else None
    world.look([hero, friend] if friend else [hero])
    end = world.clock.now() + PATIENCE_SECONDS
    while world.clock.now() < end:
        if hero.legal and hero.table["phase"] == "playing" and not hero.table["paused"]:
            before = len(world.table.play.round.moves)
            world.press(hero, {"t": "move", "position": hero.board["position"], "move": hero.legal[0]})
            return len(world.table.play.round.moves) > before
        if not hero.seated and (wish := _way_in(hero)):
            world.press(hero, wish)
        actor = hero if hero.seated else friend
        if actor and (
            wish := _take_charge(actor) or (_play_on(hero) if hero.seated else _make_room(actor, hero, world))
        ):
            world.press(actor, wish)
        world.wait(STEP_SECONDS)
    return False


def _kept_from(table, person, friend):
    """Only a host's own choices may keep someone from playing: a removal, or with no player there, a shut door."""
    people, settings, new = table.roster.people, table.setup.settings, person.member is None
    if new and person.browser in table.doorway.barred:
        return friend is None or friend.browser == person.browser
    may_return = any(not m.left or (table.phase != "finished" and not m.dropped) for m in people)
    return friend is None and may_return and (settings.locked or (new and settings.approval))


def _way_in(hero):
    if (hero.door or hero.table).get("deserted"):
        return {"t": "take_over", "name": NAME}
    if not hero.door:
        return None if hero.table["settings"]["locked"] else {"t": "wait_for_seat", "waiting": True}
    if hero.door["state"] == "locked" or hero.door.get("knock", {}).get("name") == NAME:
        return None
    return {"t": "join", "name": NAME} if hero.door["state"] == "open" else {"t": "watch", "name": NAME}


def _take_charge(player):
    table = player.table
    if table["host"] != player.you:
        return None if "host_request" in table else {"t": "ask_to_host"}
    if "host_request" in table:
        return {"t": "keep_hosting", "id": table["host_request"]["id"]}
    wanted = table["settings"] | {"turn_seconds": 10, "locked": False}
    return None if table["settings"] == wanted else {"t": "configure", "settings": wanted}


def _play_on(player):
    table = player.table
    if table["host"] != player.you:
        return None
    if table["phase"] == "lobby":
        return {"t": "start" if len(table["seats"]) > 1 else "add_bot"}
    if table["phase"] == "finished":
        return {"t": "reopen"}
    if table["paused"]:
        return {"t": "pause", "paused": False}
    return {"t": "ready", "round": table["match"]["round"]} if table["phase"] == "scoreboard" else None


def _make_room(friend, hero, world):
    table = friend.table
    if table["host"] != friend.you:
        return None
    if knocks := [knock["id"] for knock in table.get("knocks", []) if knock["name"] == NAME]:
        return {"t": "let_in", "id": knocks[0]}
    if table["match"]:
        return {"t": "end_match", "replay": table["match"]["replay"]}
    spared = (friend.you, table["owner"])
    others = [m.id for m in world.table.roster.seats if m.id not in spared and m.browser != hero.browser]
    return {"t": "remove", "id": others[0]} if hero.table and len(table["seats"]) == MAX_PLAYERS else None
