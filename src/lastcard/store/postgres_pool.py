"""Connections to PostgreSQL for the event loop. Threads wait on them, because psycopg cannot use Windows' loop."""

import asyncio
import contextlib
import socket
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import psycopg

from lastcard.store.postgres_connection import TIMEOUT_SECONDS, Connection, Row, connect, query
from lastcard.store.postgres_errors import REJECTIONS

T = TypeVar("T")


class Pool:
    """Opens up to `size` connections as they are needed, and replaces those that break."""

    def __init__(self, url: str, size: int) -> None:
        self._url = url
        self._turns = asyncio.Semaphore(size)
        self._idle: list[_Worker] = []
        self._busy: dict[_Worker, asyncio.Timeout] = {}
        self._closed = False

    async def fetch(self, sql: str, *arguments: object) -> list[Row]:
        async with self._turns:
            worker, reusable = await self._take(), False
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS) as self._busy[worker]:
                    rows = await worker.query(sql, arguments)
                reusable = True
                return rows
            except psycopg.Error as error:
                reusable = isinstance(error, REJECTIONS)
                # Errors are logged, and the details quote the statement and its rows.
                error.args = (error.diag.message_primary or str(error),)
                raise
            finally:
                self._busy.pop(worker, None)
                if reusable and not self._closed:
                    self._idle.append(worker)
                else:
                    worker.close()

    def cut(self) -> None:
        """Drops every connection. Queries under way time out at once."""
        while self._idle:
            self._idle.pop().close()
        for timeout in self._busy.values():
            if not timeout.expired():
                timeout.reschedule(0)

    def close(self) -> None:
        self._closed = True
        self.cut()

    async def _take(self) -> "_Worker":
        while self._idle:
            worker = self._idle.pop()
            if not worker.was_hung_up_on():
                return worker
            worker.close()
        if not self._closed:
            database = await on_own_thread(lambda: connect(self._url))
            if not self._closed:
                return _Worker(database)
            database.close()
        raise psycopg.OperationalError("the store is closed")


class _Worker:
    """A connection, and the thread that waits on it."""

    def __init__(self, database: Connection) -> None:
        self._database = database
        # Our own handle, which stays valid whatever libpq does with its one on the thread.
        self._socket = socket.socket(fileno=socket.dup(database.fileno()))
        self._socket.setblocking(False)
        self._thread = ThreadPoolExecutor(1, "store-postgres")
        self._answer: Future[list[Row]] | None = None

    async def query(self, sql: str, arguments: Sequence[object]) -> list[Row]:
        self._answer = self._thread.submit(query, self._database, sql, arguments)
        return await asyncio.wrap_future(self._answer)

    def was_hung_up_on(self) -> bool:
        """To an idle connection, a server or a pooler says nothing but goodbye."""
        try:
            self._socket.recv(1, socket.MSG_PEEK)
        except OSError as error:
            return not isinstance(error, BlockingIOError)
        return True

    def close(self) -> None:
        if self._answer and not self._answer.done():
            # This wakes the thread.
            with contextlib.suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()
        self._thread.submit(self._database.close)
        self._thread.shutdown(wait=False)


async def on_own_thread(work: Callable[[], T]) -> T:
    """For work that cannot be interrupted. Unlike an executor's thread, this one does not keep the process alive."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    outcome.set_running_or_notify_cancel()
    threading.Thread(target=run, name="store-postgres", daemon=True).start()
    return await asyncio.wrap_future(outcome)
