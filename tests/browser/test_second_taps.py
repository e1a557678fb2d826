"""One press does one thing."""

import time

import pytest
from playwright.sync_api import expect

from scripts.browsers import PHONE
from tests.browser.network import Network
from tests.browser.person import Finger, deal

UNDER = "({ x, y }) => document.elementFromPoint(x, y).closest('button').ariaLabel"


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "finger"])
def test_the_card_that_slides_under_a_double_tap_stays_and_a_deliberate_second_play_goes(still, visitor, touch):
    network = Network(visitor(still.url, viewport=PHONE, has_touch=touch))
    ann, finger = network.person, Finger(network.person, touch)
    ann.host(bots=1)
    for gap in (0.1, 0.25):
        deal(still, [ann], hands=["RS RS RR YR YS", "G1"], top="R8")
        finger.tap(ann.card("Red Skip"))
        expect(ann.card("Red Skip")).to_be_enabled()
        ann.settle()
        assert ann.page.evaluate(UNDER, finger.spot) == "Red Skip"
        finger.again(gap)
        assert len(ann.cards()) == 4
    finger.tap(ann.card("Yellow Skip"), after=0.05)
    expect(ann.top_card("Yellow Skip")).to_be_attached()
    finger.tap(ann.card("Red Skip"))
    expect(ann.card("Red Reverse")).to_be_enabled()
    finger.again(0.4)
    expect(ann.top_card("Red Reverse")).to_be_attached()


def test_a_held_key_opens_the_picker_and_chooses_nothing(still, network):
    ann, keys = network.person.play_now(), network.person.page.keyboard
    deal(still, [ann], hands=["W B1 B2", "G1", "Y1", "B1"], top="R8")
    ann.card("Wild").focus()
    for _ in range(5):
        keys.down("Enter")
        expect(ann.button("Red")).to_be_focused()
    keys.up("Enter")
    keys.press("ArrowRight")
    keys.press("Enter")
    expect(ann.log).to_contain_text("You played Wild and chose Yellow.")


def test_a_double_tap_is_one_press_on_every_screen_but_on_a_counter(still, network):
    ann, finger = network.person, Finger(network.person)

    def twice(target):
        before = len(network.commands())
        finger.tap(target)
        expect(ann.page.locator(".people li, .pile").first).to_be_attached()
        finger.again()
        return network.commands()[before:]

    ann.host(bots=1)
    assert twice(ann.button("Add a bot")) == ["add_bot", "add_bot"]
    expect(ann.button("Remove Ziggy")).to_be_visible()
    assert twice(ann.button("Remove Mango")) == ["remove"]
    assert twice(ann.page.get_by_role("switch", name="Stacking")) == ["set_rules"]
    assert twice(ann.button("Start")) == ["start"]
    twice(ann.button("Menu"))
    ann.press("Close")
    deal(still, [ann], hands=["W B1 B2", "G1", "Y1"], top="R8")
    twice(ann.card("Wild"))
    expect(ann.button("Blue")).to_be_visible()
    deal(still, [ann], hands=["R5", "G1", "Y1"], top="R8", scores=[0, 499, 0])
    ann.card("Red 5").click()
    assert twice(ann.button("Change table")) == ["reopen"]
    expect(ann.headline).to_have_text("Your table")


def test_pressing_again_for_want_of_an_answer_asks_once(still, visitor, network):
    ann, ben = visitor(still.url), network.person
    ben.page.goto(ann.host())
    ben.textbox("Your name").fill("Ben")
    network.holding = True
    finger = Finger(ben)
    for _ in range(2):
        finger.tap(ben.button("Join"))
    network.release()
    expect(ben.text("Waiting for Ann")).to_be_visible()
    assert network.commands() == ["join"]
    expect(ben.page.get_by_role("alert")).to_be_empty()


def test_enter_twice_in_a_box_is_one_press_and_the_browsers_shortcuts_are_left_alone(still, network):
    ann = network.person.play_now()
    ann.press("Moves and chat")
    ann.textbox("Message").fill("hello")
    tools, now = ann.page.context.new_cdp_session(ann.page), time.time()
    ann.page.evaluate("window.kept = 0; addEventListener('keydown', (event) => (kept += event.ctrlKey))")
    for at, key in enumerate([{"key": "Enter", "text": "\r"}] * 2 + [{"key": "=", "modifiers": 2}] * 2):
        tools.send("Input.dispatchKeyEvent", {"type": "keyDown", "timestamp": now + at / 10, **key})
    expect(ann.text("Player hello")).to_be_visible()
    assert (network.commands(), ann.page.evaluate("kept")) == (["start", "say"], 2)
