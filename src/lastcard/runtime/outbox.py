"""What a table has yet to send. Nothing leaves before the commit that it depends on."""

from collections.abc import Callable
from math import inf
from typing import final

from lastcard.runtime.budgets import WRITE_SECONDS, Budget
from lastcard.table.messages import Closed, Message
from lastcard.table.presence import Client
from lastcard.table.results import Delivery

Encode = Callable[[Message], bytes]


@final
class Outbox:
    """For one commit. `since` is when the oldest output that anyone waits for was added."""

    def __init__(self, encode: Encode) -> None:
        self._encode = encode
        self._frames: dict[Client, list[bytes]] = {}
        self._dismissed: list[Client] = []
        self.size = 0
        self.since = inf

    def add(self, deliveries: list[Delivery], payer: Budget, since: float = inf) -> None:
        """Encodes at once, while the messages are in the processor's cache and before anything can change them."""
        if since < self.since:
            self.since = since
        frames = sent_bytes = 0
        for clients, message in deliveries:
            data = self._encode(message)
            self.size += len(data)
            frames += len(clients)
            sent_bytes += len(clients) * len(data)
            for client in clients:
                self._frames.setdefault(client, []).append(data)
            if type(message) is Closed:
                self._dismissed.extend(clients)
        payer.spend(frames * WRITE_SECONDS, sent_bytes)

    def send(self) -> None:
        """Joins each client's frames, because a write costs more than all the rest. Closes those who were dismissed."""
        for client, frames in self._frames.items():
            client.send(frames[0] if len(frames) == 1 else b"".join(frames))
        for client in self._dismissed:
            client.close()
