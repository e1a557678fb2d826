"""The real server on a thread of this process, where a test can reach its clock and its tables."""

import asyncio
import contextlib
import secrets
import threading
from unittest import mock

from lastcard.server.listening import Listener
from lastcard.server.options import Options
from lastcard.server.server import Server
from lastcard.store.opening import open_store
from lastcard.table.presence import Client
from tests.support.rigging import rig


class SilentVisitor(Client):
    """Keeps a table in memory while a page reloads, because a rigged position is in no store."""

    def send(self, data):
        pass

    def close(self):
        pass


class LiveServer:
    """With a `clock`, it runs `forget` only when the test does, and `sweep` too unless it is `sweeping`."""

    def __init__(self, folder, clock=None, database=None, sweeping=False, **options):
        self.held_chores = (["forget"] if sweeping else ["forget", "sweep"]) if clock else []
        self.db = folder / "lastcard.db"
        self.database = database or str(self.db)
        self.clock = clock
        self.options = Options(**options)

    def __enter__(self):
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever)
        self.thread.start()
        self.listener = Listener(self.options.host, 0)
        store = self.run(open_store(self.database, f"http://127.0.0.1:{self.listener.port}"))
        self.server = Server(self.options, self.listener, store, self.clock)
        self.url, self.token = self.server.url, self.server.operator_token
        self.operators_url = f"{self.url}/#token={self.token}"
        with contextlib.ExitStack() as patches:
            for chore in self.held_chores:
                patches.enter_context(mock.patch.object(self.server, chore))
            self.run(self.server.start())
        return self

    def __exit__(self, *_):
        try:
            self.run(self.server.stop())
        finally:
            self.loop.call_soon_threadsafe(self.loop.stop)
            self.thread.join()
            self.loop.close()

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(30)

    def call(self, function, *arguments):
        """Calls a function on the server's thread."""

        async def call():
            return function(*arguments)

        return self.run(call())

    def advance(self, seconds):
        """Moves a ManualClock."""
        self.call(self.clock.advance, seconds)

    def room(self, code):
        return self.run(self.server.runtime.open(code))

    def rig(self, code, **position):
        """Takes the arguments of Match.from_position, with one hand for each seat of a started table."""
        room = self.room(code)
        self.call(room.arrive, SilentVisitor(secrets.token_hex(), room.table.setup.code), None)
        self.call(rig, room, position)
