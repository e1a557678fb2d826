"""A table's parts, and what follows from more than one of them."""

from random import Random
from typing import Final, Protocol, final

from msgspec.structs import replace

from lastcard import bots
from lastcard.game.rules import MAX_PLAYERS, Rules
from lastcard.table.chat import Chat
from lastcard.table.codes import new_code
from lastcard.table.doorway import Doorway
from lastcard.table.host_request import HostRequest
from lastcard.table.manners import Manners
from lastcard.table.messages import Phase
from lastcard.table.news import News
from lastcard.table.play import Play, new_secret
from lastcard.table.presence import Presence
from lastcard.table.roster import Member, Origin, Roster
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
        self.doorway: Final[Doorway] = state.doorway
        self.play: Final = Play(state.play, state.setup.rules, log)
        self.chat: Final = Chat(state.chat)
        self.presence: Final = Presence()
        self.host_request: Final = HostRequest()
        self.news: Final = News()
        self.manners: Final = Manners(time.now)
        self.rng: Final = rng
        self.time: Final = time
        self._bots: dict[Level, bots.Bot] = {}

    def state(self) -> TableState:
        return TableState(FORMAT, self.setup, self.roster, self.doorway, self.play.state(), self.chat.lines)

    @property
    def phase(self) -> Phase:
        match = self.play.match
        if match is None:
            return "lobby"
        return "finished" if match.over else "scoreboard" if match.round_over else "playing"

    @property
    def between_rounds(self) -> bool:
        """With a player here. A match that waits for its people takes in nobody."""
        return self.phase == "scoreboard" and self.presence.players_here

    @property
    def has_free_seat(self) -> bool:
        """Whether a newcomer could have a new seat now. Between rounds, that is P4."""
        allowed = self.phase in ("lobby", "finished") or (self.between_rounds and self.setup.settings.new_seats_open)
        return allowed and len(self.roster.seats) < MAX_PLAYERS

    @property
    def deserted(self) -> bool:
        """Whether all have left its match, or none has come for a while and there is no other way to a seat."""
        all_left = self.play.match is not None and all(member.left for member in self.roster.people)
        return all_left or (self.presence.given_up and not self.has_free_seat)

    @property
    def kept_for_someone(self) -> bool:
        """Whether anyone has a seat to come back to."""
        unfinished = self.phase != "finished"
        return any(not member.left or (unfinished and not member.dropped) for member in self.roster.people)

    @property
    def absent_watchers(self) -> list[Member]:
        watching = {client.device for client in self.presence.watching}
        return [member for member in self.roster.watchers if member.device not in watching]

    @property
    def host(self) -> Member | None:
        """The deputy, or else the owner, or while both are gone the first player who is here."""
        people, presence = self.roster.people, self.presence
        chosen = [member for id_ in (self.roster.deputy, self.roster.owner) for member in people if member.id == id_]
        able = [m for m in chosen if not presence.needs_stand_in(m)] or [m for m in people if presence.is_here(m)]
        return next(iter(able or chosen), None)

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
    roster.seat(roster.name_person(Origin(device, device), name))
    roster.settle_owner(lambda _: True)
    for level in levels:
        roster.seat(roster.new_bot(level))
    setup = Setup(rng.randbytes(8).hex(), new_code(rng), rules, settings)
    return TableState(FORMAT, setup, roster, Doorway(), PlayState(new_secret(rng)), [])
