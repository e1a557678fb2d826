"""Runs the server in this process, until it is told to stop."""

import asyncio
import contextlib
import signal
import sys
from ipaddress import ip_address
from pathlib import Path
from typing import Final

from aiohttp import ClientError
from msgspec import DecodeError

from lastcard.cli import second_start
from lastcard.cli.collecting import tune_collector
from lastcard.cli.common import fail
from lastcard.cli.greeting import TROUBLES, Announcer, greet
from lastcard.cli.logs import log_as_json
from lastcard.server import addresses, cloudflared
from lastcard.server.gate import Caller
from lastcard.server.listening import Listener, ListenError
from lastcard.server.options import Options
from lastcard.server.server import Server
from lastcard.store.base import StoreError
from lastcard.store.opening import locate, open_store

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    import resource

    from uvloop import run as run_loop

BROWSER_SECONDS: Final = 5


def run(options: Options, database: str, open_browser: bool, or_open_running: bool) -> None:
    if options.share and not cloudflared.find():
        fail(f"{TROUBLES['no_cloudflared']} {cloudflared.install_step()}")
    log_as_json()
    allow_open_files(2 * options.limits.connections + 1000)
    place = None
    try:
        place = locate(database)
        run_loop(_serve(options, place, open_browser))
    except (ListenError, StoreError) as error:
        if not (or_open_running and isinstance(place, Path) and run_loop(_open_running(options, place, open_browser))):
            fail(error)


def allow_open_files(wanted: int) -> None:
    """Each socket is an open file, and most systems start a program with room for about a thousand."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS reports no hard limit, and refuses all the same above one of its own.
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(max(soft, wanted), hard), hard))


async def _serve(options: Options, database: Path | str, open_browser: bool) -> None:
    with contextlib.ExitStack() as cleanup:
        listener = cleanup.enter_context(contextlib.closing(Listener(options.host, options.port)))
        server = Server(options, listener, await open_store(str(database), options.node_url or _node_url(listener)))
        if isinstance(database, Path):
            note = second_start.Note(server.url, server.operator_token, second_start.fixed_options(options))
            cleanup.enter_context(second_start.leaving(note, database))
        stopping, loop = asyncio.Event(), asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.set))
        await server.start()
        tune_collector()
        # What a deployed server prints goes to a log, which holds no secret.
        deployed = options.public_url and not (sys.stdout.isatty() or open_browser)
        greet(server.url, None if deployed else server.operator_token, open_browser)
        announcer, operator = Announcer(), Caller("", operator=True, this_machine=True)
        announcer.tell(server.reach.welcome(operator))
        server.reach.observers.append(lambda: announcer.tell(server.reach.welcome(operator)))
        print("Press Ctrl+C to stop. Games are kept.", flush=True)
        await stopping.wait()
        await server.stop()


async def _open_running(options: Options, database: Path, open_browser: bool) -> bool:
    """Returns whether a server has these games."""
    if not (note := await second_start.find(database)):
        return False
    if not second_start.suits(note, options):
        fail(f"The game is already running at {note.url}, with other options. Stop it with Ctrl+C in its window first.")
    print("The game is already running, in the window where it was started.")
    opening = greet(note.url, note.token, open_browser)
    # If it stops meanwhile, its own window says so.
    with contextlib.suppress(OSError, ClientError, DecodeError):
        Announcer().tell(await second_start.widen(note, options))
    if opening:
        # Ending at once would end the thread that opens the browser.
        opening.join(BROWSER_SECONDS)
    return True


def _node_url(listener: Listener) -> str:
    host = addresses.routed_address() if ip_address(listener.host).is_unspecified else None
    return addresses.url_of(host or addresses.own_host(listener.host), listener.port)
