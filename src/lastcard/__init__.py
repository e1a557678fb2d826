"""The rules of Last Card as a library. Importing it loads the game alone."""

from lastcard.game.cards import Card
from lastcard.game.colors import Color
from lastcard.game.deal import Deal
from lastcard.game.errors import IllegalMove, RecordError
from lastcard.game.events import Event
from lastcard.game.match import Match
from lastcard.game.moves import Move
from lastcard.game.record import Record
from lastcard.game.replay import replay
from lastcard.game.rules import Rules
from lastcard.game.view import View

__all__ = [
    "Card",
    "Color",
    "Deal",
    "Event",
    "IllegalMove",
    "Match",
    "Move",
    "Record",
    "RecordError",
    "Rules",
    "View",
    "replay",
]
