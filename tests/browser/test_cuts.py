"""What is sent into a dying connection takes effect once, or stays with the player."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import deal

OTHERS = ["G1 G2 G3", "Y1 Y2", "B4 W"]

either_way = pytest.mark.parametrize("lost", ["up", "down"], ids=["command lost", "answer lost"])


def cut(network):
    network.person.settle()
    network.cut()
    expect(network.person.headline).to_have_text("Reconnecting…")


def said(live, person):
    return [line[-1] for line in live.room(person.code).table.chat.lines]


def type_line(person, text):
    person.textbox("Message").fill(text)
    person.textbox("Message").press("Enter")


@either_way
@pytest.mark.parametrize("with_the_card", [False, True])
def test_a_call_holds(still, network, lost, with_the_card):
    ann = network.person.play_now()
    deal(still, [ann], hands=["R5 B1", *OTHERS], top="R8", deck="Y5 Y6")
    network.losing = lost
    ann.press("Call UNO!")
    if with_the_card:
        ann.card("Red 5").click()
    cut(network)
    network.mend()
    if not with_the_card:
        ann.card("Red 5").click()
    expect(ann.log).to_contain_text("Red 8.You called UNO!You played Red 5.")
    assert ann.cards() == ["Blue 1"]
    expect(ann.page.get_by_role("alert")).to_be_empty()


def test_a_card_that_is_overtaken_in_a_cut_comes_back_with_the_reason(still, visitor, network):
    ann, ben = visitor(still.url), network.person
    ben.join(ann.host(), "Ben")
    ann.choose("Preset", "Party")
    deal(still, [ann, ben], hands=["R3 B1 B2", "R8 G2 G3"], top="R8")
    network.losing = "up"
    ben.card("Red 8").click()
    cut(network)
    ann.card("Red 3").click()
    expect(ann.log).to_contain_text("You played Red 3.")
    network.mend()
    expect(ben.page.locator(".ticker")).to_contain_text("Play moved on before your move arrived.")
    expect(ben.card("Red 8")).to_be_enabled()


@either_way
def test_chat_and_a_new_name_arrive_once_also_after_a_reload(still, network, lost):
    ann = network.person.play_now()
    ann.press("Moves and chat")
    network.losing = lost
    type_line(ann, "before")
    cut(network)
    type_line(ann, "during")
    expect(ann.text("during")).to_be_visible()
    type_line(ann, "before")
    expect(ann.page.get_by_role("alert")).to_have_text("That line is still being sent.")
    expect(ann.textbox("Message")).to_have_value("before")
    ann.textbox("Message").fill("half a li")
    ann.press("Menu")
    ann.textbox("Your name").fill("Annie")
    if lost == "up":
        ann.page.keyboard.press("Escape")
        expect(ann.textbox("Your name")).to_have_count(0)
    ann.page.reload()
    network.mend()
    ann.press("Moves and chat")
    expect(ann.textbox("Message")).to_have_value("half a li")
    expect(ann.page.locator(".lines li:not(.unread)")).to_have_text(["Player before", "Player during"])
    ann.press("Menu")
    expect(ann.page.locator(".people")).to_contain_text("Annie")
    assert said(still, ann) == ["before", "during"]


def test_a_refused_line_goes_back_in_the_box(still, network):
    ann = network.person.play_now()
    ann.press("Moves and chat")
    for number in range(9):
        type_line(ann, "again" if number < 2 else f"line {number}")
        expect(ann.text("sending…")).to_have_count(0)
    expect(ann.page.get_by_role("dialog")).to_contain_text("Easy there!")
    expect(ann.textbox("Message")).to_have_value("line 8")
    assert said(still, ann)[:3] == ["again", "again", "line 2"]


@pytest.mark.parametrize("lost", ["up", "down", None], ids=["command lost", "answer lost", "pressed in the cut"])
def test_leaving_reaches_the_table(still, visitor, network, lost):
    ann, ben = visitor(still.url), network.person
    ben.join(ann.host(), "Ben")
    expect(ann.page.locator(".people li")).to_have_count(2)
    network.losing = lost
    if not lost:
        cut(network)
    ben.press("Leave game")
    network.cut()
    expect(ben.text("has not heard yet that you are leaving")).to_be_visible()
    if lost == "up":
        ben.page.reload()
        expect(ben.text("Unfinished games")).to_be_visible()
    network.mend()
    expect(ann.page.locator(".people li:visible")).to_have_count(1)
    expect(ben.text("has not heard yet")).to_have_count(0)
    expect(ben.text("Unfinished games")).to_have_count(0)


def test_coming_back_first_takes_the_leaving_back(still, visitor, network):
    ann, ben = visitor(still.url), network.person
    ben.join(ann.host(), "Ben")
    cut(network)
    ben.press("Moves and chat")
    type_line(ben, "back soon")
    ben.press("Leave game")
    ben.page.get_by_role("link", name="Not started").click()
    network.mend()
    expect(ben.text("Waiting for Ann")).to_be_visible()
    ann.press("Start")
    expect(ben.hand).to_have_count(7)
    assert said(still, ann) == ["back soon"]


def test_a_setting_is_sent_again_and_what_could_count_twice_is_not(still, network):
    ann = network.person
    ann.host()
    network.losing = "up"
    ann.press("Add a bot")
    ann.page.get_by_role("switch", name="Stacking").check()
    cut(network)
    network.mend()
    expect(ann.page.get_by_role("alert")).to_contain_text("If nothing happened, try again.")
    ann.press("Add a bot")
    expect(ann.page.locator(".people li")).to_have_count(2)
    table = still.room(ann.code).table
    assert (table.setup.rules.stacking, len(table.roster.seats)) == (True, 2)


def test_the_home_page_says_that_it_has_no_list_and_tries_again(still, visitor):
    ann = visitor(still.url).play_now()
    ann.page.route("**/api/home", lambda route: route.fulfill(status=502, body="Bad Gateway"))
    expect(ann.home().text("Your games will be listed")).to_contain_text("Cannot reach the server")
    ann.page.unroute_all()
    expect(ann.text("Unfinished games")).to_be_visible()
    expect(ann.text("Cannot reach the server")).to_have_count(0)


def test_a_request_that_hangs_is_noticed_and_made_again(still, visitor):
    ann, hanging = visitor(still.url).play_now(), []
    ann.page.route("**/api/home", lambda route: route.continue_() if hanging else hanging.append(route))
    expect(ann.home().text("Waiting for the server")).to_be_visible()
    expect(ann.text("Unfinished games")).to_be_visible()
    hanging[0].abort()
