"""Each table's snapshot and log, and finished rounds, behind one interface."""
