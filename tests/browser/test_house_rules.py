import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.network import Network
from tests.browser.person import deal


@pytest.fixture
def party(still, visitor):
    ann, network = visitor(still.url, reduced_motion="reduce"), Network(visitor(still.url, reduced_motion="reduce"))
    link = ann.host()
    ann.choose("Preset", "Party")
    ben = network.person.join(link, "Ben")
    expect(ben.text("exact twin")).to_be_visible()
    return ann, ben, network


def test_a_total_is_shown_and_taken_by_a_bot_for_someone_who_leaves(still, party):
    ann, ben, _ = party
    deal(still, [ann, ben], hands=["RD GD B1 B2", "YD G1 G2"], top="R8", deck="Y1 Y2 Y3 Y4 Y5 Y6")
    ann.card("Red Draw Two").click()
    ben.card("Yellow Draw Two").click()
    ann.card("Green Draw Two").click()
    expect(ben.page.get_by_role("img", name="6 cards to answer or draw")).to_have_text("+6")
    ben.press("How to play")
    expect(ben.page.get_by_role("dialog")).to_contain_text("At this tableStacking")
    ben.press("Leave game")
    ben.press("Leave")
    expect(ann.page.locator(".absence")).to_have_text("Left")
    still.advance(1)
    expect(ann.log).to_contain_text("Ben drew 6 cards.")


def test_a_seven_swaps_with_the_chosen_seat(still, party):
    ann, ben, _ = party
    deal(still, [ann, ben], hands=["R7 B1 B2", "G1 G2 G3"], top="R8")
    ann.card("Red 7").click()
    ann.press("Ben 3 cards")
    expect(ben.log).to_contain_text("Ann swapped hands with you.")
    expect(ann.hand).to_have_count(3)
    assert (ann.cards(), ben.cards()) == (["Green 1", "Green 2", "Green 3"], ["Blue 1", "Blue 2"])


def test_a_jump_in_is_offered_and_costs_nothing_when_it_comes_second(still, party):
    ann, ben, network = party
    deal(still, [ann, ben], hands=["R3 B1 B2", "R8 G2 G3"], top="R8")
    expect(ben.headline).to_have_text("You can jump in!")
    network.holding = True
    ben.card("Red 8").click()
    ann.card("Red 3").click()
    expect(ben.log).to_contain_text("Ann played Red 3.")
    network.release()
    expect(ben.card("Red 8")).to_be_enabled()
    expect(ben.hand).to_have_count(3)


def test_a_finished_match_is_replayed_shared_downloaded_and_verified(live, visitor, tmp_path):
    ann = visitor(live.url, reduced_motion="reduce")
    ann.host(bots=2)
    ann.choose("Preset", "Quick")
    ann.choose("Bots' pace", "Instant")
    ann.text("Check the deal").click()
    shown_before_the_deal = ann.page.locator("dd").inner_text()
    ann.press("Start")
    ann.play_by_itself()
    expect(ann.button("Rematch")).to_be_visible(timeout=120_000)
    ann.home().page.get_by_role("link", name="the match!").click()
    ann.press("Totals and sharing")
    ann.text("Check the deal").click()
    expect(ann.text("its randomness is listed for the shuffle")).to_be_visible()
    ann.check_accessibility()

    ben = visitor(live.url)
    ben.page.goto(ann.textbox("Replay link").input_value())
    expect(ben.page.locator(".tiles .tile, .shown-hand .face")).to_have_count(21)
    position = ben.page.get_by_role("slider", name="Move")
    ben.press("Step forward")
    expect(position).to_have_value("1")
    ben.press("Play")
    expect(position).not_to_have_value("1")
    ben.press("Pause")
    position.press("End")
    expect(ben.log).to_contain_text("went out!")
    ben.press("View from Mango's seat")
    expect(ben.page.get_by_role("group", name="Mango's hand")).to_be_attached()

    with ann.page.expect_download() as download:
        ann.page.get_by_role("link", name="Download record").click()
    download.value.save_as(tmp_path / "record.json")
    command = [sys.executable, "-m", "lastcard", "verify", tmp_path / "record.json"]
    assert shown_before_the_deal in subprocess.run(command, check=True, capture_output=True, text=True).stdout
