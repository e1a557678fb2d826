"""Who waits for a piece of one address's budget."""

import asyncio
from typing import final


@final
class Queue:
    def __init__(self) -> None:
        # Not deques, since every address has these and an empty one takes 600 bytes.
        self._line: list[asyncio.Future[None]] = []
        # Those who were called, and found the slice used up. They go first.
        self._passed_over: list[asyncio.Future[None]] = []

    @property
    def length(self) -> int:
        return len(self._line) + len(self._passed_over)

    async def stand(self, passed_over: bool) -> None:
        """Until called."""
        line = self._passed_over if passed_over else self._line
        called: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        line.append(called)
        try:
            await called
        except asyncio.CancelledError:
            if called in line:
                line.remove(called)
            raise

    def call(self, most: int) -> None:
        for _ in range(min(most, self.length)):
            called = (self._passed_over or self._line).pop(0)
            if not called.done():
                called.set_result(None)
