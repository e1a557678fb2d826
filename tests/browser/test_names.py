"""What happened keeps the name of whoever did it."""

from playwright.sync_api import expect

from scripts.browsers import PHONE
from tests.browser.person import deal


def one_round_table(still, visitor):
    ben, ann = visitor(still.url), visitor(still.url, viewport=PHONE)
    ann.join(ben.host("Ben"), "Ann")
    ben.choose("Match length", "One round")
    return ben, ann


def remove_ann(host):
    for button in ("Menu", "Remove Ann", "Remove"):
        host.press(button)
    expect(host.page.locator(".people")).to_contain_text("Mango")
    host.press("Close")


def test_a_winner_who_is_removed_has_still_won(still, visitor):
    ben, ann = one_round_table(still, visitor)
    deal(still, [ben, ann], hands=["B1", "R5"], top="R8", turn=1)
    ann.card("Red 5").click()
    expect(ben.scoreboard).to_be_visible()
    remove_ann(ben)
    for _ in ("live", "after a reload"):
        expect(ben.scoreboard.get_by_role("heading")).to_have_text("Ann wins the match!")
        expect(ben.scoreboard.get_by_role("row").nth(1)).to_contain_text("AnnSeat taken by Mango")
        expect(ben.log).to_contain_text("Ann played Red 5. Ann went out!")
        ben.page.reload()


def test_taking_a_bots_seat_does_not_take_its_win(still, visitor):
    ann = visitor(still.url).play_now()
    deal(still, [ann], hands=["B5", "G1", "R1", "B1"], top="R8", turn=2)
    cy = visitor(still.url, viewport={"width": 320, "height": 568}).join(ann.page.url, "Cy" * 16, "Watch")
    still.advance(2)
    cy.press("Take Pixel's seat")
    for person in (ann, cy):
        expect(person.scoreboard).to_contain_text("Seat taken by Cy")
        expect(person.scoreboard.get_by_role("heading")).to_have_text("Pixel wins the round")
        expect(person.log).to_contain_text("Pixel went out!")
    assert cy.page.locator(".scorer").evaluate_all("rows => rows.every((row) => row.scrollWidth <= row.clientWidth)")
    for person in (ann, cy):
        person.press("Next round")
    expect(cy.hand).to_have_count(7)
    expect(cy.log).to_contain_text("Pixel went out!")


def test_a_stand_ins_win_is_not_that_of_the_player_who_left(still, visitor):
    ben, ann = one_round_table(still, visitor)
    deal(still, [ben, ann], hands=["B1", "R5"], top="R8", turn=1)
    ann.press("Leave game")
    ann.press("Leave")
    expect(ben.page.get_by_role("list", name="Players")).to_contain_text("Left")
    still.advance(2)
    expect(ben.scoreboard.get_by_role("heading")).to_have_text("Ann's stand-in wins the match!")
    expect(ann.home().page.get_by_role("link", name="Ann's stand-in wins the match!")).to_be_visible()
    expect(ann.text("1 match")).to_contain_text("0 won")


def test_a_replay_names_whoever_had_the_seat_at_each_move(live, visitor):
    ben, _ = one_round_table(live, visitor)
    ben.choose("Bots' pace", "Instant")
    ben.press("Start")
    expect(ben.hand).to_have_count(7)
    remove_ann(ben)
    ben.play_by_itself()
    link = ben.page.get_by_role("link", name="Watch replay").get_attribute("href", timeout=200_000)
    ben.page.goto(live.url + link)
    expect(ben.button("View from Ann's seat")).to_be_visible()
    ben.page.get_by_role("slider").press("End")
    expect(ben.button("View from Mango's seat")).to_be_visible()
