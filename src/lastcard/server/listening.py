"""The listening socket, and the addresses at which people can reach it."""

import errno
import socket
from ipaddress import ip_address
from typing import Final

# Room for every player of a restarted server to knock at once.
BACKLOG: Final = 4096


class ListenError(Exception):
    """The message is one line, and gives the remedy."""


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=BACKLOG, dualstack_ipv6=host == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise ListenError(f"Port {port} is in use. Stop what uses it, or choose another with --port.") from None
        cause = (error.strerror or "").partition(" (")[0]
        raise ListenError(f"Cannot listen on {host} port {port} ({cause}). Check --host and --port.") from None


def is_local_only(listener: socket.socket) -> bool:
    return ip_address(listener.getsockname()[0]).is_loopback


def own_url(listener: socket.socket) -> str:
    """Where a browser on this machine finds the server."""
    host, port = listener.getsockname()[:2]
    return _url("127.0.0.1" if ip_address(host).is_unspecified else host, port)


def network_url(listener: socket.socket) -> str | None:
    """Where others on the same network find it, if they can."""
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = _network_address()
    return None if host is None or ip_address(host).is_loopback else _url(host, port)


def _network_address() -> str | None:
    # Connecting a UDP socket sends nothing: it asks which of our addresses leads to the network.
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return None
        return str(probe.getsockname()[0])


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
