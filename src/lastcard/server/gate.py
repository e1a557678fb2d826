"""Decides who gets in: a request's origin, its device, and what its address has used up."""

import re
from asyncio import BaseTransport
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from hmac import compare_digest
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Final
from urllib.parse import urlsplit

from aiohttp import web

from lastcard.runtime.clock import Clock
from lastcard.server.options import Options
from lastcard.table.codes import digest
from lastcard.table.rate import Allowance
from lastcard.table.refusals import Refusal

Address = IPv4Address | IPv6Address | None

DEVICE_SECRET: Final = re.compile(r"[0-9a-f]{32,64}")
_NODE: Final = "X-Lastcard-Node"
_ADDRESS: Final = "X-Lastcard-Address"
_OUT_OF_GUESSES: Final = "X-Lastcard-Out-Of-Guesses"


def device_of(secret: str) -> str:
    if not DEVICE_SECRET.fullmatch(secret):
        raise Refusal("bad_device")
    return digest(secret)


@dataclass(slots=True)
class Caller:
    """Who is behind a socket. For a `forwarded` one, this is the word of the node that it came through."""

    address: str
    forwarded: bool = False
    out_of_guesses: bool = False

    def as_headers(self, node_token: str) -> dict[str, str]:
        return {_NODE: node_token, _ADDRESS: self.address, _OUT_OF_GUESSES: "yes" if self.out_of_guesses else "no"}


class Gate:
    def __init__(self, options: Options, clock: Clock, node_token: Callable[[], str | None]) -> None:
        self._node_token = node_token
        limits = self._limits = options.limits
        self._proxies = options.trusted_proxies
        self._public_host = urlsplit(options.public_url).netloc if options.public_url else None
        self.tables = Allowance(clock.now, limits.tables_per_hour / 4, limits.tables_per_hour / 3600)
        self.guesses = Allowance(clock.now, limits.guesses_per_hour / 4, limits.guesses_per_hour / 3600)
        self.requests = Allowance(clock.now, limits.requests_per_second * 10, limits.requests_per_second)
        self.connections = 0
        self._connections_from: Counter[str] = Counter()

    def check_origin(self, request: web.Request) -> None:
        """Browsers always name the origin of a socket or a POST. Other programs borrow no one's authority."""
        origin = request.headers.get("Origin")
        if origin is not None and origin.partition("://")[2].lower() not in (request.host.lower(), self._public_host):
            raise Refusal("bad_origin")

    def caller_of(self, request: web.Request) -> Caller:
        headers = request.headers
        if _NODE not in headers:
            return Caller(self._address_of(request))
        token = self._node_token()
        if not (token and headers[_NODE].isascii() and compare_digest(headers[_NODE], token)):
            raise Refusal("bad_origin")
        return Caller(headers.get(_ADDRESS, ""), True, headers.get(_OUT_OF_GUESSES) == "yes")

    def _address_of(self, request: web.Request) -> str:
        """Follows X-Forwarded-For from the right, for as long as it was written by a named proxy."""
        address = _parse(request.remote or "")
        hops = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
        while hops and self._is_proxy(address):
            if not (earlier := _parse(hops.pop())):
                break
            address = earlier
        return _household(address)

    def peer_of(self, transport: BaseTransport) -> str | None:
        """Where a connection comes from. None for a named proxy, which speaks for many."""
        address = _parse((transport.get_extra_info("peername") or [""])[0])
        return None if self._is_proxy(address) else _household(address)

    def connect(self, address: str) -> None:
        if self.connections >= self._limits.connections:
            raise Refusal("server_full")
        if self._connections_from[address] >= self._limits.connections_per_address:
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
