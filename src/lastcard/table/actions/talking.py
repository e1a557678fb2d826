"""Chat and reactions."""

from lastcard.table import commands
from lastcard.table.actions.seating import joined
from lastcard.table.messages import ChatLine, Reacted
from lastcard.table.presence import Client
from lastcard.table.results import Done, only_send
from lastcard.table.table import Table
from lastcard.table.text import clean_chat


def say(table: Table, client: Client, command: commands.Say) -> Done:
    speaker, text = joined(client), clean_chat(command.text)
    table.chat.spend_allowance(speaker.id, table.time.now())
    table.chat.add(speaker.id, speaker.name, text)
    return Done(broadcast=False, messages=[(table.presence.joined, ChatLine(speaker.id, speaker.name, text))])


def react(table: Table, client: Client, command: commands.React) -> Done:
    speaker = joined(client)
    table.chat.spend_allowance(speaker.id, table.time.now())
    return only_send(table.presence.joined, Reacted(speaker.id, command.reaction))
