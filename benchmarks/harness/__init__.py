"""What the benchmarks share. They run on Linux, and send load to loopback only."""
