"""Input, delay and animation."""

import pytest
from playwright.sync_api import expect

from scripts.browsers import PHONE
from tests.browser.network import Network
from tests.browser.person import deal

OTHERS = ["G1 G2 G3", "Y1 Y2", "B4 W"]

TAP_AND_LOOK_AT_THE_NEXT_FRAME = """async (card) => {
    card.click();
    await new Promise(requestAnimationFrame);
    return [card.isConnected, document.querySelector(".pile").ariaLabel];
}"""


@pytest.fixture
def slow(still, visitor):
    network = Network(visitor(still.url))
    return network.person.play_now(), network


def test_a_call_and_a_card_show_before_the_server_answers(still, slow):
    ann, network = slow
    deal(still, [ann], hands=["R5 B1", *OTHERS], top="R8", deck="Y5 Y6")
    network.holding = True
    ann.press("Call UNO!")
    assert ann.card("Red 5").evaluate(TAP_AND_LOOK_AT_THE_NEXT_FRAME) == [False, "Top card: Red 5"]
    expect(ann.button("Call UNO!")).to_be_disabled()
    network.release()
    expect(ann.headline).to_have_text("Mango's turn")
    assert ann.cards() == ["Blue 1"]


def test_a_refused_card_comes_back(still, slow):
    ann, network = slow
    deal(still, [ann], hands=["R5 B1 B2", *OTHERS], top="R8")
    network.holding = True
    ann.card("Red 5").click()
    expect(ann.top_card("Red 5")).to_be_attached()
    still.room(ann.code).table.change_setup(paused=True)
    network.release()
    expect(ann.page.get_by_role("alert")).to_have_text("The game is paused.")
    expect(ann.top_card("Red 8")).to_be_attached()
    expect(ann.card("Red 5")).to_be_enabled()


def test_a_double_tap_draws_once(still, slow):
    ann, _ = slow
    deal(still, [ann], hands=["B1 B2 B3", *OTHERS], top="R8", deck="Y5 Y6")
    ann.button("Draw").dblclick()
    expect(ann.headline).to_have_text("Mango's turn")
    expect(ann.hand).to_have_count(4)


def test_a_card_is_played_by_dragging_it_out_of_the_hand(still, visitor):
    ann = visitor(still.url).play_now()
    deal(still, [ann], hands=["R5 B1 B2", *OTHERS], top="R8")
    mouse = ann.page.mouse
    for rise, left in ((20, 3), (220, 2)):
        ann.card("Red 5").hover()
        box = ann.card("Red 5").bounding_box()
        mouse.down()
        mouse.move(box["x"] + 60, box["y"] + box["height"] / 2 - rise, steps=4)
        mouse.up()
        ann.settle()
        expect(ann.hand).to_have_count(left)
    expect(ann.log).to_contain_text("You played Red 5.")


def test_a_card_is_played_by_touch(still, visitor):
    ann = visitor(still.url, viewport=PHONE, has_touch=True, is_mobile=True).play_now()
    deal(still, [ann], hands=["R5 B1 B2", *OTHERS], top="R8")
    expect(ann.page).to_have_title("Your turn · Last Card")
    ann.card("Red 5").tap()
    expect(ann.log).to_contain_text("You played Red 5.")
    expect(ann.page).to_have_title("Last Card")


MOVING = """() => document.getAnimations().filter((animation) =>
    new Set(animation.effect.getKeyframes().map((frame) => frame.transform)).size > 1).length"""


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_a_draw_two_has_its_moment_which_stays_still_under_reduced_motion(still, visitor, motion, moves):
    ann = visitor(still.url, reduced_motion=motion).play_now()
    deal(still, [ann], hands=["RD B1 B2", *OTHERS], top="R8", deck="Y5 Y6")
    ann.page.context.new_cdp_session(ann.page).send("Animation.setPlaybackRate", {"playbackRate": 0.01})
    ann.card("Red Draw Two").dispatch_event("click")
    expect(ann.page.locator(".stamp")).to_have_text("+2")
    assert bool(ann.page.evaluate(MOVING)) == moves


def test_a_silent_connection_heals_while_the_old_socket_is_still_open(still, slow):
    ann, network = slow
    deal(still, [ann], hands=["R5 B1 B2", *OTHERS], top="R8")
    network.fall_silent()
    still.rig(ann.code, hands=["R6 B1 B2 B3", *OTHERS], top="R8")
    ann.card("Red 6").click()
    expect(ann.log).to_contain_text("You played Red 6.")
    assert len(still.room(ann.code).table.presence.joined) == 2


def test_a_page_from_another_build_reloads(still, slow):
    ann, network = slow
    hand = ann.cards()
    network.rewrite = lambda message: message | {"build": "newer"} if message["t"] == "welcome" else message
    with ann.page.expect_event("load"):
        network.sockets[-1].close()
    expect(ann.hand).to_have_count(7)
    assert ann.cards() == hand


def test_sound_plays_until_it_is_muted_which_is_remembered(still, visitor):
    ann = visitor(still.url)
    ann.page.add_init_script("""
        window.AudioContext = class extends AudioContext { opened = (window.opened = true); };
        OscillatorNode.prototype.stop = () => { document.body.dataset.heard = "yes"; };""")
    deal(still, [ann.play_now()], hands=["R5 B1 B2", *OTHERS], top="R8")
    expect(ann.page.locator("body")).to_have_attribute("data-heard", "yes")
    ann.press("Menu")
    ann.page.get_by_role("switch", name="Sound").uncheck()
    ann.page.reload()
    ann.card("Red 5").click()
    expect(ann.log).to_contain_text("You played Red 5.")
    assert ann.page.evaluate("window.opened") is None
