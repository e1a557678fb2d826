"""Code that is loaded on demand: what it saves, and what happens when it is slow, missing or of another build."""

import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import lastcard
from scripts.browsers import Traffic
from scripts.server_process import ServerProcess
from tests.browser.person import deal

BUDGET_KB = 80
OFFLINE = "Cannot reach the server"

NOTE_EVERY_TEXT = """window.texts = [];
    new MutationObserver(() => texts.push(document.body?.innerText))
        .observe(document, { childList: true, subtree: true });"""


def scripts_in(urls):
    return sorted(found[1] for url in urls if (found := re.search(r"/static/(\w+\.js)", url)))


class HeldScript:
    """The requests for a script, left unanswered until it is released."""

    def __init__(self, person, name):
        self.released = False
        self.routes = []
        person.page.route(f"**/static/{name}?*", self._hold)

    def _hold(self, route):
        if self.released:
            route.continue_()
        else:
            self.routes.append(route)

    def release(self):
        self.released = True
        for route in self.routes:
            route.continue_()


def block(person, name):
    person.page.route(f"**/static/{name}?*", lambda route: route.abort())


def garble(person, name):
    person.page.route(f"**/static/{name}?*", lambda route: route.fulfill(body="{", content_type="text/javascript"))


def choose_language(person, name):
    person.page.get_by_role("radio", name=name).check()


@pytest.mark.parametrize(
    ("locale", "play_now", "scripts"),
    [
        ("en-GB", "Play now", ["app.js", "en.js"]),
        ("es-MX", "Jugar ahora", ["app.js", "es.js"]),
        ("pt-BR", "Jogar agora", ["app.js", "pt.js"]),
    ],
)
def test_the_way_to_a_dealt_table_is_small_and_fetches_no_extra(still, visitor, locale, play_now, scripts):
    ann = visitor(still.url, locale=locale)
    traffic = Traffic(ann.page)
    ann.home().press(play_now)
    expect(ann.page.locator(".hand button")).to_have_count(7)
    assert 30 < traffic.finish() < BUDGET_KB
    assert scripts_in(traffic.urls) == scripts


def test_the_browsers_language_is_fetched_without_waiting_for_the_app(still, visitor):
    ana = visitor(still.url, locale="es-MX")
    app = HeldScript(ana, "app.js")
    with ana.page.expect_response("**/es.js?*") as response:
        ana.page.goto(still.url, wait_until="commit")
    assert response.value.ok
    app.release()
    expect(ana.button("Jugar ahora")).to_be_visible()


def test_no_english_shows_while_spanish_loads(still, visitor):
    ana = visitor(still.url, locale="es-MX")
    ana.page.add_init_script(NOTE_EVERY_TEXT)
    spanish = HeldScript(ana, "es.js")
    ana.page.goto(still.url, wait_until="commit")
    expect(ana.page.locator("body > div")).to_be_empty()
    spanish.release()
    expect(ana.button("Jugar ahora")).to_be_visible()
    texts = ana.page.evaluate("texts.join()")
    assert "Jugar ahora" in texts
    assert "Play now" not in texts


def test_the_last_language_chosen_wins_though_an_earlier_one_arrives_later(still, visitor):
    ann = visitor(still.url).home()
    spanish = HeldScript(ann, "es.js")
    choose_language(ann, "Español")
    expect(ann.button("Play now")).to_be_visible()
    choose_language(ann, "Português")
    expect(ann.button("Jogar agora")).to_be_visible()
    with ann.page.expect_response("**/es.js?*") as response:
        spanish.release()
    ann.page.evaluate("async (url) => void (await import(url))", response.value.url)
    ann.settle()
    expect(ann.button("Jogar agora")).to_be_visible()
    expect(ann.page.locator("html")).to_have_attribute("lang", "pt")
    choose_language(ann, "Español")
    expect(ann.button("Jugar ahora")).to_be_visible()


