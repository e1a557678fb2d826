"""Chat and reactions."""

from lastcard.table import commands, manners, views
from lastcard.table.actions.seating import joined
from lastcard.table.messages import Reacted
from lastcard.table.presence import Client
from lastcard.table.refusals import Refusal
from lastcard.table.results import Done, only_send
from lastcard.table.table import Table
from lastcard.table.text import clean_chat


def say(table: Table, client: Client, command: commands.Say) -> Done:
    speaker, text = joined(client), clean_chat(command.text)
    if command.after is not None and table.chat.has(speaker.id, text, command.after):
        raise Refusal("stale")
    _spend_allowance(table, client)
    line = views.chat_line(table.chat.add(speaker.id, speaker.name, text))
    return Done(broadcast=False, messages=[(table.presence.joined, line)])


def react(table: Table, client: Client, command: commands.React) -> Done:
    speaker = joined(client)
    _spend_allowance(table, client)
    return only_send(table.presence.joined, Reacted(speaker.id, command.reaction))


def _spend_allowance(table: Table, client: Client) -> None:
    table.manners.spend(manners.TALK, client.browser)
    if table.manners.is_new(client.browser) and not table.play.dealt_in(client.seat):
        table.manners.spend(manners.CROWD_TALK, "newcomers")
    elif client.seat is None:
        table.manners.spend(manners.CROWD_TALK, "watchers")
