"""How far the server can be reached: from this computer, its network or anywhere. The operator chooses."""

import asyncio
from collections.abc import Callable
from ipaddress import ip_address
from typing import Final

from lastcard.server import addresses, cloudflared
from lastcard.server.gate import Caller
from lastcard.server.listening import Listener, ListenError
from lastcard.server.options import Options
from lastcard.server.protocol import Extent, Sharing, SharingTrouble, Welcome
from lastcard.server.tunnel import Tunnel
from lastcard.table.refusals import Refusal


class Reach:
    """Each of `observers` is called after every change."""

    def __init__(self, options: Options, listener: Listener, build: str) -> None:
        self.observers: Final[list[Callable[[], None]]] = []
        self._options = options
        self._build = build
        self._listener = listener
        self._own_host = addresses.own_host(listener.host)
        # An address that was given by name stays: the operator's own page depends on it.
        self._fixed = not ip_address(self._own_host).is_loopback
        self._open_host = listener.host if self._fixed else "::" if ":" in listener.host else "0.0.0.0"
        self._home_address: str | None = None
        self._tunnel: Tunnel | None = None
        # The tunnel comes in by a port of its own, so that its word on a visitor's address can be believed.
        self._entrance: Listener | None = None
        self._running: asyncio.Task[None] | None = None
        self._trouble: tuple[SharingTrouble | None, str] = (None, "")
        self._choosing = asyncio.Lock()
        self._stopped = False

    @property
    def own_url(self) -> str:
        return addresses.url_of(self._own_host, self._listener.port)

    @property
    def public_url(self) -> str | None:
        return self._tunnel.url if self._tunnel else self._options.public_url

    @property
    def on_network(self) -> bool:
        return self._listener.host == self._open_host

    def may_choose(self, caller: Caller) -> bool:
        """Only from this machine, since from anywhere else closing would shut the operator out too."""
        return caller.operator and caller.this_machine and not self._options.public_url

    def welcome(self, caller: Caller) -> Welcome:
        local_only = not (self.on_network or self.public_url)
        welcome = Welcome(self._build, self.public_url, local_only, caller.operator, caller.tunnelled, receipts=True)
        if caller.this_machine and (caller.operator or not (caller.proxied or self._options.public_url)):
            welcome.command = self._options.command
            if self.on_network and self._home_address:
                welcome.network_url = addresses.url_of(self._home_address, self._listener.port)
        if self.may_choose(caller):
            tunnel, (trouble, detail) = self._tunnel, self._trouble
            if tunnel and tunnel.url and not tunnel.ready:
                trouble = trouble or "tunnel_lost"
            extent: Extent = "anywhere" if tunnel else "network" if self.on_network else "computer"
            welcome.sharing = Sharing(extent, bool(tunnel and not tunnel.url), trouble, detail, self._fixed)
        return welcome

    def admits(self, connection: asyncio.BaseTransport) -> bool:
        """Whether the way that it came by is still open."""
        host, port, *_ = connection.get_extra_info("sockname") or (self._own_host, self._listener.port)
        if port != self._listener.port:
            return self._entrance is not None and port == self._entrance.port
        return self.on_network or host.removeprefix("::ffff:") == self._own_host

    async def choose(self, extent: Extent, keep_tunnel: bool = False) -> None:
        """Going on to "anywhere" leaves the network as it is, so that nobody in the room loses their seat."""
        async with self._choosing:
            if self._stopped:
                raise Refusal("restarting")
            self._trouble = (None, "")
            try:
                if extent == "anywhere":
                    await self._open_tunnel()
                elif extent == "network" and not await self._find_home():
                    self._trouble = ("no_network", "")
                else:
                    await self._listener.move_to(self._open_host if extent == "network" else self._own_host)
                    if not keep_tunnel:
                        await self._close_tunnel()
            except ListenError:
                self._trouble = ("port_taken", "")
            self._changed()

    async def follow_network(self) -> None:
        """Call now and then: a laptop changes networks."""
        before = self._home_address
        if self.on_network and not self._options.public_url and await self._find_home() != before:
            self._changed()

    async def revive(self) -> None:
        await self._listener.revive()
        if self._entrance:
            await self._entrance.revive()

    async def stop_listening(self) -> None:
        """For good. The tunnel stays until `close`, so that those behind it can be told."""
        async with self._choosing:
            self._stopped = True
            self.observers.clear()
            self._listener.close()

    async def close(self) -> None:
        await self._close_tunnel()

    async def _find_home(self) -> str | None:
        self._home_address = self._own_host if self._fixed else await asyncio.to_thread(addresses.home_address)
        return self._home_address

    async def _open_tunnel(self) -> None:
        if self._tunnel and (self._tunnel.ready or not self._tunnel.url):
            return
        await self._close_tunnel()
        if not (program := cloudflared.find()):
            self._trouble = ("no_cloudflared", cloudflared.install_step())
            return
        self._entrance = Listener("127.0.0.1", 0)
        await self._entrance.serve(self._listener.protocol)
        self._tunnel = Tunnel(program, self._entrance.port, self._changed)
        self._running = asyncio.create_task(self._run(self._tunnel))

    async def _run(self, tunnel: Tunnel) -> None:
        try:
            await tunnel.run()
        except OSError as error:
            tunnel.complaint = error.strerror or ""
        self._trouble = ("tunnel_died", "") if tunnel.url else ("tunnel_failed", tunnel.complaint)
        self._shut_entrance()

    async def _close_tunnel(self) -> None:
        # First, so that those who came by it can still be told.
        self._shut_entrance()
        if self._running:
            self._running.cancel()
            await asyncio.wait([self._running])

    def _shut_entrance(self) -> None:
        if self._entrance:
            self._entrance.close()
            self._tunnel = self._entrance = None
            self._changed()

    def _changed(self) -> None:
        for observer in self.observers:
            observer()
