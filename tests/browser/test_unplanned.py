"""An evening on which people do what nobody planned."""

import re

import pytest
from playwright.sync_api import expect

from scripts.browsers import PHONE
from tests.browser.person import deal


@pytest.fixture
def phone(still, visitor):
    return lambda **options: visitor(still.url, **({"viewport": PHONE, "reduced_motion": "reduce"} | options))


@pytest.fixture
def pair(phone):
    ann, ben = phone(), phone()
    ben.join(ann.host(), "Ben")
    return ann, ben


def test_a_player_gets_their_seat_back_on_another_address(still, pair, phone):
    ann, ben = pair
    deal(still, pair, hands=["R5 B1", "G1 G2 G3"], top="R8")
    ben.page.goto(ben.page.url.replace("127.0.0.1", "localhost"))
    ben.textbox("Your name").fill(" ben")
    expect(ben.text("Ben has a seat already.")).to_be_visible()
    ben.press("I am Ben")
    expect(ben.text("Waiting to be let in as Ben.")).to_be_visible()
    expect(ben.page.locator(".face")).to_have_count(0)
    expect(ann.page).to_have_title(re.compile("Someone says they are Ben"))
    for person in pair:
        person.check_accessibility()
    ann.press("Turn away")
    expect(ben.page.get_by_role("alert")).to_have_text("You were not let in.")
    ben.press("I am Ben")
    ann.press("Let in")
    expect(ben.card("Green 3")).to_be_visible()
    expect(ann.text("Ann let Ben back in")).to_be_visible()


def test_games_outlast_the_erasing_of_script_storage(phone):
    ann = phone()
    with ann.page.expect_response(lambda answer: answer.request.method == "PUT"):
        ann.play_now()
    hand = ann.cards()
    ann.page.evaluate("localStorage.clear(); sessionStorage.clear()")
    assert not re.search("[0-9a-f]{32}", ann.page.evaluate("document.cookie"))
    # While the cookie cannot be read, no new secret may take its place.
    ann.page.route("**/api/device", lambda route: route.abort(), times=1)
    ann.page.reload()
    expect(ann.hand).to_have_count(len(hand))
    expect(ann.home().text("Unfinished games")).to_be_visible()


def test_a_move_link_is_spent_by_a_press_and_the_new_devices_randomness_is_dealt(pair, phone):
    ann, ben = pair
    ben.press("Menu")
    ben.press("Move to another device")
    link = ben.textbox("Link for your other device").input_value()
    scanner, tablet, anns_tab = phone(), phone(), phone(beside=ann)
    scanner.page.goto(link)
    expect(scanner.button("Move the seat here")).to_be_visible()
    with scanner.page.expect_websocket():
        ann.press("New invitation")
        ann.press("Change it")
    expect(scanner.headline).to_have_text("Move Ben's seat to this device?")
    expect(scanner.page).to_have_url(link)
    anns_tab.page.goto(link)
    expect(anns_tab.headline).to_contain_text("already has a seat")
    tablet.page.goto(link)
    tablet.press("Move the seat here")
    expect(ben.headline).to_contain_text("moved to another device")
    expect(tablet.page).to_have_url(ann.page.url)
    scanner.press("Move the seat here")
    expect(scanner.headline).to_contain_text("expired or been used")
    # Its randomness went before this did.
    tablet.textbox("Your name").fill("Benny")
    expect(ann.page.locator(".people")).to_contain_text("Benny")
    ann.press("Start")
    expect(tablet.hand).to_have_count(7)
    tablet.press("Menu")
    tablet.text("Check the deal").click()
    expect(tablet.text("its randomness is listed for the shuffle")).to_be_visible()


def test_a_second_player_and_mutes_outlast_a_new_invitation_and_joining_as_another_can_be_cancelled(pair, phone):
    ann, ben = pair
    old = ben.page.url
    ben.press("Mute Ann")
    for answer in ("Cancel", "Join"):
        ben.press("Menu")
        ben.press("Join as another player")
        ben.textbox("Your name").fill("Kid")
        ben.press(answer)
        expect(ben.textbox("Your name")).to_have_value("Ben" if answer == "Cancel" else "Kid")
        expect(ben.button("Leave game")).to_be_visible()
    ben.home()
    ann.press("New invitation")
    ann.press("Change it")
    expect(ann.page).not_to_have_url(old)
    ben.page.goto(ann.page.url)
    expect(ben.button("Mute Ann")).to_have_attribute("aria-pressed", "true")
    ben.press("Play as Kid")
    expect(ben.textbox("Your name")).to_have_value("Kid")


