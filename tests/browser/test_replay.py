"""Watching a match again."""

import re

from playwright.sync_api import expect

from tests.browser.person import deal

PARTY = {"stacking": True, "seven_zero": True, "jump_in": True}

# Presses a key for each move, and notes what the very next frame shows.
WALK = """async ([key, moves]) => {
    const seen = [];
    for (let move = 0; move <= moves; move++) {
        const { outerHTML } = document.querySelector(".pile > :last-child");
        const texts = [".ticker", "[role=log]"].map((part) => document.querySelector(part).textContent);
        seen.push([...texts, outerHTML.replace(/data-laid=".*?"/, ""), document.querySelector(".stage .face:empty")]);
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        await new Promise((resolve) => setTimeout(resolve));
    }
    return seen;
}"""


def is_lively(frames):
    firsts = [(frame["events"][0]["e"], frame["events"][0].get("why")) for frame in frames]
    return ("jumped", None) in firsts and ("drew", "penalty") in firsts and len(frames) < 200


def test_going_back_looks_and_reads_like_going_forward(live, visitor, finished_match):
    ann = visitor(live.url, reduced_motion="reduce")
    ann.page.goto(f"{live.url}/r/{finished_match(5, lambda rounds: is_lively(rounds[0]), target=0, **PARTY)}")
    expect(ann.page.locator(".pile")).to_be_attached()
    moves = int(ann.page.get_by_role("slider").get_attribute("max"))
    forward = ann.page.evaluate(WALK, ["ArrowRight", moves])
    assert ann.page.evaluate(WALK, ["ArrowLeft", moves]) == forward[::-1]
    assert not any(blank for *_, blank in forward)
    assert "wins the round" in forward[-1][0]


def test_the_winner_the_keys_and_a_link_to_the_very_move(live, visitor, finished_match):
    id_ = finished_match(3, lambda rounds: len(rounds) > 1, target=100)
    ann, ben = visitor(live.url), visitor(live.url)
    ann.page.goto(f"{live.url}/r/{id_}/2")
    expect(ann.page.locator(".notice")).to_have_text(re.compile(r"(wins the match|share the win)! Lowest total wins\."))
    position, keys = ann.page.get_by_role("slider"), ann.page.keyboard
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        keys.press(key)
    expect(position).to_have_value("2")
    ann.press("Totals and sharing")
    expect(ann.page.locator(".chart")).to_contain_text("Lowest total wins.")
    names = "names => names.map((name) => [+name.getAttribute('y'), parseInt(name.textContent)])"
    totals = [total for _, total in sorted(ann.page.locator(".chart .name").evaluate_all(names))]
    assert totals == sorted(totals)
    ben.home().textbox("Code or link").fill(ann.textbox("Replay link").input_value())
    ben.textbox("Code or link").press("Enter")
    expect(ben.page.locator(".ticker")).to_have_text(ann.page.locator(".ticker").inner_text())
    expect(ben.page.get_by_role("banner")).to_contain_text("Round 2")
    expect(ben.page.get_by_role("slider")).to_have_value("2")
    ben.page.keyboard.press("Space")
    expect(ben.page).to_have_url(re.compile(f"/r/{id_}/2/([3-9]|..)$"))


def test_a_failed_request_keeps_the_screen_and_is_made_again(live, visitor, finished_match):
    id_ = finished_match(3, lambda rounds: len(rounds) > 1, target=100)
    ann = visitor(live.url)
    ann.page.route("**/api/replays/**", lambda route: route.abort())
    ann.page.goto(f"{live.url}/r/{id_}")
    expect(ann.page.get_by_role("status")).to_contain_text("Cannot reach the server")
    ann.page.unroute_all()
    seats = ann.page.get_by_role("list", name="Players")
    expect(seats.get_by_text("0 pts")).to_have_count(3)
    ann.page.route("**/api/replays/**", lambda route: route.abort())
    ann.press("Following round")
    expect(ann.page.locator(".ticker")).to_contain_text("Cannot reach the server")
    assert seats.locator("small").all_inner_texts() == ["0 pts"] * 3
    expect(ann.page.get_by_role("banner")).to_contain_text("Round 1")
    ann.page.unroute_all()
    expect(ann.page.get_by_role("banner")).to_contain_text("Round 2")


def test_finished_rounds_are_in_reach_while_the_next_is_played(still, visitor):
    ann = visitor(still.url).play_now()
    ann.press("Menu")
    link = ann.page.get_by_role("link", name="Watch finished rounds")
    expect(link).to_have_count(0)
    deal(still, [ann], hands=["R5", "G1", "Y1", "B1"], top="R8")
    ann.card("Red 5").click()
    ann.press("Next round")
    expect(ann.hand).to_have_count(7)
    expect(link).to_have_attribute("href", f"/r/{still.room(ann.code).table.play.round.replay}/1")
