"""Puts the parts together, and runs them from start to stop."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from random import SystemRandom
from typing import Final

from aiohttp import web

from lastcard import bots
from lastcard.runtime.clock import Clock
from lastcard.runtime.runtime import Runtime
from lastcard.server.admission import Admission
from lastcard.server.api import Api
from lastcard.server.app import build_app
from lastcard.server.arrivals import Arrivals
from lastcard.server.assets import Assets
from lastcard.server.connection import frame
from lastcard.server.departures import Departures
from lastcard.server.gate import Gate
from lastcard.server.inlet import Inlet
from lastcard.server.listening import Listener
from lastcard.server.options import Options
from lastcard.server.reach import Reach
from lastcard.server.sockets import SWEEP_SECONDS, Sockets
from lastcard.server.wakeful import Wakeful
from lastcard.store.base import Store
from lastcard.table.refusals import Refusal

log = logging.getLogger(__name__)

RENEW_SECONDS: Final = 0.4
FORGET_SECONDS: Final = 5
REVIVE_SECONDS: Final = 0.5
NETWORK_SECONDS: Final = 5
EXPIRE_SECONDS: Final = 600


class Server:
    def __init__(self, options: Options, listener: Listener, store: Store, clock: Clock | None = None) -> None:
        self.runtime = Runtime(store, clock or Clock(), SystemRandom(), frame, options.limits.quota)
        self._options = options
        self._listener = listener
        self._gate = Gate(options, listener.port, self.runtime.clock, lambda: store.token)
        self.operator_token = self._gate.operator_token
        assets = Assets()
        self.reach = Reach(options, listener, assets.build)
        self.url = self.reach.own_url
        self._arrivals = Arrivals(self._gate, self.runtime.clock, options.limits.connections_per_address)
        self.departures = Departures(self.runtime.clock)
        self.sockets = Sockets(self.runtime, self._gate, options.limits, self.reach)
        self.reach.observers.extend([self.sockets.follow_reach, partial(self._arrivals.sweep, self.reach.admits)])
        self._wakeful = Wakeful(self.runtime.clock)
        api = Api(self.runtime, self._gate, self._arrivals, self.reach)
        self._runner = web.AppRunner(build_app(assets, api, self.sockets, self.reach), shutdown_timeout=0.5)
        self._chores: list[asyncio.Task[None]] = []

    async def start(self) -> None:
        if self._options.metrics_port:
            from lastcard.server.metrics import Metrics

            metrics = Metrics(self.runtime, self._gate, self._options.metrics_host, self._options.metrics_port)
            self._chores.append(asyncio.create_task(metrics.watch_loop()))
        await self._runner.setup()
        http, budgets = self._runner.server, self.runtime.budgets
        assert http
        http.request_handler = Admission(http.request_handler, self._gate, self._arrivals, budgets).handle
        await self._listener.serve(partial(Inlet, http, self._arrivals, self.departures, budgets))
        await self.reach.follow_network()
        if self._options.share:
            await self.reach.choose("anywhere")
        chores = [
            (1.0, self.runtime.tidy),
            (1.0, self.runtime.inspect),
            (SWEEP_SECONDS, self.sweep),
            (FORGET_SECONDS, self.forget),
            (REVIVE_SECONDS, self.reach.revive),
            (NETWORK_SECONDS, self.reach.follow_network),
            (EXPIRE_SECONDS, self._expire),
        ]
        if self.runtime.store.token:
            chores.append((RENEW_SECONDS, self._renew))
        self._chores += [asyncio.create_task(_repeat(seconds, chore)) for seconds, chore in chores]
        # Loading NumPy at the expert's first move would hold up every table.
        asyncio.get_running_loop().run_in_executor(None, bots.create, "expert")

    async def stop(self) -> None:
        for chore in self._chores:
            chore.cancel()
        await self.reach.stop_listening()
        self._wakeful.release()
        await self.runtime.stop()
        await self.reach.close()
        await self.sockets.relays.close()
        await self._runner.cleanup()
        await self.departures.stop()

    async def sweep(self) -> None:
        self.sockets.sweep()
        self._wakeful.follow(self._gate.connections, self.runtime.committer.moves)

    async def forget(self) -> None:
        self._arrivals.sweep(self.reach.admits)
        self._gate.forget_rested()
        self.runtime.budgets.forget_rested()

    async def _renew(self) -> None:
        self.sockets.relays.keep_only(await self.runtime.renew())

    async def _expire(self) -> None:
        await self.runtime.expire(self._options.retention_days)


async def _repeat(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await chore()
        except Refusal:
            pass  # The database is failing, which has been logged.
        except Exception:
            log.exception("a chore failed")
        await asyncio.sleep(seconds)
