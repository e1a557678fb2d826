"""What one address may use. docs/reliability.md gives the figures, and what counts."""

from typing import Final, NamedTuple

# How long an allowance takes to fill, and so how much of it can be used at once.
PROCESSOR_BURST_SECONDS: Final = 20
TRAFFIC_BURST_SECONDS: Final = 40
DISK_BURST_SECONDS: Final = 86_400


class Quota(NamedTuple):
    """`slice_seconds` is how long it may keep the event loop while others wait."""

    cores: float
    traffic_bytes_per_second: float
    disk_bytes_per_second: float
    slice_seconds: float = 0.002


_PLENTY: Final = 1e12
# For work that is no one address's. It still takes turns.
COMMON: Final = Quota(_PLENTY, _PLENTY, _PLENTY)
UNLIMITED: Final = COMMON._replace(slice_seconds=_PLENTY)
