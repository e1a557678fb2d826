"""What an action returns. The Runner does all the saving, timing and sending that follow from it."""

from typing import Final

from msgspec import Struct

from lastcard.game.outcome import Outcome
from lastcard.table.changes import ResultRow
from lastcard.table.messages import Closed, Message
from lastcard.table.presence import Client
from lastcard.table.refusals import FinalReason

Delivery = tuple[list[Client], Message]


class Done(Struct, frozen=True, kw_only=True):
    """Anything but a move. Unless it says otherwise, the table is saved, and everyone is sent how it stands.

    `messages` go out as well. Whoever is sent `Closed` is dropped from the table. `results` are those of a match that
    was ended early.
    """

    save: bool = True
    broadcast: bool = True
    messages: list[Delivery] = []
    dealt: Outcome | None = None
    results: list[ResultRow] = []


class Moved(Struct, gc=False):
    """`stand_in` says that a bot made it for a person."""

    outcome: Outcome
    stand_in: bool


# An action that returns nothing is a plain Done, so it is saved and told without asking.
Result = Done | Moved | None
UNCHANGED: Final = Done(save=False, broadcast=False)


def only_send(clients: list[Client], message: Message) -> Done:
    return Done(save=False, broadcast=False, messages=[(clients, message)])


def dismissal(clients: list[Client], code: FinalReason) -> Delivery:
    return clients, Closed(code, retry=False)
