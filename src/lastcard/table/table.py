"""A table's parts, and what follows from more than one of them."""

from random import Random
from typing import Final, Protocol, final

from msgspec.structs import replace

from lastcard import bots
from lastcard.game.rules import MAX_PLAYERS, Rules
from lastcard.table.chat import Chat
from lastcard.table.codes import new_code
from lastcard.table.messages import DoorState, Phase
from lastcard.table.play import Play, new_secret
from lastcard.table.presence import Presence
from lastcard.table.roster import Member, Roster
from lastcard.table.settings import FRIENDS_TURN_SECONDS, Level, Settings
from lastcard.table.state import FORMAT, Occupant, PlayState, Setup, TableState


class Time(Protocol):
    def now(self) -> float: ...
    def date(self) -> float: ...


@final
class Table:
    """Anyone may read a part. Only its own methods change it."""

    def __init__(self, state: TableState, log: str, rng: Random, time: Time) -> None:
        self.setup: Setup = state.setup
        self.roster: Final[Roster] = state.roster
        self.play: Final = Play(state.play, state.setup.rules, log)
        self.chat: Final = Chat(state.chat)
        self.presence: Final = Presence()
        self.rng: Final = rng
        self.time: Final = time
        self._bots: dict[Level, bots.Bot] = {}

    def state(self) -> TableState:
        return TableState(FORMAT, self.setup, self.roster, self.play.state(), self.chat.lines)

    @property
    def phase(self) -> Phase:
        match = self.play.match
        if match is None:
            return "lobby"
        return "finished" if match.over else "scoreboard" if match.round_over else "playing"

    @property
    def door(self) -> DoorState:
        if self.setup.settings.locked:
            return "locked"
        if self.play.match:
            return "finished" if self.play.match.over else "playing"
        return "full" if len(self.roster.seats) == MAX_PLAYERS else "open"

    @property
    def host(self) -> Member | None:
        """The owner, or while they are gone the first player who is here."""
        people = self.roster.people
        owner = next((member for member in people if member.id == self.roster.owner), None)
        if owner and not self.presence.needs_stand_in(owner):
            return owner
        return next((member for member in people if self.presence.attendance(member) == "here"), owner)

    @property
    def turn_seconds(self) -> int:
        chosen = self.setup.settings.turn_seconds
        return chosen if chosen is not None else FRIENDS_TURN_SECONDS if self.presence.people_seated > 1 else 0

    @property
    def all_ready(self) -> bool:
        return all(member.ready or self.presence.needs_stand_in(member) for member in self.roster.people)

    def bot(self, level: Level) -> bots.Bot:
        """Made at its first use, and kept."""
        if level not in self._bots:
            self._bots[level] = bots.create(level, self.rng.getrandbits(64))
        return self._bots[level]

    def change_setup(self, **fields: object) -> None:
        self.setup = replace(self.setup, **fields)

    def hand_over(self, seat: int, successor: Member) -> None:
        """Gives a seat to someone else. What was done in it so far stays with whoever did it."""
        self.play.keep_lineup([Occupant(member.id, member.name, member.bot) for member in self.roster.seats])
        self.roster.seat(successor, seat)


def new_lobby(device: str, name: str, levels: list[Level], rules: Rules, settings: Settings, rng: Random) -> TableState:
    """With this device as its owner, and a bot for each of `levels`."""
    roster = Roster()
    roster.seat(roster.name_person(device, name))
    roster.settle_owner(lambda _: True)
    for level in levels:
        roster.seat(roster.new_bot(level))
    return TableState(FORMAT, Setup(new_code(rng), rules, settings), roster, PlayState(new_secret(rng)), [])
