"""What a page may ask of a table."""

from typing import Literal

from msgspec import Struct

from lastcard.game.record import Hex
from lastcard.game.rules import Rules
from lastcard.table.settings import Level, Settings

Reaction = Literal["laugh", "wow", "ouch", "clap", "hurry", "good_game"]


class _Command(Struct, forbid_unknown_fields=True, gc=False, kw_only=True, omit_defaults=True, tag_field="t"):
    # Asks for a Receipt.
    ref: int | None = None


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
    """Takes a free seat in the lobby. Watchers may send it too. Like `watch`, it knocks if the door says so."""

    name: str


class Watch(_Command, tag="watch"):
    """With `wants_seat`, as if `wait_for_seat` followed."""

    name: str
    wants_seat: bool = False


class TakeOver(_Command, tag="take_over"):
    """At a `deserted` table: ends its match, and sits down in its lobby."""

    name: str


class Claim(_Command, tag="claim"):
    """Asks for the seat of the absent player with this id: "I am Ben". Watchers may send it too."""

    id: int


class Withdraw(_Command, tag="withdraw"):
    """Takes back this device's knock."""


class LetIn(_Command, tag="let_in"):
    """`id` is a knock's."""

    id: int


class TurnAway(_Command, tag="turn_away"):
    """`id` is a knock's."""

    id: int


class Rename(_Command, tag="rename"):
    name: str


class TakeSeat(_Command, tag="take_seat"):
    """A watcher takes over a seat that is marked `open`."""

    seat: int


class WaitForSeat(_Command, tag="wait_for_seat"):
    """A watcher who waits gets a new seat as soon as there is one: in the lobby, between rounds, or for a rematch."""

    waiting: bool


class Leave(_Command, tag="leave"):
    """Gives up a lobby seat. During a match a bot keeps the seat, and connecting again takes it back.

    With `drop`, the home page stops listing the game.
    """

    drop: bool = False


class AskToHost(_Command, tag="ask_to_host"):
    """Unless the host says no in time, the sender hosts. The owner does so at once."""


class AskTransfer(_Command, tag="ask_transfer"):
    """Asks for a token that moves this seat to another device."""


class Say(_Command, tag="say"):
    """`after` is the number of the last line that the speaker had seen. If they have said this since, it is stale."""

    text: str
    after: int | None = None


class React(_Command, tag="react"):
    reaction: Reaction


class Start(_Command, tag="start"):
    """Host: deals from the lobby, or deals a rematch once the match is finished."""


class Reopen(_Command, tag="reopen"):
    """Host: takes a finished table back to its lobby, to change players or rules."""


class EndMatch(_Command, tag="end_match"):
    """Host: goes back to the lobby from the match that has this replay id. Its finished rounds are kept."""

    replay: str


class Arrange(_Command, tag="arrange"):
    """Host, in the lobby: every seat's id, in the new order."""

    ids: list[int]


class Shuffle(_Command, tag="shuffle"):
    """Host, in the lobby: puts the seats in a random order."""


class NewInvitation(_Command, tag="new_invitation"):
    """Host: replaces the invitation `code`, and clears the door."""

    code: str
    without_watchers: bool = False


class HandOver(_Command, tag="hand_over"):
    """Host: the player with this id hosts from now on. Unless they asked to, the owner also gives them the table."""

    id: int


class KeepHosting(_Command, tag="keep_hosting"):
    """Host: says no to the player with this id."""

    id: int


class AddBot(_Command, tag="add_bot"):
    """Host, in the lobby."""

    level: Level = "normal"


class SetBotLevel(_Command, tag="set_bot_level"):
    """Host, in the lobby. `id` is the bot's."""

    id: int
    level: Level


class Remove(_Command, tag="remove"):
    """Host: removes anyone but the owner at any time, even if they have gone, or a bot in the lobby."""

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
Entering = Join | Watch | TakeOver | Claim | Withdraw
Vouching = LetIn | TurnAway
Seating = Rename | TakeSeat | WaitForSeat | Leave | AskTransfer | AskToHost
Talking = Say | React
# Refused to anyone but the host.
Hosting = (
    Start
    | Reopen
    | EndMatch
    | AddBot
    | SetBotLevel
    | Arrange
    | Shuffle
    | Remove
    | NewInvitation
    | HandOver
    | KeepHosting
    | Configure
    | SetRules
    | Pause
)
Command = Playing | Entering | Vouching | Seating | Talking | Hosting
