"""Hands each command to its action, and turns a refusal into a message."""

from collections.abc import Callable
from typing import Any, Final, get_args

from lastcard.game.errors import IllegalMove
from lastcard.table import manners
from lastcard.table.actions import entering, hosting, playing, seating, talking, vouching
from lastcard.table.commands import Command, Entering, Hosting, Leave, Playing, Seating, Talking, Vouching
from lastcard.table.messages import Receipt, Refused
from lastcard.table.presence import Client
from lastcard.table.refusals import Refusal
from lastcard.table.results import UNCHANGED, Result, only_send
from lastcard.table.table import Table

# A command's action is the function that is named like its tag, in the module of its group.
_ACTIONS: Final[dict[type, Callable[[Table, Client, Any], Result]]] = {
    kind: getattr(module, kind.__struct_config__.tag)
    for group, module in (
        (Playing, playing),
        (Entering, entering),
        (Vouching, vouching),
        (Seating, seating),
        (Talking, talking),
        (Hosting, hosting),
    )
    for kind in get_args(group)
}
_HOST_ONLY: Final = set(get_args(Hosting))
_RATIONED: Final = {*get_args(Entering), *get_args(Seating)} - {Leave}


def handle(table: Table, client: Client, command: Command) -> Result:
    # A dismissed client's socket stays open until the dismissal is committed.
    if client not in table.presence.clients:
        return UNCHANGED
    try:
        if type(command) in _HOST_ONLY and (client.member is None or client.member != table.host):
            raise Refusal("not_host")
        if type(command) in _RATIONED:
            table.manners.spend(manners.CHANGES, client.browser)
        return _ACTIONS[type(command)](table, client, command)
    except (Refusal, IllegalMove) as refusal:
        return only_send([client], Refused(refusal.code, str(command.__struct_config__.tag)))


def receipt(table: Table, client: Client, ref: int) -> Result:
    """For someone whom their command has dismissed, `Closed` is the receipt."""
    return only_send([client], Receipt(ref)) if client in table.presence.clients else UNCHANGED