# Some browsers remember an import that was refused. All remember one that could not be parsed.
@pytest.mark.parametrize("fail", [block, garble])
def test_english_stands_in_until_a_language_that_failed_can_be_loaded(still, visitor, fail):
    ana = visitor(still.url, locale="es-MX")
    fail(ana, "es.js")
    expect(ana.home().text(OFFLINE)).to_be_visible()
    expect(ana.page.locator("html")).to_have_attribute("lang", "en")
    ana.press("Play now")
    expect(ana.hand).to_have_count(7)
    ana.page.unroute_all()
    expect(ana.button("Menú")).to_be_visible()
    expect(ana.page.locator("body > div")).to_have_count(1)


def test_english_stands_in_for_a_language_that_takes_too_long(still, visitor):
    ana = visitor(still.url, locale="es-MX")
    ana.page.clock.install()
    spanish = HeldScript(ana, "es.js")
    ana.page.goto(still.url, wait_until="commit")
    expect(ana.page.locator("body > div")).to_be_attached()
    ana.page.clock.fast_forward(10_000)
    expect(ana.button("Play now")).to_be_visible()
    spanish.release()
    expect(ana.button("Jugar ahora")).to_be_visible()


def test_a_language_chosen_while_the_server_is_down_comes_when_it_is_back(db, visitor):
    with ServerProcess(db) as server:
        ann = visitor(server.url).play_now()
        server.kill()
        ann.press("Menu")
        choose_language(ann, "Español")
        expect(ann.page.get_by_role("dialog", name="Menu")).to_contain_text(OFFLINE)
        server.start()
        menu = ann.page.get_by_role("dialog", name="Menú")
        expect(menu).to_be_visible()
        expect(menu.get_by_role("alert")).to_have_count(0)


def test_the_scoreboard_and_the_panels_need_no_further_file(still, visitor):
    ann = visitor(still.url).play_now()
    deal(still, [ann], hands=["R5", "G1", "Y1", "B1"], top="R8")
    block(ann, "*")
    ann.card("Red 5").click()
    expect(ann.scoreboard).to_contain_text("You win the round")
    for panel, landmark in [
        ("How to play", ann.text("Special cards")),
        ("Moves and chat", ann.textbox("Message")),
        ("Menu", ann.textbox("Invite link")),
    ]:
        ann.press(panel)
        expect(landmark).to_be_visible()


def test_a_replay_viewer_that_failed_to_load_says_so_and_comes_later(live, visitor):
    ann = visitor(live.url, reduced_motion="reduce")
    ann.finish_a_quick_match()
    block(ann, "ReplayViewer.js")
    ann.home().page.get_by_role("link", name="the match!").click()
    expect(ann.page.get_by_role("status")).to_contain_text(OFFLINE)
    ann.page.unroute_all()
    expect(ann.button("Step forward")).to_be_enabled()
    expect(ann.page.locator("body > div")).to_have_count(1)


def test_a_page_that_asks_an_upgraded_server_for_code_reloads_and_mixes_no_builds(db, tmp_path, visitor):
    package = shutil.copytree(Path(lastcard.__file__).parent, tmp_path / "release/lastcard")
    spanish = package / "server/static/es.js"
    with ServerProcess(db, env={**os.environ, "PYTHONPATH": str(package.parent)}) as server:
        ann = visitor(server.url).home()
        server.kill()
        spanish.write_bytes(spanish.read_bytes().replace(b"Jugar ahora", b"A jugar"))
        server.start()
        traffic = Traffic(ann.page)
        with ann.page.expect_event("load"):
            choose_language(ann, "Español")
        expect(ann.button("A jugar")).to_be_visible()
        # Had the new es.js run in the old page, it would have imported a second app.js before the reload.
        before_the_reload = traffic.urls[: traffic.urls.index(server.url + "/")]
        assert scripts_in(before_the_reload) == ["es.js"]
