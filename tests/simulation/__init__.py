"""Drives the real table, runtime and SQLite store from one seed, with a fake clock, and checks them throughout."""
