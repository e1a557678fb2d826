"""Who sits where, who watches, and who owns the table. Stored as it is."""

from collections.abc import Callable
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from lastcard.table.settings import Level
from lastcard.table.text import clean_name, told_apart

BOT_NAMES: Final = ("Mango", "Pixel", "Ziggy", "Kiwi", "Bongo", "Nova", "Tofu", "Jazz", "Domino", "Turbo")
KEPT_DEPARTED: Final = 50


class Origin(Struct, frozen=True):
    """Where a person plays: the hashes of their own secret, and of that of the browser, which players can share."""

    device: str
    browser: str


class Member(Struct, frozen=True, omit_defaults=True):
    """A person, known by the hash of their device's secret, or a bot."""

    id: int
    name: str
    device: str | None = None
    browser: str = ""
    # The first to lose this seat on other people's word. It may take it back.
    rightful_browser: str | None = None
    bot: Level | None = None
    # A bot in the seat of a removed player, which is not on offer to latecomers.
    replacement: bool = False
    left: bool = False
    # They have left, and their home page no longer lists the game.
    dropped: bool = False
    # A watcher who wants a seat.
    waiting: bool = False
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
    # Set when the owner's seat moves on other people's word. Whatever they do, this browser gets the table back.
    owners_browser: str | None = None
    # Hosts in the owner's place, and has none of an owner's protection.
    deputy: int | None = None
    # The latest people to go. Their ids stay theirs, so that muting and removing still catch them.
    departed: tuple[Member, ...] = ()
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

    def with_id(self, member_id: int | None) -> Member | None:
        return next((member for member in self.members if member.id == member_id), None)

    def free_name(self, device: str | None, typed_name: str) -> str:
        """The name as it would be given to this device's member. Raises Refusal."""
        return told_apart(clean_name(typed_name), [other.name for other in self.members if other.device != device])

    def name_person(self, origin: Origin, typed_name: str) -> Member:
        """Renames the device's member. Anyone else gets the id that they had before, or a new one, and no place yet."""
        name = self.free_name(origin.device, typed_name)
        if known := self.with_device(origin.device):
            return self.amend(known, name=name)
        before = next((member for member in self.departed if member.device == origin.device), None)
        self.departed = tuple([member for member in self.departed if member is not before])
        return Member(before.id if before else self._new_id(), name, origin.device, origin.browser)

    def new_bot(self, level: Level, replacement: bool = False) -> Member:
        """It gets a new id, and no place yet."""
        taken = [member.name for member in self.members]
        name = next((name for name in BOT_NAMES if name not in taken), BOT_NAMES[0])
        return Member(self._new_id(), told_apart(name, taken), bot=level, replacement=replacement)

    def seat(self, member: Member, seat: int | None = None) -> None:
        """In a new last seat, or in place of whoever has `seat`. A watcher stops watching."""
        self.watchers = tuple([watcher for watcher in self.watchers if watcher.id != member.id])
        place = len(self.seats) if seat is None else seat
        self.seats = (*self.seats[:place], replace(member, waiting=False), *self.seats[place + 1 :])

    def arrange(self, seats: list[Member]) -> None:
        """The same members, in another order."""
        self.seats = tuple(seats)

    def add_watcher(self, member: Member) -> None:
        self.watchers += (member,)

    def amend(self, member: Member, **fields: object) -> Member:
        """Puts a changed copy in the member's place, and returns it."""
        amended = replace(member, **fields)
        self.seats = tuple([amended if other.id == member.id else other for other in self.seats])
        self.watchers = tuple([amended if other.id == member.id else other for other in self.watchers])
        return amended

    def move_seat(self, member: Member, to: Origin, willingly: bool) -> None:
        """The seat goes to another device, which stops watching. If not `willingly`, its browser may take it back."""
        rightful = member.rightful_browser or (None if willingly else member.browser)
        if member.id == self.owner and not willingly:
            self.owners_browser = self.owners_browser or member.browser
        self.remove([watcher for watcher in self.watchers if watcher.device == to.device])
        moved = {
            "device": to.device,
            "browser": to.browser,
            "rightful_browser": None if rightful == to.browser else rightful,
        }
        self.amend(member, **moved, transfer=None, left=False, dropped=False)

    def remove(self, leaving: list[Member]) -> None:
        """Later seats move up."""
        self.seats = tuple([member for member in self.seats if member not in leaving])
        self.watchers = tuple([member for member in self.watchers if member not in leaving])
        gone = [Member(m.id, m.name, m.device, m.browser) for m in leaving if m.device and m not in self.departed]
        self.departed = (*self.departed, *gone)[-KEPT_DEPARTED:]

    def appoint(self, deputy: int | None) -> None:
        """With None, or the owner's id, the owner hosts again."""
        self.deputy = None if deputy == self.owner else deputy

    def give_away(self, owner: int) -> None:
        self.owner, self.deputy = owner, None

    def settle_owner(self, is_here: Callable[[Member], bool]) -> None:
        """Finds an owner if there is none, or if the owner has left or lost their seat. The deputy comes first."""
        heirs = [member for member in self.people if not member.left] or self.people
        if returned := next((heir for heir in heirs if heir.device == self.owners_browser), None):
            self.owner, self.deputy, self.owners_browser = returned.id, None, None
        if all(member.id != self.owner for member in heirs):
            self.owner = max(heirs, key=lambda heir: (heir.id == self.deputy, is_here(heir))).id if heirs else None
        self.appoint(self.deputy if any(member.id == self.deputy for member in heirs) else None)

    def _new_id(self) -> int:
        self.last_id += 1
        return self.last_id
