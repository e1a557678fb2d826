"""What a table has yet to send. Nothing leaves before the commit that it depends on."""

from collections.abc import Callable
from math import inf
from typing import Final, final

from lastcard.game.rules import MAX_PLAYERS
from lastcard.runtime.budgets import WRITE_SECONDS, Budgets
from lastcard.table.messages import Closed, Message
from lastcard.table.presence import Client
from lastcard.table.results import Delivery

Encode = Callable[[Message], bytes]

# What an action's payer pays for at most, to other addresses. Else a guest could run up the bill by bringing a crowd.
PAID_FRAMES: Final = 2 * MAX_PLAYERS
_TOO_MUCH: Final = Closed("too_fast", retry=True)


@final
class Outbox:
    """For one commit. `since` is when the oldest output that anyone waits for was added."""

    def __init__(self, encode: Encode, budgets: Budgets) -> None:
        self._encode = encode
        self._budgets = budgets
        self._frames: dict[Client, list[bytes]] = {}
        self._dismissed: list[Client] = []
        # They are sent nothing more, as it would not make sense without what they have missed.
        self._cut_off: set[Client] = set()
        self.size = 0
        self.since = inf

    def add(self, deliveries: list[Delivery], payer: str, since: float = inf) -> None:
        """Encodes at once, while the messages are in the processor's cache and before anything can change them."""
        if since < self.since:
            self.since = since
        frames = sent_bytes = 0
        for clients, message in deliveries:
            data, closes = self._encode(message), type(message) is Closed
            self.size += len(data)
            for client in clients:
                if self._cut_off and client in self._cut_off:
                    continue
                if frames < PAID_FRAMES or closes or client.address == payer:
                    frames += 1
                    sent_bytes += len(data)
                elif not self._budgets.of(client.address).may_follow(len(data)):
                    self._cut(client)
                    continue
                self._frames.setdefault(client, []).append(data)
            if closes:
                self._dismissed.extend(clients)
        self._budgets.of(payer).spend(frames * WRITE_SECONDS, sent_bytes)

    def send(self) -> None:
        """Joins each client's frames, because a write costs more than all the rest. Closes those who were dismissed."""
        for client, frames in self._frames.items():
            client.send(frames[0] if len(frames) == 1 else b"".join(frames))
        for client in self._dismissed:
            client.close()

    def _cut(self, client: Client) -> None:
        self._frames.setdefault(client, []).append(self._encode(_TOO_MUCH))
        self._cut_off.add(client)
        self._dismissed.append(client)
