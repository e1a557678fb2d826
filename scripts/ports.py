"""Ports for programs that tests and benchmarks start, and start again."""

import atexit
import contextlib
import socket
from random import SystemRandom

# Below those that the system hands out by itself, to anyone and at any time.
_PORTS = range(20_000, 32_768)


def reserve_port() -> int:
    """No other caller gets it while this process lives, in any process: a UDP port is held as its lock."""
    for port in SystemRandom().sample(_PORTS, 100):
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            claim = socket.socket(type=socket.SOCK_DGRAM)
            atexit.register(claim.close)
            claim.bind(("127.0.0.1", port - len(_PORTS)))
            return port
    raise RuntimeError("found no free port")
