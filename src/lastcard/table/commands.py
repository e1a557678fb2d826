"""What a page may ask of a table."""

from typing import Literal

from msgspec import Struct

from lastcard.game.record import Hex
from lastcard.game.rules import Rules
from lastcard.table.settings import Level, Settings

Reaction = Literal["laugh", "wow", "ouch", "clap", "hurry", "good_game"]


class _Command(Struct, forbid_unknown_fields=True, gc=False, tag_field="t"):
    pass


class MakeMove(_Command, tag="move"):
    """`move` is a move's text form. `position` is that of the board it answers."""

    position: int
    move: str


class Ready(_Command, tag="ready"):
    """The "Next round" button, on the scoreboard of this round."""

    round: int


class AddEntropy(_Command, tag="entropy"):
    """This browser's randomness for the deal that `hash` commits to. Has no answer."""

    hash: str
    value: Hex


class AskHint(_Command, tag="hint"):
    pass


class Join(_Command, tag="join"):
    """Takes a free seat in the lobby. Watchers may send it too."""

    name: str


class Watch(_Command, tag="watch"):
    name: str


class Rename(_Command, tag="rename"):
    name: str


class TakeSeat(_Command, tag="take_seat"):
    """A watcher takes over a seat that is marked `open`."""

    seat: int


class Leave(_Command, tag="leave"):
    """Gives up a lobby seat. During a match a bot keeps the seat, and connecting again takes it back."""


class AskTransfer(_Command, tag="ask_transfer"):
    """Asks for a token that moves this seat to another device."""


class Say(_Command, tag="say"):
    text: str


class React(_Command, tag="react"):
    reaction: Reaction


class Start(_Command, tag="start"):
    """Host: deals from the lobby, or deals a rematch once the match is finished."""


class Reopen(_Command, tag="reopen"):
    """Host: takes a finished table back to its lobby, to change players or rules."""


class AddBot(_Command, tag="add_bot"):
    """Host, in the lobby."""

    level: Level = "normal"


class SetBotLevel(_Command, tag="set_bot_level"):
    """Host, in the lobby. `id` is the bot's."""

    id: int
    level: Level


class Remove(_Command, tag="remove"):
    """Host: removes a player or watcher at any time, or a bot in the lobby."""

    id: int


class Configure(_Command, tag="configure"):
    """Host, at any time."""

    settings: Settings


class SetRules(_Command, tag="set_rules"):
    """Host, in the lobby."""

    rules: Rules


class Pause(_Command, tag="pause"):
    """Host, during a match."""

    paused: bool


Playing = MakeMove | Ready | AddEntropy | AskHint
Seating = Join | Watch | Rename | TakeSeat | Leave | AskTransfer
Talking = Say | React
# Refused to anyone but the host.
Hosting = Start | Reopen | AddBot | SetBotLevel | Remove | Configure | SetRules | Pause
Command = Playing | Seating | Talking | Hosting
