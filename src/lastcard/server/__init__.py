"""HTTP routes, the socket and their limits."""
