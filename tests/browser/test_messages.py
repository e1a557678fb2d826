"""What the page says is true, and stays for as long as it is."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import deal

OTHERS = ["R1 G2 G3", "R2 Y2 Y3", "R3 B5 B6"]
CAUGHT = "You were caught without calling UNO! You drew 2 cards."


@pytest.fixture
def ann(still, visitor):
    """On her page no message goes for its age."""
    ann = visitor(still.url, reduced_motion="reduce")
    ann.page.add_init_script("""{ const plain = setTimeout;
        window.setTimeout = (act, ms) => (ms >= 3000 ? 0 : plain(act, ms)) }""")
    return ann


def ticker(person):
    return person.page.locator(".ticker")


def test_the_reason_for_a_penalty_stays_until_the_next_move_and_a_late_call_is_told_so(still, ann):
    deal(still, [ann.play_now()], hands=["R5 R6", *OTHERS], top="R8", deck="Y5 Y6")
    ann.card("Red 5").click()
    expect(ticker(ann)).to_contain_text(CAUGHT)
    ann.button("Call UNO!").click(force=True)
    for played in ("Mango played Red 1.", "Pixel played Red 2.", "Ziggy played Red 3."):
        still.advance(2)
        expect(ticker(ann)).to_have_text(f"{played}{CAUGHT} Your call came too late: call before you play.")
    ann.page.reload()
    expect(ticker(ann)).to_contain_text(CAUGHT)
    ann.card("Red 6").click()
    expect(ticker(ann)).to_have_text("You played Red 6.")


def test_not_your_turn_goes_when_the_turn_comes_and_a_hint_once_it_is_followed(still, ann):
    deal(still, [ann.play_now()], hands=["R5 R6", *OTHERS], top="R8", turn=3)
    ann.card("Red 5").click(force=True)
    expect(ticker(ann)).to_have_text("It is not your turn.")
    still.advance(2)
    expect(ticker(ann)).to_have_text("Ziggy played Red 3.")
    ann.press("Hint")
    expect(ticker(ann)).to_have_text("Hint: call UNO first.")
    ann.press("Call UNO!")
    expect(ticker(ann)).to_have_text("You called UNO!")


def test_a_screen_reader_is_told_to_draw_and_what_came_and_the_focus_follows(still, ann):
    deal(still, [ann.play_now()], hands=["B1 B2 B4", *OTHERS], top="R8", deck="R9", turn=3)
    ann.card("Blue 1").focus()
    still.advance(2)
    expect(ann.log).to_contain_text("Your turn. You must draw.")
    expect(ann.button("Draw")).to_be_focused()
    ann.page.keyboard.press("Enter")
    expect(ann.log).to_contain_text("You drew 1 card: Red 9.Your turn. Play the card that you drew.")
    expect(ann.card("Red 9")).to_be_focused()


def test_the_refusal_and_the_guide_follow_the_house_rules(still, ann):
    ann.host(bots=1)
    ann.press("How to play")
    guide = ann.page.locator(".guide")
    expect(guide).to_contain_text("The next player draws two and loses their turn.")
    ann.choose("Preset", "Party")
    expect(guide).not_to_contain_text("The next player draws two")
    for rule in ("Only another one answers it.", "A 7 or a 0 needs no call.", "draw until a card fits", "Swap hands"):
        expect(guide).to_contain_text(rule)
    ann.press("Close")
    deal(still, [ann], hands=["RD B1 B2", "W4 R1 R2 RD"], top="G8", turn=1)
    still.advance(2)
    expect(ann.page.locator(".pending")).to_have_text("+4")
    ann.card("Red Draw Two").click(force=True)
    expect(ticker(ann)).to_have_text("Only another Wild Draw Four answers this. Or take the cards.")


def test_a_shared_win_is_shared_at_home_too_and_a_full_table_offers_no_seat(still, ann, visitor):
    ann.host(bots=9)
    ann.press("Start")
    ben = visitor(still.url)
    ben.page.goto(ann.page.url)
    expect(ben.text("A match is under way")).not_to_contain_text("bot")
    deal(still, [ann], hands=["R5", "G0", *(f"Y{n}" for n in range(1, 9))], top="R8", scores=[0, 0, *[499] * 8])
    ann.card("Red 5").click()
    expect(ann.scoreboard).to_contain_text("Ann and Mango share the win!")
    expect(ben.text("This table is full")).to_be_visible()
    expect(ann.home().page.get_by_role("link", name="Ann and Mango share the win!")).to_be_visible()


def test_a_message_goes_with_its_round_and_one_about_chat_outlasts_a_turn(still, ann, visitor):
    ben = visitor(still.url).join(ann.host(), "Ben")
    deal(still, [ann, ben], hands=["R1 R2", "R3"], top="R8", deck="Y5 Y6")
    ann.card("Red 1").click()
    ann.button("Call UNO!").click(force=True)
    expect(ticker(ann)).to_contain_text("too late")
    ben.card("Red 3").click()
    ben.press("Next round")
    expect(ann.text("Ready")).to_be_visible()
    still.advance(16)
    expect(ticker(ann)).to_contain_text("New deal.")
    expect(ticker(ann)).not_to_contain_text("too late")
    deal(still, [ann, ben], hands=["R1 R2 R3", "R4 R5 R6"], top="R8", turn=1)
    for button in ("Moves and chat", "Send"):
        ann.press(button)
    expect(ann.page.get_by_role("alert")).to_have_text("Type a message first.")
    ben.card("Red 4").click()
    expect(ann.headline).to_have_text("Your turn")
    expect(ann.page.get_by_role("alert")).to_have_text("Type a message first.")
