"""Keyboards, screen readers, languages and screens of every size."""

import random

import pytest
from playwright.sync_api import expect

from lastcard.game.cards import PACK
from scripts.browsers import DESKTOP, PHONE
from tests.browser.person import deal

FOCUS = """() => {
    const focused = document.activeElement;
    const drawn = focused.matches(".card") ? focused.firstElementChild : focused;
    return { name: focused.ariaLabel ?? focused.textContent, lost: focused === document.body,
             visible: getComputedStyle(drawn).outlineStyle !== "none" || focused.matches("fieldset") };
}"""


def tab_to(person, name):
    for _ in range(40):
        if person.page.evaluate(FOCUS)["name"] == name:
            return
        person.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {name}")


def test_a_whole_match_by_keyboard_alone(live, visitor):
    ann = visitor(live.url, viewport=PHONE, reduced_motion="reduce")
    ann.page.add_init_script("""
        localStorage["lastcard.pace"] = 0;
        localStorage["lastcard.solo"] = JSON.stringify({ bots: 2, level: "normal", rules: { target: 100 } });""")
    keys = ann.home().page.keyboard
    tab_to(ann, "Play now")
    keys.press("Enter")
    to_do = ann.page.locator(".scoreboard, .hand [aria-disabled=false], .draw[aria-disabled=false]").first
    while True:
        to_do.wait_for()
        focus = ann.page.evaluate(FOCUS)
        assert focus["visible"]
        assert not focus["lost"]
        if ann.button("Rematch").count():
            break
        if ann.scoreboard.count():
            tab_to(ann, "Next round")
            keys.press("Enter")
            expect(ann.scoreboard).to_have_count(0)
        elif ann.button("Draw").is_enabled():
            keys.press("d")
        else:
            for key in ("u", "ArrowUp", "Enter", "g"):
                keys.press(key)
    expect(ann.scoreboard).to_contain_text("Lowest total wins")


def test_a_screen_reader_hears_each_move_and_the_turn(still, visitor):
    ann = visitor(still.url).play_now()
    deal(still, [ann], hands=["R5 B1", "G1 G2 G3", "Y1 Y2", "R4 R4 R4"], top="R8", turn=3)
    expect(ann.log).not_to_contain_text("Your turn")
    still.advance(2)
    expect(ann.log).to_contain_text("Ziggy played Red 4.Your turn")


@pytest.mark.parametrize("viewport", [DESKTOP, {"width": 320, "height": 568}], ids=["desktop", "phone"])
def test_axe_finds_nothing_on_any_screen(still, visitor, viewport):
    ann, ben = (visitor(still.url, viewport=viewport, reduced_motion="reduce") for _ in range(2))

    def check(person, landmark):
        expect(landmark).to_be_visible()
        person.check_accessibility()
        assert person.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    ann.home().press("3 bots · Normal · Standard")
    check(ann, ann.button("One more bot"))
    ann.page.get_by_role("link", name="How to play").click()
    check(ann, ann.text("Special cards"))
    ben.page.goto(still.url + "/t/nothing")
    check(ben, ben.text("no table with that code"))
    link = ann.host(bots=1)
    ann.choose("Preset", "Party")
    ben.page.goto(link)
    check(ben, ben.button("Join"))
    ben.join(link, "Ben")
    check(ben, ben.text("Waiting for Ann"))
    ann.press("Remove Ben")
    check(ann, ann.button("Remove"))
    ann.press("Cancel")

    deal(still, [ann], hands=["W R7 B1", "G1 G2", "Y1"], top="R8")
    check(ann, ann.button("Got it"))
    for card, landmark in (("Wild", ann.button("Blue")), ("Red 7", ann.text("Swap hands with"))):
        ann.card(card).click()
        check(ann, landmark)
        ann.press("Cancel")
    for panel in ("How to play", "Moves and chat", "Menu"):
        ann.press(panel)
        check(ann, ann.page.get_by_role("dialog", name=panel))
        expect(ann.headline).to_be_in_viewport()
    ann.press("Move to another device")
    ann.press("Pause")
    check(ann, ann.textbox("Link for your other device"))
    check(ben, ben.text("Ann can resume"))
    ann.press("Close")
    ann.press("Resume")

    deal(still, [ann], hands=["R1", "G1 G2", "Y1"], top="R8")
    ann.card("Red 1").click()
    ann.text("Check the deal").click()
    check(ann, ann.button("Next round"))
    ann.press("Next round")
    ben.press("Next round")
    deal(still, [ann], hands=["R1", "G1 G2", "Y1"], top="R8", scores=[0, 499, 0])
    ann.card("Red 1").click()
    check(ann, ann.text("Totals, round by round"))
    ann.home()
    check(ann, ann.text("Past matches"))