def test_asking_to_host_and_handing_over(still, pair):
    ann, ben = pair
    ben.press("Ask to host")
    ann.press("Keep hosting")
    expect(ben.text("Ann said no")).to_be_visible()
    ben.press("Ask to host")
    expect(ann.page.get_by_role("timer")).to_be_visible()
    ann.check_accessibility()
    still.advance(20)
    expect(ben.button("Start")).to_be_visible()
    expect(ben.button("Remove Ann")).to_have_count(0)
    ben.press("Make Ann the host")
    ben.press("Hand over")
    expect(ann.button("Start")).to_be_visible()


def test_a_latecomer_is_dealt_in_and_the_ended_match_stays_as_a_replay(still, visitor):
    ann, cy = visitor(still.url), visitor(still.url)
    link = ann.host(bots=1)
    ann.choose("Bots' pace", "Instant")
    ann.choose("Turn clock", "15 s")
    ann.press("Reorder seats")
    ann.press("Move Mango up")
    expect(ann.page.locator(".people li").first).to_contain_text("Mango")
    ann.press("Start")
    cy.join(link, "Cy", "Ask for a seat")
    expect(cy.text("You will be dealt in at the next deal.")).to_be_visible()
    expect(ann.text("Waiting for a seat: Cy")).to_be_visible()
    room = still.room(ann.code)
    for number in (1, 2):
        while room.table.play.finished_rounds < number:
            still.advance(30)
        expect(cy.scoreboard).to_be_visible()
        if number == 1:
            expect(ann.scoreboard).to_contain_text("Joins at the next deal")
            for person in (ann, cy):
                person.press("Next round")
            expect(cy.hand).to_have_count(7)
    expect(cy.page.locator(".chart .line")).to_have_count(3)
    ann.press("Menu")
    ann.press("End match")
    ann.check_accessibility()
    ann.press("End it")
    expect(cy.text("Ann ended the match.")).to_be_visible()
    expect(cy.page.get_by_role("link", name="Watch the last match")).to_be_visible()
    cy.home().page.get_by_role("link", name="Ended early").click()
    expect(cy.page.locator(".seat")).to_have_count(2)
    cy.press("Following round")
    cy.press("View from Cy's seat")
    cy.press("Previous round")
    expect(cy.page.locator(".seat")).to_have_count(2)
    expect(cy.page.get_by_role("group", name="Mango's hand")).to_be_attached()


def test_a_frozen_page_is_away_and_one_whose_timers_are_held_back_is_not(still, pair, phone):
    ann, ben = pair
    background = phone()
    # As in a tab that has long been hidden, where messages still arrive.
    background.page.add_init_script("window.setInterval = () => 0")
    background.join(ann.page.url, "Cy")
    debugger = ben.page.context.new_cdp_session(ben.page)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    people = ann.page.locator(".people li")
    expect(people.nth(1)).to_contain_text("Reconnecting")
    still.advance(15)
    expect(people.nth(1)).to_contain_text("Away")
    debugger.send("Debugger.resume")
    expect(people.nth(1)).not_to_contain_text("Away")
    debugger.send("Debugger.pause")
    expect(people.nth(1)).to_contain_text("Reconnecting")
    assert still.room(ann.code).table.presence.is_here(still.room(ann.code).table.roster.seats[2])
    debugger.send("Debugger.resume")


def test_leaving_asks_only_when_it_costs_something_and_a_game_can_be_dropped(still, pair):
    ann, ben = pair
    deal(still, pair, hands=["R5 B1", "G1 G2 G3"], top="R8")
    ben.press("Leave game")
    expect(ben.page.get_by_role("dialog")).to_contain_text("A bot plays your cards")
    ben.press("Cancel")
    ben.press("Leave game")
    ben.press("Leave")
    expect(ann.text("Ben left.")).to_be_visible()
    ann.press("Leave game")
    expect(ann.page.get_by_role("dialog")).to_contain_text("could then take the table over")
    ann.press("Leave")
    expect(ann.button("Play now")).to_be_visible()
    ben.press("Drop game: Ann and Ben")
    ben.press("Drop")
    expect(ben.page.get_by_text("Unfinished games")).to_have_count(0)
    expect(ann.text("Unfinished games")).to_be_visible()


