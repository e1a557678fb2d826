"""Runs the server in this process, until it is told to stop."""

import asyncio
import contextlib
import gc
import signal
import sys
import threading
import webbrowser

from lastcard.cli.common import fail
from lastcard.cli.logs import log_as_json
from lastcard.server.listening import ListenError, listen, network_url, own_url
from lastcard.server.options import Options
from lastcard.server.server import Server
from lastcard.store.base import StoreError
from lastcard.store.opening import open_store

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    import resource

    from uvloop import run as run_loop


def run(options: Options, database: str, open_browser: bool) -> None:
    log_as_json()
    allow_open_files(2 * options.limits.connections + 1000)
    try:
        run_loop(_serve(options, database, open_browser))
    except (ListenError, StoreError) as error:
        fail(error)


def allow_open_files(wanted: int) -> None:
    """Each socket is an open file, and most systems start a program with room for about a thousand."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS reports no hard limit, and refuses all the same above one of its own.
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(max(soft, wanted), hard), hard))


async def _serve(options: Options, database: str, open_browser: bool) -> None:
    with listen(options.host, options.port) as listener:
        node_url = options.node_url or network_url(listener) or own_url(listener)
        server = Server(options, listener, await open_store(database, node_url))
        stopping, loop = asyncio.Event(), asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.set))
        await server.start()
        # Collections need not walk what start-up made. Fewer of them let a socket's waiting objects die young.
        gc.freeze()
        # The older generations must still come round soon, because aiohttp leaves cycles behind each closed socket.
        gc.set_threshold(10_000, 2, 2)
        _greet(server)
        if open_browser:
            # A text browser would not return until it is closed.
            threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
        await stopping.wait()
        await server.stop()


def _greet(server: Server) -> None:
    print(f"Last Card is at {server.url}")
    if server.public_url:
        import segno

        print(f"Friends join at {server.public_url}")
        segno.make_qr(server.public_url).terminal(compact=sys.stdout.encoding.lower() == "utf-8", border=2)
    else:
        print("Only this machine can reach it. To play with phones on your network, start it again with --lan")
    print("Press Ctrl+C to stop. Games are kept.", flush=True)
