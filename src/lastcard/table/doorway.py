"""Who waits to be let in, and whose browser is kept out. Stored as it is."""

from collections.abc import Callable
from typing import Final

from msgspec import Struct

from lastcard.table.roster import Origin

# Time to switch to a chat app, ask there, and come back.
KNOCK_SECONDS: Final = 600
KEPT_BARS: Final = 200


class Knock(Struct, frozen=True):
    """`claims` is the id of the absent player whom they say they are. A newcomer has none."""

    id: int
    origin: Origin
    name: str
    claims: int | None
    wants_seat: bool
    date: float


class Doorway(Struct):
    knocks: tuple[Knock, ...] = ()
    # The browsers of removed people, each with the last invitation that it may know.
    barred: dict[str, str] = {}
    last_id: int = 0

    def knock_of(self, device: str) -> Knock | None:
        return next((knock for knock in self.knocks if knock.origin.device == device), None)

    def knock(self, origin: Origin, name: str, claims: int | None, wants_seat: bool, date: float) -> None:
        self.last_id += 1
        self.knocks += (Knock(self.last_id, origin, name, claims, wants_seat, date),)

    def drop_knocks(self, unwanted: Callable[[Knock], bool]) -> None:
        self.knocks = tuple([knock for knock in self.knocks if not unwanted(knock)])

    def bar(self, browser: str, code: str) -> None:
        if browser not in self.barred:
            self.barred = dict([*self.barred.items(), (browser, code)][-KEPT_BARS:])

    def unbar(self, browser: str) -> None:
        self.barred.pop(browser, None)
