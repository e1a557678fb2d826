"""Seats, hosting, presence, timers and chat around one match. The time is passed in."""
