"""What deploy/ promises: the real Caddy in front of real nodes, and a Compose file that suits them."""

import asyncio
import http.client
import re
import signal
import socket
import ssl
import time
from contextlib import closing
from ipaddress import ip_network
from unittest import mock

import pytest
from aiohttp.test_utils import make_mocked_request

from lastcard.runtime.clock import Clock
from lastcard.server.gate import Gate
from lastcard.server.options import Options
from scripts.server_process import ServerProcess
from scripts.slow_link import SlowLink
from tests.support.caddy import DEPLOY, Caddy
from tests.support.sql import database_of

SECRET = "5ec2e7" * 6


def ask(caddy, method, path, body=None, source="127.0.0.1", **headers):
    trusting = ssl.create_default_context(cafile=caddy.authority)
    connection = http.client.HTTPSConnection("localhost", caddy.port, source_address=(source, 0), context=trusting)
    with closing(connection):
        connection.request(method, path, body, {"Authorization": f"Bearer {SECRET}", **headers})
        return connection.getresponse()


def test_the_best_node_that_is_left_gets_each_request(tmp_path, postgres_url):
    with SlowLink(postgres_url) as link:
        linked_url = f"postgresql://lastcard@{link.url.removeprefix('http://')}/{database_of(postgres_url)}"
        sound, ailing = ServerProcess(postgres_url), ServerProcess(linked_url)
        with sound, ailing, Caddy(tmp_path, [sound.port, ailing.port]) as caddy:
            link.become("cut")
            caddy.wait_for_failed_checks(ailing.port)
            assert {ask(caddy, "POST", "/api/tables", "{}").status for _ in range(4)} == {201}

            sound.process.send_signal(signal.SIGSTOP)
            caddy.wait_for_failed_checks(sound.port)
            started = time.monotonic()
            pages = [ask(caddy, "GET", "/t/ABCD-EFGH") for _ in range(4)]
            assert time.monotonic() - started < 3
            assert all(page.status == 200 and page.getheader("Strict-Transport-Security") for page in pages)

            sound.kill()
            refusal = ask(caddy, "POST", "/api/tables", "{}")
            assert (refusal.status, refusal.getheader("Content-Type")) == (503, "application/json")
            assert ask(caddy, "GET", "/healthz").status == 503


def test_a_node_that_has_just_died_is_passed_over(tmp_path, live):
    with ServerProcess(tmp_path / "other.db") as other, Caddy(tmp_path, [other.port, live.listener.port]) as caddy:
        other.kill()
        assert {ask(caddy, "PUT", "/api/device").status for _ in range(4)} == {204}


async def test_a_change_that_a_node_may_have_made_is_not_sent_again(tmp_path):
    changes = []

    async def die_on_changes(reader, writer):
        if (await reader.readuntil(b"\r\n\r\n")).startswith(b"GET"):
            writer.write(b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
        else:
            changes.append(1)
        writer.close()

    async with await asyncio.start_server(die_on_changes, "127.0.0.1", 0) as node:
        with Caddy(tmp_path, [node.sockets[0].getsockname()[1]]) as caddy:
            answer = await asyncio.to_thread(ask, caddy, "POST", "/api/tables")
    assert (answer.status, changes) == (502, [1])


def test_the_log_holds_nothing_of_a_request_whatever_becomes_of_it(tmp_path, db):
    headers = {"Referer": f"https://localhost/t/{SECRET}", "Cookie": f"a={SECRET}", "X-Lastcard-Token": SECRET}
    with ServerProcess(db) as node, Caddy(tmp_path, [node.port], options="debug") as caddy:
        assert ask(caddy, "PUT", "/api/device", **headers).getheader("Set-Cookie")
        assert ask(caddy, "GET", f"/api/replays/{SECRET}", **headers).status == 404
        node.kill()
        assert ask(caddy, "GET", f"/t/{SECRET}?{SECRET}", **headers).status == 502
    assert '"http.log.error' in caddy.log.read_text()
    assert SECRET not in caddy.log.read_text()


def test_only_what_compose_publishes_is_offered_and_each_address_has_its_own_limits(tmp_path, db):
    options = ("--trusted-proxy", "127.0.0.1", "--max-table-rate", "4")
    with ServerProcess(db, *options) as node, Caddy(tmp_path, [node.port]) as caddy:
        answers = [ask(caddy, "POST", "/api/tables", "{}", f"127.0.0.{number}") for number in (2, 2, 3)]
        assert [answer.status for answer in answers] == [201, 429, 201]
        assert answers[0].getheader("Alt-Svc") is None
        with socket.socket(type=socket.SOCK_DGRAM) as unused:
            unused.bind(("127.0.0.1", caddy.port))


@pytest.mark.parametrize("proxy", ["172.18.0.5", "::ffff:172.18.0.5", "fd3e:91c2:7b0a:1::5"])
def test_composes_nodes_tell_ipv6_players_apart_however_the_proxy_reaches_them(proxy):
    compose = (DEPLOY / "compose.yaml").read_text()
    assert "\nnetworks:\n  default:\n" in compose and "enable_ipv6: true" in compose
    assert 'LASTCARD_HOST: "::"' in compose
    trusted = tuple(map(ip_network, re.search(r"LASTCARD_TRUSTED_PROXY: (.*)", compose)[1].split(",")))
    gate = Gate(Options(trusted_proxies=trusted), 8108, Clock(), lambda: None)
    transport = mock.Mock(get_extra_info={"peername": (proxy, 1), "sockname": ("::", 8108)}.get)
    request = make_mocked_request("GET", "/", {"X-Forwarded-For": "2001:db8:0:7::1"}, transport=transport)
    assert gate.caller_of(request).address == "2001:db8:0:7::/64"