FAULTS = """() => {
    const faults = [];
    const hits = (element, x, y) => element.contains(document.elementFromPoint(x, y));
    const name = (element) => element.ariaLabel ?? element.className;
    const shown = ".table-screen button, .hand .face, .deck, .dial, .pile .card, .seat *";
    for (const element of document.querySelectorAll(shown)) {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        if (Math.min(left, top, innerWidth - right, innerHeight - bottom) < -1) faults.push(`clipped ${name(element)}`);
    }
    for (const element of document.querySelectorAll(".table-screen button, .deck, .dial, .nameplate, .count")) {
        const { x, y, width, height } = element.getBoundingClientRect();
        const reach = element.matches("button") ? 13 : 2;
        const around = [[0, 0], [-reach, 0], [reach, 0], [0, -reach], [0, reach]];
        const free = around.every(([dx, dy]) => hits(element, x + width / 2 + dx, y + height / 2 + dy));
        if (!free) faults.push(`covered ${name(element)}`);
    }
    return faults;
}"""


@pytest.mark.parametrize("seats", [2, 6, 10])
def test_nothing_is_clipped_or_covered_on_any_screen(still, visitor, seats):
    ann = visitor(still.url, reduced_motion="reduce")
    ann.host("Maximiliana Wolfeschlegelstein", bots=seats - 1)
    roster = still.room(ann.code).table.roster
    for member in roster.seats[1:]:
        roster.amend(member, name=f"{member.name} the Unbeatable of Tarragona")
    for size in (1, 7, 13, 30):
        hands = [" ".join(map(str, random.Random(n).sample(PACK, n))) for n in (size, 1, 25, *[7] * 7)]
        deal(still, [ann], hands=hands[:seats], top="R8", scores=[488] * seats)
        if size == 1:
            ann.press("Got it")
        for width, height in ((320, 568), (568, 320), (390, 844), (844, 390), (768, 1024), (1920, 1080)):
            ann.page.set_viewport_size({"width": width, "height": height})
            ann.settle()
            assert ann.page.evaluate(FAULTS) == [], (size, width, height)


def test_the_longest_word_for_next_stays_on_the_narrowest_screen(still, visitor):
    ann = visitor(still.url, viewport={"width": 320, "height": 568}, reduced_motion="reduce")
    ann.host(bots=9)
    deal(still, [ann], hands=["R5 B1 B2", *(f"G{n} Y{n}" for n in range(1, 10))], top="R8")
    ann.press("Menu")
    ann.page.get_by_role("radio", name="Português").click()
    ann.press("Fechar")
    expect(ann.text("Depois")).to_be_visible()
    ann.settle()
    assert ann.page.evaluate(FAULTS) == []


def test_the_language_follows_the_browser_and_can_be_switched(still, visitor):
    ana = visitor(still.url, locale="es-MX").home()
    ana.press("Jugar con amigos")
    ana.button("Empezar").click(force=True)
    expect(ana.page.get_by_role("alert")).to_contain_text("Hacen falta dos")
    ana.press("Menú")
    ana.page.get_by_role("radio", name="Português").click()
    ana.page.reload()
    expect(ana.button("Começar")).to_be_visible()
    expect(ana.page.locator("html")).to_have_attribute("lang", "pt")
