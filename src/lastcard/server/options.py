"""What an operator can set."""

from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network
from typing import Final

from lastcard.runtime.quota import Quota

CORES: Final = 0.25
TRAFFIC_KB_PER_SECOND: Final = 500
DISK_MB_PER_DAY: Final = 50


@dataclass(frozen=True)
class Limits:
    """docs/reliability.md lists these."""

    messages_per_second: float = 50.0
    connections: int = 20_000
    connections_per_address: int = 500
    tables_per_hour: float = 1000.0
    guesses_per_hour: float = 600.0
    requests_per_second: float = 100.0
    # Unless they are set, these grow with an address's sockets and a socket's messages.
    cores: float | None = None
    traffic_kb_per_second: float | None = None
    disk_mb_per_day: float | None = None

    @property
    def quota(self) -> Quota:
        raised = max(
            1.0,
            self.connections_per_address / Limits.connections_per_address,
            self.messages_per_second / Limits.messages_per_second,
        )
        cores = self.cores or CORES * raised
        return Quota(
            cores,
            (self.traffic_kb_per_second or TRAFFIC_KB_PER_SECOND * raised) * 1000,
            (self.disk_mb_per_day or DISK_MB_PER_DAY * raised) * 1e6 / 86_400,
            burst_cores=min(1.0, 2 * cores),
            errands=min(64, round(4 * raised)),
        )


@dataclass(frozen=True)
class Options:
    host: str = "127.0.0.1"
    port: int = 8108
    public_url: str | None = None
    share: bool = False
    # What to type to run this copy.
    command: str = "lastcard"
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    retention_days: float | None = None
    node_url: str | None = None
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = None
    limits: Limits = field(default_factory=Limits)
