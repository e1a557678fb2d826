"""Chat and reactions."""

from typing import Final

from lastcard.table import commands
from lastcard.table.messages import ChatLine, Reacted
from lastcard.table.presence import Client
from lastcard.table.rate import Bucket
from lastcard.table.refusals import Refusal
from lastcard.table.seating import joined
from lastcard.table.state import Member
from lastcard.table.table import Table
from lastcard.table.text import clean_chat

KEPT_LINES: Final = 30
BURST: Final = 8
PER_SECOND: Final = 0.5


def say(table: Table, client: Client, command: commands.Say) -> None:
    speaker, text = joined(client), clean_chat(command.text)
    _spend_allowance(table, speaker)
    line = (speaker.id, speaker.name, text)
    table.state.chat = [*table.state.chat, line][-KEPT_LINES:]
    table.snapshot_due = True
    table.tell(table.presence.joined, ChatLine(*line))


def react(table: Table, client: Client, command: commands.React) -> None:
    speaker = joined(client)
    _spend_allowance(table, speaker)
    table.tell(table.presence.joined, Reacted(speaker.id, command.reaction))


def _spend_allowance(table: Table, speaker: Member) -> None:
    spent = {id_: bucket for id_, bucket in table.chat_allowance.items() if not bucket.full(table.now)}
    table.chat_allowance = spent
    if not spent.setdefault(speaker.id, Bucket(BURST, PER_SECOND)).take(table.now):
        raise Refusal("chat_too_fast")
