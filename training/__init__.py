"""Makes the expert's weights. docs/bots.md gives the method."""
