"""Every screen, in every language, at the smallest sizes: no text is cut off, covered or left in English."""

import os
import re

import pytest
from playwright.sync_api import expect

SIZES = [(320, 568), (568, 320)]
ENGLISH = re.compile(r"\b(Player|the|your?|and|turn|cards?|table|wins?|round|game)\b", re.IGNORECASE)

TEXT_FAULTS = """() => {
    const faults = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    const within = (inner, outer, from, to) => inner[from] >= outer[from] - 1 && inner[to] <= outer[to] + 1;
    while (walker.nextNode()) {
        const { data, parentElement: parent } = walker.currentNode;
        // A long name may end in an ellipsis.
        const exempt = ".sr-only, .wide-only, noscript, .effects, .nameplate bdi, .who > bdi, .swap-target bdi";
        if (!data.trim() || parent.closest(exempt) || !parent.checkVisibility()) continue;
        range.selectNodeContents(walker.currentNode);
        const { left, right, top, bottom } = range.getBoundingClientRect();
        // A line's box is taller than its letters.
        const slack = parseFloat(getComputedStyle(parent).fontSize) * 0.2;
        const text = { left, right, top: top + slack, bottom: bottom - slack };
        let cut = !within(text, { left: 0, right: innerWidth }, "left", "right");
        let scrolls = false;
        for (let box = parent; box !== document.body; box = box.parentElement) {
            const { overflowX, overflowY } = getComputedStyle(box);
            const edges = box.getBoundingClientRect();
            const clips = (overflow) => overflow !== "visible" || box.matches("button, .button");
            scrolls ||= overflowY === "auto";
            cut ||= clips(overflowX) && !within(text, edges, "left", "right");
            cut ||= clips(overflowY) && !scrolls && !within(text, edges, "top", "bottom");
            if (box.matches("dialog")) break;
        }
        for (const { index, 0: word } of data.matchAll(/\\p{L}+/gu)) {
            range.setStart(walker.currentNode, index);
            range.setEnd(walker.currentNode, index + word.length);
            if (range.getClientRects().length > 1 && !parent.closest("code")) faults.push(`broken: ${word}`);
        }
        if (cut) faults.push(`cut: ${data}`);
    }
    const ruler = document.createElement("canvas").getContext("2d");
    for (const input of document.querySelectorAll("input[placeholder]")) {
        const style = getComputedStyle(input);
        ruler.font = style.font;
        const room = input.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
        if (ruler.measureText(input.placeholder).width > room) faults.push(`cut: ${input.placeholder}`);
    }
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const boxes = (selector) => [...document.querySelectorAll(selector)].map((part) => part.getBoundingClientRect());
    for (const part of document.querySelectorAll(".dial b, .ticker p")) {
        const others = boxes(".pile .card:last-child, .deck, .nameplate, .count, .actions button");
        if (others.some((box) => overlap(box, part.getBoundingClientRect()))) faults.push(`covers: ${part.innerText}`);
    }
    for (const tile of document.querySelectorAll(".seat .tiles > *")) {
        const [own, seat] = [tile, tile.closest(".seat")].map((part) => part.getBoundingClientRect());
        if (!within(own, seat, "top", "bottom") || own.width < 12) faults.push(`${own.width} px: ${tile.ariaLabel}`);
    }
    return faults;
}"""

ALL_TEXT = """() => [document.title, document.body.innerText,
    ...[...document.querySelectorAll("[aria-label], [placeholder]")].map((part) => part.ariaLabel ?? part.placeholder),
].join(" | ").replaceAll("Last Card", "")"""

WORDS = """async (language) => {
    const build = document.querySelector("meta[name=build]").content;
    return JSON.parse(JSON.stringify((await import(`/static/${language}.js?v=${build}`))[language]));
}"""


class Inspector:
    def __init__(self, language):
        self.language = language
        self.faults = []

    def check(self, screen, person, landmark):
        expect(landmark.first).to_be_visible()
        person.page.evaluate("document.fonts.ready")
        for width, height in reversed(SIZES):
            person.page.set_viewport_size({"width": width, "height": height})
            person.settle()
            self.faults += [(screen, width, fault) for fault in person.page.evaluate(TEXT_FAULTS)]
            if folder := os.environ.get("SCREENSHOTS"):
                person.page.screenshot(path=f"{folder}/{self.language}-{width}-{screen}.png")
        if self.language != "en":
            self.faults += [(screen, word) for word in ENGLISH.findall(person.page.evaluate(ALL_TEXT))]


