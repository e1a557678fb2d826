"""Arbitrary and out-of-place messages, over real sockets: each gets a coded refusal, and nothing changes."""

import asyncio
import json
from contextlib import AsyncExitStack
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lastcard.server.options import Limits
from lastcard.server.protocol import ClientMessage
from lastcard.table.refusals import Code
from tests.simulation.audit import fingerprint
from tests.support.client import players, start_table
from tests.support.clock import ManualClock
from tests.support.games import EVERY_MOVE
from tests.support.live import LiveServer

CODES = {code for group in get_args(Code) for code in get_args(group)}
FIELDS = {kind.__struct_config__.tag: kind.__struct_fields__ for kind in get_args(ClientMessage)}
ROLES = ["host", "player", "watcher", "stranger"]

scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=20)
values = st.recursive(
    scalars, lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=5), inner), max_leaves=6
)
containers = st.lists(values, max_size=2)
# Every kind of message, with a list for each field: no command has one.
misshapen = st.sampled_from(sorted(FIELDS)).flatmap(
    lambda kind: st.fixed_dictionaries({"t": st.just(kind), **dict.fromkeys(FIELDS[kind] or ["extra"], containers)})
)
garbage = st.binary(max_size=200) | st.text(max_size=200) | (values | misshapen).map(json.dumps)

HOST_ONLY = [
    {"t": "pause", "paused": True},
    {"t": "remove", "id": 1},
    {"t": "configure", "settings": {"locked": True}},
]
NEVER_MID_ROUND = [
    *({"t": kind} for kind in ("start", "reopen", "add_bot", "hint")),
    {"t": "join", "name": "Eve"},
    {"t": "set_rules", "rules": {"stacking": True}},
    {"t": "set_bot_level", "id": 1, "level": "easy"},
    {"t": "say", "text": "\u200b"},
    {"t": "rename", "name": " "},
    {"t": "hello", "device": "0" * 32, "code": "x"},
]
out_of_place = st.one_of(
    st.sampled_from(NEVER_MID_ROUND),
    st.fixed_dictionaries({"t": st.just("ready"), "round": st.integers()}),
    st.fixed_dictionaries({"t": st.just("take_seat"), "seat": st.integers()}),
    st.fixed_dictionaries({"t": st.just("remove"), "id": st.integers(min_value=4)}),
    st.fixed_dictionaries({"t": st.just("move"), "position": st.integers(min_value=2), "move": st.just("draw")}),
    st.fixed_dictionaries(
        {"t": st.just("move"), "position": st.just(1), "move": st.text(min_size=9).map("?{}".format)}
    ),
)


class Room:
    def __init__(self, live, runner, stack):
        self.live, self.run = live, runner.run
        self.new_player = self.run(stack.enter_async_context(players()))
        self.code, seated = self.run(start_table(self.new_player, live.url))
        self.people = dict(zip(ROLES, [*seated, self.new_player(live.url), self.new_player(live.url)], strict=True))
        self.run(self.people["watcher"].join(self.code, "Wes", "watch"))
        self.run(self.people["stranger"].connect(self.code))
        self.before = self.state()

    def state(self):
        return self.live.call(fingerprint, self.live.room(self.code).table)

    def refuses(self, role, data):
        player = self.people[role]
        self.run(player.socket.send_bytes(data) if isinstance(data, bytes) else player.socket.send_str(data))
        assert self.run(player.expect("refused", "update", "closed"))["code"] in CODES
        assert self.state() == self.before


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    limits, stack = Limits(messages_per_second=10**6, guesses_per_hour=10**6), AsyncExitStack()
    with LiveServer(tmp_path_factory.mktemp("db"), ManualClock(), limits=limits) as live, asyncio.Runner() as runner:
        yield Room(live, runner, stack)
        runner.run(stack.aclose())


@settings(max_examples=400)
@given(role=st.sampled_from(ROLES), data=garbage)
def test_garbage(room, role, data):
    room.refuses(role, data)


@settings(max_examples=300)
@given(role=st.sampled_from(ROLES), message=out_of_place)
def test_commands_out_of_place(room, role, message):
    room.refuses(role, json.dumps(message))


@pytest.mark.parametrize("role", ROLES)
def test_every_unlisted_move_and_anothers_authority(room, role):
    for move in {str(move) for move in EVERY_MOVE} - set(room.people[role].legal):
        room.refuses(role, json.dumps({"t": "move", "position": 1, "move": move}))
    for message in HOST_ONLY if role != "host" else []:
        room.refuses(role, json.dumps(message))


@pytest.mark.parametrize(("part", "field"), [("rules", "stackng"), ("settings", "turn_secs")])
async def test_a_misspelt_field_is_refused_by_name(live, new_player, part, field):
    ann = new_player(live.url)
    status, problem = await ann.request("POST", "/api/tables", json={part: {field: True}})
    await ann.create()
    await ann.send("set_rules" if part == "rules" else "configure", **{part: {field: True}})
    assert status == 400
    for refusal in (problem, await ann.expect("refused", "table"), await ann.connect("", **{field: 1})):
        assert refusal["code"] == "bad_message"
        assert f"unknown field `{field}`" in refusal["detail"]


@settings(max_examples=100)
@given(
    first=garbage
    | st.fixed_dictionaries(
        {"t": st.just("hello"), "device": st.just("a" * 32) | scalars, "code": scalars, "transfer": scalars}
    ).map(json.dumps)
)
def test_a_bad_first_message_closes_the_socket_with_a_code(room, first):
    player = room.new_player(room.live.url)

    async def greet():
        async with player.session.ws_connect(player.url + "/ws") as player.socket:
            await player.socket.send_bytes(first if isinstance(first, bytes) else first.encode())
            return await player.expect("closed")

    assert room.run(greet())["code"] in CODES
    assert room.state() == room.before
