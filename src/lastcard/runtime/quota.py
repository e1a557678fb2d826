"""What one address may use. docs/reliability.md gives the figures, and what counts."""

from typing import Final, NamedTuple

# How long an allowance takes to fill, and so how much of it can be used at once.
PROCESSOR_BURST_SECONDS: Final = 20
TRAFFIC_BURST_SECONDS: Final = 40
DISK_BURST_SECONDS: Final = 86_400


class Quota(NamedTuple):
    """`burst_cores` is the most at any moment, and `slice_seconds` how long it may keep the event loop from others."""

    cores: float
    traffic_bytes_per_second: float
    disk_bytes_per_second: float
    burst_cores: float = 0.5
    slice_seconds: float = 0.002


_PLENTY: Final = 1e12
UNLIMITED: Final = Quota(_PLENTY, _PLENTY, _PLENTY, 1.0, _PLENTY)
