"""The rules: pure, with no I/O and no clock."""
