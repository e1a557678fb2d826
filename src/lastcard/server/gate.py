"""Decides who gets in: a request's origin, its device, the operator's token, and what its address has used up."""

import re
import secrets
from asyncio import BaseTransport
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from hmac import compare_digest
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Final

from aiohttp import web

from lastcard.runtime.clock import Clock
from lastcard.server import origins
from lastcard.server.options import Options
from lastcard.table.codes import digest
from lastcard.table.rate import Allowance
from lastcard.table.refusals import Refusal

Address = IPv4Address | IPv6Address | None

DEVICE_SECRET: Final = re.compile(r"[0-9a-f]{32,64}")
# Sockets for one address: half of what a quick tunnel carries.
TUNNEL_SOCKETS: Final = 100
# Those, and its other requests that are yet to be answered.
TUNNEL_REQUESTS: Final = 150
TOKEN_HEADER: Final = "X-Lastcard-Token"
_NODE: Final = "X-Lastcard-Node"
_ADDRESS: Final = "X-Lastcard-Address"
_OUT_OF_GUESSES: Final = "X-Lastcard-Out-Of-Guesses"
_OPERATOR: Final = "X-Lastcard-Operator"


def device_of(secret: str) -> str:
    if not DEVICE_SECRET.fullmatch(secret):
        raise Refusal("bad_device")
    return digest(secret)


@dataclass(slots=True)
class Caller:
    """Who is behind a request or a socket. For a `forwarded` one, this is the word of the node that it came through.

    `this_machine` is no authority, since a proxy here looks the same. Most of them own up, and are `proxied`.
    """

    address: str
    forwarded: bool = False
    out_of_guesses: bool = False
    operator: bool = False
    this_machine: bool = False
    proxied: bool = False
    tunnelled: bool = False

    def as_headers(self, node_token: str) -> dict[str, str]:
        flags = {_OUT_OF_GUESSES: self.out_of_guesses, _OPERATOR: self.operator}
        return {_NODE: node_token, _ADDRESS: self.address} | {name: "yes" for name, said in flags.items() if said}


_CALLER: Final = web.RequestKey("caller", Caller)


class Gate:
    """Whatever comes in by another port than `port` has come through our own tunnel."""

    def __init__(self, options: Options, port: int, clock: Clock, node_token: Callable[[], str | None]) -> None:
        self.operator_token = secrets.token_hex(24)
        self._port = port
        self._node_token = node_token
        limits = self._limits = options.limits
        self._proxies = options.trusted_proxies
        self._public_url = options.public_url
        self.tables = Allowance(clock.now, limits.tables_per_hour / 4, limits.tables_per_hour / 3600)
        self.guesses = Allowance(clock.now, limits.guesses_per_hour / 4, limits.guesses_per_hour / 3600)
        self.requests = Allowance(clock.now, limits.requests_per_second * 10, limits.requests_per_second)
        self.connections = 0
        self._connections_from: Counter[str] = Counter()

    def check_origin(self, request: web.Request) -> None:
        origins.check_origin(request, self._public_url)

    def is_operators(self, token: str | None) -> bool:
        return _same_secret(token, self.operator_token)

    def caller_of(self, request: web.BaseRequest) -> Caller:
        """Worked out once for a request, which both its limits and its handler ask about."""
        if _CALLER not in request:
            request[_CALLER] = self._identify(request)
        return request[_CALLER]

    def _identify(self, request: web.BaseRequest) -> Caller:
        headers = request.headers
        if _NODE in headers:
            if not _same_secret(headers[_NODE], self._node_token()):
                raise Refusal("bad_origin")
            flags = (headers.get(name) == "yes" for name in (_OUT_OF_GUESSES, _OPERATOR))
            return Caller(headers.get(_ADDRESS, ""), True, *flags)
        peer, (own, port, *_) = _parse(request.remote or ""), request.get_extra_info("sockname") or ("", self._port)
        tunnelled = port != self._port
        return Caller(
            self._address_of(request, peer, tunnelled),
            operator=self.is_operators(headers.get(TOKEN_HEADER)),
            this_machine=not tunnelled and peer is not None and (peer.is_loopback or peer == _parse(own)),
            proxied=origins.is_proxied(request),
            tunnelled=tunnelled,
        )

    def _address_of(self, request: web.BaseRequest, address: Address, tunnelled: bool) -> str:
        """Takes our tunnel's word, or follows X-Forwarded-For from the right while a named proxy wrote it."""
        hops = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
        if tunnelled:
            return _household(_parse(request.headers.get("CF-Connecting-IP", hops[-1])) or address)
        while hops and self._is_proxy(address):
            if not (earlier := _parse(hops.pop())):
                break
            address = earlier
        return _household(address)

    def peer_of(self, transport: BaseTransport) -> str | None:
        """Where a connection comes from. None for our tunnel or a named proxy, which speak for many."""
        address = _parse((transport.get_extra_info("peername") or [""])[0])
        port = (transport.get_extra_info("sockname") or ["", self._port])[1]
        return None if port != self._port or self._is_proxy(address) else _household(address)

    def most_requests(self, caller: Caller) -> int:
        """How many its address may have under way, sockets included."""
        most = 2 * self._limits.connections_per_address
        return min(most, TUNNEL_REQUESTS) if caller.tunnelled else most

    def connect(self, caller: Caller) -> None:
        address, most = caller.address, self._limits.connections_per_address
        if self.connections >= self._limits.connections:
            raise Refusal("server_full")
        if self._connections_from[address] >= (min(most, TUNNEL_SOCKETS) if caller.tunnelled else most):
            raise Refusal("too_many_connections")
        self.connections += 1
        self._connections_from[address] += 1

    def disconnect(self, address: str) -> None:
        self.connections -= 1
        self._connections_from[address] -= 1
        if not self._connections_from[address]:
            del self._connections_from[address]

    def forget_rested(self) -> None:
        for allowance in (self.tables, self.guesses, self.requests):
            allowance.forget_rested()

    def _is_proxy(self, address: Address) -> bool:
        return address is not None and any(address in proxy for proxy in self._proxies)


def _same_secret(given: str | None, secret: str | None) -> bool:
    return bool(given and secret and given.isascii() and compare_digest(given, secret))


def _household(address: Address) -> str:
    # One household or server gets a whole /64.
    return str(ip_network((address, 64), strict=False) if isinstance(address, IPv6Address) else address)


@lru_cache(256)
def _parse(text: str) -> Address:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