@pytest.mark.parametrize("language", ["en", "es", "pt"])
def test_every_screen(still, visitor, language):
    options = {"locale": language, "viewport": {"width": 320, "height": 568}, "reduced_motion": "reduce"}
    ann, ben, cy = visitor(still.operators_url, **options), visitor(still.url, **options), visitor(still.url, **options)
    words, inspector = ann.home().page.evaluate(WORDS, language), Inspector(language)
    check, find = inspector.check, ann.page.locator

    def said(key):
        group, name = key.split(".")
        return words[group][name]

    def enter(person, name, button):
        person.page.goto(f"{still.url}/t/{ann.code}")
        person.textbox(said("common.yourName")).fill(name)
        check(f"door-{name}", person, person.button(said(button)))
        person.press(said(button))
        expect(person.button(said("table.leave"))).to_be_visible()

    def put(hands, **position):
        still.rig(ann.code, hands=[*hands, *["G1 G2 Y3 Y4 B5 B6 B7"] * (10 - len(hands))], **position)
        expect(find(".hand button")).to_have_count(len(hands[0].split()))

    find(".start-options > .quiet").click()
    check("home", ann, ann.button(said("home.more")))
    ben.page.goto(still.url + "/how-to-play")
    check("guide", ben, ben.page.locator(".guide"))
    ben.page.goto(still.url + "/t/nothing")
    check("lost", ben, ben.textbox(said("home.code")))

    ann.press(said("home.withFriends"))
    ann.choose(said("rules.preset"), words["rules"]["presets"]["party"])
    enter(ben, "Maximiliana", "door.join")
    for _ in range(8):
        ann.press(said("lobby.addBot"))
    check("lobby", ann, ann.text("10/10"))
    check("guest", ben, ben.text("10/10"))
    ann.press(said("lobby.start"))
    check("dealt", ann, ann.button(said("common.gotIt")))
    for person in (ann, ben):
        person.press(said("common.gotIt"))
    enter(cy, "Cy", "door.askSeat")
    check("watching", cy, cy.page.locator(".deck"))
    for person in (ann, ben):
        person.page.goto("about:blank")
    check("reconnecting", cy, cy.page.locator(".absence").nth(1))
    for person in (ann, ben):
        person.page.go_back()
    cy.press(said("table.leave"))

    put(["W R7 R8 B1", "W4 B2"], top="R8", turn=1, deck="Y1 Y2 Y3")
    check("jump-in", ann, ann.text(said("table.canJump")))
    ben.page.locator(".hand button").last.click()
    check("picker", ben, ben.button(said("colors.Y")))
    ben.press(said("colors.R"))
    check("uncalled", ann, find(".pending"))
    ben.button(said("table.call")).click(force=True)
    check("caught", ben, ben.page.locator(".ticker").get_by_text(said("troubles.late_call")))
    put(["R7 B1 B2 Y1 Y2 G5 G6", "Y5 B2"], top="R8")
    find(".hand button").first.click()
    check("swap", ann, find(".swap-target"))
    ann.press(said("common.cancel"))
    for panel in ("common.howToPlay", "table.talk", "table.menu"):
        ann.press(said(panel))
        check(panel, ann, find(".panel-body"))
    ann.press(said("settings.pause"))
    check("paused", ben, ben.page.locator(".paused"))
    ann.press(said("common.close"))
    ann.press(said("settings.resume"))
    ann.press(said("table.leave"))
    check("leaving", ann, find("dialog"))
    ann.press(said("common.cancel"))

    put(["R1", "G1 W4"], top="R8")
    find(".hand button").click()
    ann.text(said("fair.title")).click()
    check("scoreboard", ann, find(".fair code"))
    ben.page.goto("about:blank")
    expect(find(".absence")).to_be_attached()
    ann.press(said("scores.nextRound"))
    expect(ann.button(said("scores.nextRound"))).to_be_disabled()
    still.advance(16)
    expect(ann.scoreboard).to_have_count(0)
    put(["R1", "G1 W4", "G1", "G1"], top="R8", scores=[1, 499, 5, 5, *[9] * 6])
    check("stand-in", ann, find(".absence"))
    find(".hand button").click()
    check("verdict", ann, find(".chart"))
    check("past", ann.home(), find(".games a"))
    assert not inspector.faults, "\n".join(map(str, inspector.faults))


@pytest.mark.parametrize("language", ["en", "es", "pt"])
def test_the_replay_of_ten_players(live, visitor, finished_match, language):
    ann = visitor(live.url, locale=language, reduced_motion="reduce")
    ann.page.goto(f"{live.url}/r/{finished_match(10, lambda rounds: len(rounds) > 1, target=200)}")
    inspector, find = Inspector(language), ann.page.locator
    inspector.check("replay", ann, find(".tile"))
    ann.page.keyboard.press("End")
    inspector.check("replay-end", ann, find(".ticker .lasting"))
    find(".top-bar-tools button").click()
    inspector.check("replay-panel", ann, find(".chart"))
    assert not inspector.faults, "\n".join(map(str, inspector.faults))


def test_the_pages_own_font_is_used(still, visitor):
    ann = visitor(still.url)
    ann.host("Łucja Đặng")
    ann.page.evaluate("document.fonts.ready")
    tools = ann.page.context.new_cdp_session(ann.page)
    for domain in ("DOM", "CSS"):
        tools.send(f"{domain}.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    node = tools.send("DOM.querySelector", {"nodeId": root, "selector": ".people bdi"})
    fonts = tools.send("CSS.getPlatformFontsForNode", node)["fonts"]
    assert {(font["isCustomFont"], "Nunito" in font["familyName"]) for font in fonts} == {(True, True)}


def test_a_player_with_no_name_follows_the_language(still, visitor):
    ana = visitor(still.url, locale="es").home()
    ana.press("Jugar con amigos")
    expect(ana.page.locator(".people bdi")).to_have_text("Jugador")
    ben = visitor(still.url).join(ana.page.url, "Ben")
    expect(ben.text("Waiting for Player to start")).to_be_visible()
    ana.press("Menú")
    ana.page.get_by_role("radio", name="Português").check()
    expect(ana.page.locator(".people bdi").first).to_have_text("Jogador")