def test_the_home_page_shows_more_than_thirty_games(still, phone):
    ann = phone().play_now()
    ann.page.evaluate("""async () => {
        const headers = { Authorization: `Bearer ${JSON.parse(localStorage["lastcard.device"])}` };
        for (let n = 0; n < 32; n++) await fetch("/api/tables", { method: "POST", headers, body: "{}" });
    }""")
    ann.home().press("Show more (3)")
    expect(ann.page.locator(".games li")).to_have_count(33)
    expect(ann.page.get_by_role("button", name="Show more")).to_have_count(0)
    ann.check_accessibility()


def test_a_watcher_is_told_is_seen_to_react_and_is_offered_nothing_at_a_locked_table(still, pair, phone):
    ann, ben = pair
    deal(still, pair, hands=["R5 B1", "G1 G2 G3"], top="R8")
    wes = phone().join(ann.page.url, "Wes", "Watch")
    expect(wes.text("You are watching.")).to_be_visible()
    expect(ben.text("Wes is watching.")).to_be_visible()
    wes.press("Moves and chat")
    wes.press("Wow!")
    expect(ben.page.locator(".bubble")).to_have_text("Wes: Wow!")
    wes.press("Menu")
    expect(wes.textbox("Invite link")).to_be_visible()
    ann.press("Menu")
    ann.page.get_by_role("switch", name="Lock the table").click()
    expect(ben.text("Ann locked the table.")).to_be_visible()
    for gone in (wes.textbox("Invite link"), wes.button("Ask for a seat"), wes.button("Join as another player")):
        expect(gone).to_have_count(0)


def test_chat_that_came_while_you_were_away_is_unread_until_it_is_read(pair):
    ann, ben = pair
    ben.home()
    ann.press("Moves and chat")
    ann.textbox("Message").fill("Where are you?")
    ann.press("Send")
    expect(ann.page.get_by_role("region", name="Chat", exact=True)).to_contain_text("Where are you?")
    ben.page.goto(ann.page.url)
    ben.press("Moves and chat: new message")
    expect(ben.page.locator(".unread + li")).to_contain_text("Where are you?")
    ben.page.reload()
    expect(ben.button("Moves and chat")).to_be_visible()


def test_a_removed_browser_must_be_let_in_even_as_another_player(pair):
    ann, ben = pair
    ben.press("Menu")
    ben.press("Join as another player")
    ben.textbox("Your name").fill("Alias")
    ben.press("Join")
    for name in ("Alias", "Ben"):
        ann.press(f"Remove {name}")
        ann.press("Remove")
        expect(ann.text(f"Ann removed {name}.")).to_be_visible()
    ben.home().page.goto(ann.page.url)
    expect(ben.text("Only the host can let you back in.")).to_be_visible()
    ben.press("Join")
    expect(ann.text("This browser was removed before.")).to_be_visible()
    ann.press("Let in")
    expect(ben.text("Waiting for Ann")).to_be_visible()


def test_a_table_that_everyone_has_left_can_be_taken_over(phone):
    ann, cy = phone().play_now(), phone()
    link = ann.page.url
    ann.press("Leave game")
    cy.page.goto(link)
    cy.textbox("Your name").fill("Cy")
    cy.press("Take over the table")
    cy.press("Take it over")
    cy.press("Start")
    expect(cy.hand.first).to_be_visible()


def test_when_everyone_is_on_a_new_address_they_get_to_playing_again(still, pair):
    ann, ben = pair
    deal(still, pair, hands=["R5 B1", "G1 G2 G3"], top="R8")
    for person, name in zip(pair, ("Ann", "Ben"), strict=True):
        person.page.goto(person.page.url.replace("127.0.0.1", "localhost"))
        person.press(f"I am {name}")
    expect(ann.text("If none comes in two minutes")).to_be_visible()
    still.advance(120)
    ann.press("Take over the table")
    ann.press("Take it over")
    ann.press("Let in")
    still.advance(15)
    ben.press("Start")
    expect(ann.hand.first).to_be_visible()
