"""Runs a coroutine on an address's budget, with no help from the coroutine."""

import asyncio
import types
from collections.abc import Coroutine, Generator
from contextlib import closing
from typing import Any, TypeVar

from lastcard.runtime.budgets import Budget

T = TypeVar("T")


async def paced(budget: Budget, work: Coroutine[Any, Any, T], for_play: bool = True) -> T:
    """Each stretch between two waits is one piece, so long work only has to `await asyncio.sleep(0)` now and then."""
    # What the work would have been woken with: a failure that it waited for, or its own timeout.
    thrown: BaseException | None = None
    with closing(work):
        while True:
            try:
                if not budget.begin():
                    await budget.wait(for_play)
            except asyncio.CancelledError as error:
                thrown = error
                continue
            try:
                awaited = work.throw(thrown) if thrown else work.send(None)
            except StopIteration as finished:
                result: T = finished.value
                return result
            finally:
                thrown = None
                budget.end()
            try:
                await _hand_to_task(awaited)
            except (Exception, asyncio.CancelledError) as error:
                thrown = error


@types.coroutine
def _hand_to_task(awaited: object) -> Generator[object, None, None]:
    yield awaited
