"""The address that a request's page has in its browser, whatever a proxy has done to the request."""

import re
from typing import Final

from aiohttp import web

from lastcard.table.refusals import Refusal

_HOST: Final = re.compile(r"([\w.-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?", re.ASCII)
_LOOPBACK: Final = re.compile(r"(https?://)?(localhost|127\.[0-9.]+|\[::1\])([:/]|\Z)")
_DEFAULT_PORT: Final = re.compile(r":(80|443)\Z")


def check_origin(request: web.Request, public_url: str | None) -> None:
    """Browsers always name the origin of a socket or a POST. Other programs borrow no one's authority.

    Our page keeps its origin in a cookie, for the proxies that pass on no host at all. Only a page of the same
    domain could forge that, and no page these headers.
    """
    origin = request.headers.get("Origin")
    if origin is None:
        return
    ours = {_host(text) for text in (request.host, _forwarded(request, "host"), public_url) if text}
    vouched = (value for name, value in request.cookies.items() if name.startswith("lastcard-origin"))
    if _host(origin) not in ours and origin not in vouched:
        raise Refusal("bad_origin")


def own_origin(request: web.Request) -> str:
    """As well as the headers tell it. Empty if they name no proper host."""
    host = _host(_forwarded(request, "host") or request.host)
    secure = _forwarded(request, "proto") == "https" or request.host.endswith(":443")
    return f"{'https' if secure else 'http'}://{host}" if _HOST.fullmatch(host) else ""


def is_proxied(request: web.BaseRequest) -> bool:
    """Or just not made at a loopback address."""
    named = (request.headers.get(name, "localhost") for name in ("Host", "Origin", "Referer"))
    forwarded = any(name in request.headers for name in ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host"))
    return forwarded or not all(map(_LOOPBACK.match, named))


def _forwarded(request: web.Request, what: str) -> str:
    """By the proxy nearest to the browser."""
    said = request.headers.get(f"X-Forwarded-{what}") or (request.forwarded[0].get(what) if request.forwarded else "")
    return (said or "").partition(",")[0].strip()


def _host(text: str) -> str:
    return _DEFAULT_PORT.sub("", text.rpartition("://")[2].lower())
