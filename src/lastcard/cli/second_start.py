"""Lets a second start find the game that is running, by a note beside its database."""

import asyncio
import contextlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Final

import aiohttp
import msgspec

from lastcard.server.gate import TOKEN_HEADER
from lastcard.server.options import Options
from lastcard.server.protocol import Welcome
from lastcard.store.sqlite_stamps import side_file

# Two starts can come at once, from a double click too many.
TRIES: Final = 4
PAUSE_SECONDS: Final = 0.25


class Note(msgspec.Struct):
    url: str
    token: str
    # Its options that a second start cannot change.
    fixed: str


def fixed_options(options: Options) -> str:
    host = Options.host if options.host == "0.0.0.0" else options.host
    return repr(replace(options, host=host, port=Options.port, share=False, command=Options.command))


@contextlib.contextmanager
def leaving(note: Note, database: Path) -> Iterator[None]:
    """For the server that holds the database. A note that outlives a crash has a token that nobody takes."""
    path = _path(database)
    path.touch(mode=0o600)
    path.write_bytes(msgspec.json.encode(note))
    try:
        yield
    finally:
        path.unlink(missing_ok=True)


async def find(database: Path) -> Note | None:
    """The note of a server that answers to it."""
    for _ in range(TRIES):
        with contextlib.suppress(OSError, aiohttp.ClientError, msgspec.DecodeError):
            note = msgspec.json.decode(_path(database).read_bytes(), type=Note)
            if (await _ask(note)).operator:
                return note
        await asyncio.sleep(PAUSE_SECONDS)
    return None


def suits(note: Note, options: Options) -> bool:
    """Whether going to that server would lose nothing that the options ask for."""
    same_port = options.port in (0, Options.port) or note.url.endswith(f":{options.port}")
    return same_port and fixed_options(options) in (note.fixed, fixed_options(Options()))


async def widen(note: Note, options: Options) -> Welcome:
    """Opens the server as far as the options ask, closing nothing, and waits for a tunnel to start or fail."""
    welcome = await _ask(note)
    for extent, wanted in (("network", options.host == "0.0.0.0"), ("anywhere", options.share)):
        if wanted and welcome.sharing:
            welcome = await _ask(note, "PUT", "sharing", {"extent": extent, "keep_tunnel": True})
    while welcome.sharing and welcome.sharing.starting:
        await asyncio.sleep(PAUSE_SECONDS)
        welcome = await _ask(note)
    return welcome


async def _ask(note: Note, method: str = "GET", path: str = "welcome", body: object = None) -> Welcome:
    headers, timeout = {TOKEN_HEADER: note.token}, aiohttp.ClientTimeout(total=10)
    async with aiohttp.request(method, f"{note.url}/api/{path}", json=body, headers=headers, timeout=timeout) as answer:
        return msgspec.json.decode(await answer.read(), type=Welcome)


def _path(database: Path) -> Path:
    return side_file(database, "running")
