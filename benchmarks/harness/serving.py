"""The server under test, and what it has used."""

import os
import time
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from lastcard.cli.running import allow_open_files
from scripts.server_process import ServerProcess

# All players come from one address, and some play faster than any person.
RAISED_LIMITS = [
    f"--max-{limit}=1000000" for limit in ("message-rate", "request-rate", "table-rate", "address-connections")
]


def server_for(db: Path | str, *options: str, **popen: Any) -> ServerProcess:
    # For the players' ends of the sockets, which are in this process.
    allow_open_files(100_000)
    return ServerProcess(db, *RAISED_LIMITS, *options, **popen)


def seconds_to_page(server: ServerProcess) -> float:
    """Starts the server, and times that up to the end of its first page."""
    started = time.perf_counter()
    with urlopen(server.start().url) as page:
        page.read()
    return time.perf_counter() - started


def cpu_seconds(server: ServerProcess) -> float:
    """User and system time, over all threads."""
    return _cpu_seconds(server.process.pid)


def family_cpu_seconds(pid: int) -> float:
    """Of a process and its children."""
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return sum(map(_cpu_seconds, [pid, *map(int, children)]))


def _cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def resident_kb(server: ServerProcess, peak: bool = False) -> int:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.partition("VmHWM:" if peak else "VmRSS:")[2].split()[0])
