"""What one address may use. docs/reliability.md gives the figures, and what counts."""

from typing import Final, NamedTuple

# How long an allowance takes to fill, and so how much of it can be used at once.
PROCESSOR_BURST_SECONDS: Final = 20
TRAFFIC_BURST_SECONDS: Final = 40
DISK_BURST_SECONDS: Final = 86_400


class Quota(NamedTuple):
    cores: float
    traffic_bytes_per_second: float
    disk_bytes_per_second: float
    # The most at any moment.
    burst_cores: float = 0.5
    # Requests to the store at once.
    errands: int = 4
    # How long it may keep the event loop from others.
    slice_seconds: float = 0.002


_PLENTY: Final = 1e12
UNLIMITED: Final = Quota(_PLENTY, _PLENTY, _PLENTY, burst_cores=1.0, slice_seconds=_PLENTY)
