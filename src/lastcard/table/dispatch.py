"""Hands each command to the function that carries it out, and turns a refusal into a message."""

from collections.abc import Callable
from typing import Any, Final

from lastcard.game.errors import IllegalMove
from lastcard.table import chat, commands, hosting, play, seating
from lastcard.table.messages import Refused
from lastcard.table.presence import Client
from lastcard.table.refusals import Refusal
from lastcard.table.table import Table

_HANDLERS: Final[dict[type, Callable[[Table, Client, Any], None]]] = {
    commands.MakeMove: play.move,
    commands.Ready: play.ready,
    commands.AddEntropy: play.add_entropy,
    commands.AskHint: play.hint,
    commands.Join: seating.join,
    commands.Watch: seating.watch,
    commands.Rename: seating.rename,
    commands.TakeSeat: seating.take_seat,
    commands.Leave: seating.leave,
    commands.AskTransfer: seating.ask_transfer,
    commands.Say: chat.say,
    commands.React: chat.react,
    commands.Start: hosting.start,
    commands.Reopen: hosting.reopen,
    commands.AddBot: hosting.add_bot,
    commands.SetBotLevel: hosting.set_bot_level,
    commands.Remove: hosting.remove,
    commands.Configure: hosting.configure,
    commands.SetRules: hosting.set_rules,
    commands.Pause: hosting.pause,
}


def handle(table: Table, client: Client, command: commands.Command) -> None:
    # A dismissed client's socket stays open until the dismissal is committed.
    if client not in table.presence.clients:
        return
    try:
        _HANDLERS[type(command)](table, client, command)
    except (Refusal, IllegalMove) as refusal:
        table.tell([client], Refused(refusal.code, str(command.__struct_config__.tag)))
