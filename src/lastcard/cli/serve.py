"""`lastcard serve`: its options."""

import re
from ipaddress import ip_network
from typing import Annotated, Any
from urllib.parse import urlsplit

import typer

from lastcard.cli.common import DEFAULT_DATABASE, Database, fail
from lastcard.invocation import own_command
from lastcard.server.options import CORES, DISK_MB_PER_DAY, TRAFFIC_KB_PER_SECOND, Limits, Options

_HOST = re.compile(r"([\w:%-]{1,63}\.)*[\w:%-]{1,63}\.?", re.ASCII)


def _option(name: str, text: str, **settings: Any) -> Any:
    variable = "LASTCARD_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", envvar=variable, help=text, show_envvar=True, **settings)


def _limit(name: str, text: str) -> Any:
    return _option(name, text, min=1)


def _budget(unit: str, default: float) -> str:
    return f"{unit}, for each address: {default}, or more if its sockets or the message rate are raised."


def serve(
    port: Annotated[int, _option("port", "0 picks a free one.", min=0, max=65535)] = Options.port,
    lan: Annotated[bool, _option("lan", "Let phones on the same network join.")] = False,
    share: Annotated[bool, _option("share", "Let friends anywhere join, through a Cloudflare tunnel.")] = False,
    host: Annotated[str | None, _option("host", "The address to listen on, if not 127.0.0.1.")] = None,
    db: Database = DEFAULT_DATABASE,
    public_url: Annotated[str | None, _option("public-url", "The address of a proxy or tunnel in front.")] = None,
    open_browser: Annotated[bool, _option("open", "Open the game in a browser.")] = False,
    or_open_running: Annotated[
        bool, _option("or-open-running", "If a server has these games already, go to it and do not fail.")
    ] = False,
    trusted_proxy: Annotated[
        str, _option("trusted-proxy", "Addresses or networks, with commas, whose X-Forwarded-For is believed.")
    ] = "",
    retention_days: Annotated[
        float | None, _option("retention-days", "Delete played tables after this long unused.", min=0.001)
    ] = None,
    node_url: Annotated[
        str | None, _option("node-url", "Where other nodes reach this one, if not at its own address.")
    ] = None,
    metrics_port: Annotated[
        int | None, _option("metrics-port", "Serve Prometheus metrics here.", min=1, max=65535)
    ] = None,
    metrics_host: Annotated[str, _option("metrics-host", "The address for metrics.")] = Options.metrics_host,
    max_message_rate: Annotated[float, _limit("max-message-rate", "A second, for each socket.")] = (
        Limits.messages_per_second
    ),
    max_request_rate: Annotated[float, _limit("max-request-rate", "A second, for each address.")] = (
        Limits.requests_per_second
    ),
    max_connections: Annotated[int, _limit("max-connections", "Sockets in all.")] = Limits.connections,
    max_address_connections: Annotated[int, _limit("max-address-connections", "Sockets for each address.")] = (
        Limits.connections_per_address
    ),
    max_table_rate: Annotated[float, _limit("max-table-rate", "New tables an hour, for each address.")] = (
        Limits.tables_per_hour
    ),
    max_guess_rate: Annotated[float, _limit("max-guess-rate", "Wrong codes an hour, for each address.")] = (
        Limits.guesses_per_hour
    ),
    max_address_cpu: Annotated[float | None, _option("max-address-cpu", _budget("Cores", CORES), min=0.01)] = None,
    max_traffic_rate: Annotated[
        float | None, _limit("max-traffic-rate", _budget("kB a second", TRAFFIC_KB_PER_SECOND))
    ] = None,
    max_disk_rate: Annotated[float | None, _limit("max-disk-rate", _budget("MB a day", DISK_MB_PER_DAY))] = None,
) -> None:
    """Serve the game."""
    # Here, so that the other commands start without loading a web server.
    from lastcard.cli.running import run

    try:
        proxies = tuple(ip_network(text, strict=False) for text in trusted_proxy.replace(",", " ").split())
    except ValueError as error:
        fail(f"--trusted-proxy: {error}.")
    if share and public_url:
        fail("--share makes an address of its own. Leave out either it or --public-url.")
    options = Options(
        host=_host("--host", host) if host else ("0.0.0.0" if lan else Options.host),
        port=port,
        public_url=_origin("--public-url", public_url) if public_url else None,
        share=share,
        command=own_command(),
        trusted_proxies=proxies,
        retention_days=retention_days,
        node_url=_origin("--node-url", node_url) if node_url else None,
        metrics_host=_host("--metrics-host", metrics_host),
        metrics_port=metrics_port,
        limits=Limits(
            messages_per_second=max_message_rate,
            requests_per_second=max_request_rate,
            connections=max_connections,
            connections_per_address=max_address_connections,
            tables_per_hour=max_table_rate,
            guesses_per_hour=max_guess_rate,
            cores=max_address_cpu,
            traffic_kb_per_second=max_traffic_rate,
            disk_mb_per_day=max_disk_rate,
        ),
    )
    run(options, db, open_browser, or_open_running or open_browser)


def _host(option: str, typed: str) -> str:
    if not _HOST.fullmatch(typed.strip()):
        fail(f"{option} is an IP address or a host name, not {typed!r}.")
    return typed.strip()


def _origin(option: str, typed: str) -> str:
    problem = f"{option} is an address in ASCII with no path, such as https://cards.example.org, not {typed!r}."
    try:
        url = urlsplit(typed.strip().lower())
        default_port = url.port == {"http": 80, "https": 443}.get(url.scheme)
    except ValueError:
        fail(problem)
    extras = url.path.strip("/") or url.query or url.username
    if url.scheme not in ("http", "https") or not _HOST.fullmatch(url.hostname or "") or extras:
        fail(problem)
    return f"{url.scheme}://{url.netloc.rpartition(':')[0] if default_port else url.netloc}"
