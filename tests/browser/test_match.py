"""The main job: from the home page to the end of a match."""

import re

import pytest
from playwright.sync_api import expect

from scripts.browsers import HOME_NETWORK_HOST, PHONE
from scripts.server_process import ServerProcess
from tests.browser.person import deal


def test_two_browsers_and_a_bot_play_a_match_to_its_end_over_plain_http(db, visitor):
    with ServerProcess(db) as server:
        url = server.url.replace("127.0.0.1", HOME_NETWORK_HOST)
        ann, ben = visitor(url, reduced_motion="reduce"), visitor(url, viewport=PHONE, reduced_motion="reduce")
        link = ann.host("Ann", bots=1)
        assert link.startswith(url)
        assert ann.page.evaluate("[isSecureContext, !!navigator.clipboard, !!crypto.subtle]") == [False] * 3
        ann.press("Copy")
        expect(ann.button("Copied")).to_be_visible()
        ben.join(link, "Ben")
        ann.choose("Match length", "100")
        ann.choose("Bots' pace", "Instant")
        ann.press("Start")
        for person in (ann, ben):
            person.play_by_itself()
        for person in (ann, ben):
            expect(person.scoreboard).to_contain_text(re.compile("wins? the match|share the win"), timeout=200_000)
            expect(person.scoreboard).to_contain_text("Lowest total wins.")
        totals = [int(total) for total in ann.scoreboard.locator("td:last-child").all_inner_texts()]
        assert totals == sorted(totals)
        assert totals[-1] >= 100
        ann.press("Rematch")
        expect(ben.page.get_by_role("banner")).to_contain_text(re.compile("turn.*Round 1"))


def test_play_now_deals_against_three_bots_with_a_note_shown_once(still, visitor):
    ann = visitor(still.url).play_now()
    expect(ann.hand).to_have_count(7)
    expect(ann.page.get_by_role("list", name="Players").get_by_role("listitem")).to_have_count(4)
    expect(ann.text("before you play your second-to-last card")).to_contain_text("Lowest total wins.")
    expect(ann.page.get_by_role("timer")).to_have_count(0)
    ann.press("Leave game")
    expect(ann.page.get_by_role("link", name="Round 1")).to_contain_text("Mango")
    ann.play_now()
    expect(ann.button("Got it")).to_have_count(0)


def test_a_reload_or_a_crash_leaves_everyone_in_their_seat(db, visitor):
    with ServerProcess(db) as server:
        ann, ben = visitor(server.url), visitor(server.url)
        ben.join(ann.host(), "Ben")
        ann.press("Start")
        for person in (ann, ben):
            expect(person.hand).to_have_count(7)
        hands = [ann.cards(), ben.cards()]
        ben.page.reload()
        expect(ben.hand).to_have_count(7)
        server.kill()
        expect(ann.headline).to_have_text("Reconnecting…")
        server.start()
        for person in (ann, ben):
            expect(person.headline).to_contain_text("turn")
        assert [ann.cards(), ben.cards()] == hands


@pytest.fixture
def ann(still, visitor):
    return visitor(still.url).play_now()


OTHERS = ["G1 G2 G3", "Y1 Y2", "B4 W"]


def test_a_card_that_cannot_be_played_says_why(still, ann):
    deal(still, [ann], hands=["R5 B1 G9", *OTHERS], top="R8")
    expect(ann.card("Red 5")).to_be_enabled()
    for target, reason in [
        (ann.card("Blue 1"), "matches neither"),
        (ann.button("Draw"), "You have a card you can play"),
        (ann.button("Call UNO!"), "when you hold two cards"),
    ]:
        expect(target).to_be_disabled()
        ann.settle()
        target.click(force=True)
        expect(ann.page.get_by_role("alert")).to_contain_text(reason)
        expect(ann.page.locator(".ticker")).to_contain_text(reason)


def test_the_call_is_in_reach_while_choosing_a_colour_which_can_be_cancelled(still, ann):
    deal(still, [ann], hands=["W B1", *OTHERS], top="R8", deck="Y5 Y6")
    ann.card("Wild").click()
    ann.press("Cancel")
    expect(ann.button("Green")).to_have_count(0)
    ann.card("Wild").click()
    ann.press("Call UNO!")
    ann.press("Green")
    expect(ann.log).to_contain_text("You played Wild and chose Green.")
    expect(ann.page.get_by_role("img", name="Colour in force: Green")).to_be_visible()
    assert ann.cards() == ["Blue 1"]


def test_forgetting_the_call_costs_two_cards(still, ann):
    deal(still, [ann], hands=["R5 B1", *OTHERS], top="R8", deck="Y5 Y6")
    ann.card("Red 5").click()
    expect(ann.log).to_contain_text("You were caught without calling UNO! You drew 2 cards: Yellow 5 and Yellow 6.")
    assert ann.cards() == ["Yellow 5", "Yellow 6", "Blue 1"]


def test_a_round_ends_on_the_cards_that_each_was_caught_with(still, ann):
    deal(still, [ann], hands=["R5", *OTHERS], top="R8", scores=[10, 20, 30, 40])
    ann.card("Red 5").click()
    expect(ann.scoreboard).to_contain_text("You win the round")
    ziggy = ann.scoreboard.get_by_role("row", name="Ziggy")
    expect(ziggy.get_by_role("cell")).to_have_text(["+54", "94"])
    expect(ziggy.get_by_role("img", name="Wild")).to_be_visible()
    ann.press("Next round")
    expect(ann.hand).to_have_count(7)
