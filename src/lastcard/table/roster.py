"""Who sits where, who watches, and who owns the table. Stored as it is."""

from collections.abc import Callable
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from lastcard.table.settings import Level
from lastcard.table.text import clean_name, told_apart

BOT_NAMES: Final = ("Mango", "Pixel", "Ziggy", "Kiwi", "Bongo", "Nova", "Tofu", "Jazz", "Domino", "Turbo")


class Member(Struct, frozen=True, omit_defaults=True):
    """A person, known by the hash of their device's secret, or a bot."""

    id: int
    name: str
    device: str | None = None
    bot: Level | None = None
    # A bot in the seat of a removed player, which is not on offer to latecomers.
    replacement: bool = False
    left: bool = False
    ready: bool = False
    rounds_won: int = 0
    # In this match's finished rounds: the moves that they made, less those that a stand-in made for them.
    own_moves_ahead: int = 0
    # The hash of the token that moves this seat, and the date when it expires.
    transfer: tuple[str, float] | None = None


class Roster(Struct):
    seats: tuple[Member, ...] = ()
    watchers: tuple[Member, ...] = ()
    owner: int | None = None
    last_id: int = 0

    @property
    def members(self) -> tuple[Member, ...]:
        return self.seats + self.watchers

    @property
    def people(self) -> list[Member]:
        """Those in the seats who are not bots."""
        return [member for member in self.seats if member.device]

    def with_device(self, device: str) -> Member | None:
        return next((member for member in self.members if member.device == device), None)

    def name_person(self, device: str, typed_name: str) -> Member:
        """Renames the device's member. A newcomer gets a new id instead, and no place yet."""
        name = told_apart(clean_name(typed_name), [other.name for other in self.members if other.device != device])
        known = self.with_device(device)
        return self.amend(known, name=name) if known else Member(self._new_id(), name, device)

    def new_bot(self, level: Level, replacement: bool = False) -> Member:
        """It gets a new id, and no place yet."""
        taken = [member.name for member in self.members]
        name = next((name for name in BOT_NAMES if name not in taken), BOT_NAMES[0])
        return Member(self._new_id(), told_apart(name, taken), bot=level, replacement=replacement)

    def seat(self, member: Member, seat: int | None = None) -> None:
        """In a new last seat, or in place of whoever has `seat`. A watcher stops watching."""
        self.watchers = tuple([watcher for watcher in self.watchers if watcher.id != member.id])
        place = len(self.seats) if seat is None else seat
        self.seats = (*self.seats[:place], member, *self.seats[place + 1 :])

    def add_watcher(self, member: Member) -> None:
        self.watchers += (member,)

    def amend(self, member: Member, **fields: object) -> Member:
        """Puts a changed copy in the member's place, and returns it."""
        amended = replace(member, **fields)
        self.seats = tuple([amended if other.id == member.id else other for other in self.seats])
        self.watchers = tuple([amended if other.id == member.id else other for other in self.watchers])
        return amended

    def remove(self, leaving: list[Member]) -> None:
        """Later seats move up."""
        self.seats = tuple([member for member in self.seats if member not in leaving])
        self.watchers = tuple([member for member in self.watchers if member not in leaving])

    def settle_owner(self, is_here: Callable[[Member], bool]) -> None:
        """Finds an owner if there is none, or if the owner has left or lost their seat."""
        heirs = [member for member in self.people if not member.left] or self.people
        if all(member.id != self.owner for member in heirs):
            self.owner = max(heirs, key=is_here).id if heirs else None

    def _new_id(self) -> int:
        self.last_id += 1
        return self.last_id
