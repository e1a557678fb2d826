"""deploy/Caddyfile, run by the real Caddy on loopback, in front of two nodes on PostgreSQL."""

import re

from playwright.sync_api import expect

from scripts.ports import reserve_port
from scripts.server_process import ServerProcess
from tests.support.caddy import DEPLOY, Caddy
from tests.support.sql import database_of, run_sql


def test_a_round_over_tls_goes_on_when_the_nodes_are_restarted_in_turn(tmp_path, postgres_url, visitor):
    port = reserve_port()
    url = f"https://localhost:{port}"
    nodes = [ServerProcess(postgres_url, "--public-url", url, "--trusted-proxy", "127.0.0.1") for _ in range(2)]
    with nodes[0], nodes[1], Caddy(tmp_path, [node.port for node in nodes], port):
        ann, ben = (visitor(url, ignore_https_errors=True, reduced_motion="reduce") for _ in range(2))
        link = ann.host("Ann")
        assert link.startswith(url)
        ben.join(link, "Ben")
        ann.choose("Match length", "One round")
        ann.press("Start")
        expect(ben.hand).to_have_count(7)
        for node in nodes:
            assert node.stop() == 0
            node.start()
        for person in (ann, ben):
            person.play_by_itself()
        for person in (ann, ben):
            expect(person.scoreboard).to_contain_text("the match", timeout=120_000)


def test_with_the_database_down_a_reload_shows_our_page_and_play_goes_on_after(tmp_path, postgres_url, visitor):
    name = database_of(postgres_url)
    administration = postgres_url.removesuffix(name) + "postgres"
    nodes = [ServerProcess(postgres_url) for _ in range(2)]
    with nodes[0], nodes[1], Caddy(tmp_path, [node.port for node in nodes]) as caddy:
        ann = visitor(caddy.url, ignore_https_errors=True, reduced_motion="reduce").play_now()
        run_sql(administration, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        run_sql(administration, f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'")
        caddy.wait_for_failed_checks(*(node.port for node in nodes))
        assert ann.page.reload().status == 200
        expect(ann.text("The server cannot save just now")).to_be_visible()
        run_sql(administration, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        expect(ann.hand.first).to_be_visible()
        assert ann.code not in caddy.log.read_text()


def test_a_proxy_that_hides_the_address_needs_no_option(tmp_path, live, visitor):
    config = tmp_path / "Caddyfile"
    hiding = "header_up Host {upstream_hostport}\nheader_up -X-Forwarded-*"
    config.write_text(re.sub(r"lb_policy .*", lambda _: hiding, (DEPLOY / "Caddyfile").read_text()))
    with Caddy(tmp_path, [live.listener.port], config=config) as caddy:
        assert visitor(caddy.url, ignore_https_errors=True).host().startswith(caddy.url)
