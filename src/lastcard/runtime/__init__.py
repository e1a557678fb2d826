"""Runs the live tables: commands in, commit, output out."""
