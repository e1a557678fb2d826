"""A seeded monkey presses things at random, twice and offline. MONKEY_SEEDS and MONKEY_STEPS make it run longer."""

import os
from random import Random

import pytest
from playwright.sync_api import expect

from scripts.browsers import DESKTOP, PHONE
from tests.browser.network import Network
from tests.browser.person import Finger

SEEDS = range(int(os.environ.get("MONKEY_SEEDS", "2")))
STEPS = int(os.environ.get("MONKEY_STEPS", "70"))

# Each of these is false whenever it shows to someone who is alone with bots.
WATCH_FOR_LIES = """window.lies = [];
    new MutationObserver(() => {
        const said = [...document.querySelectorAll("[role=alert], .ticker")].map((part) => part.textContent).join();
        const headline = document.querySelector("h1")?.textContent;
        const called = document.querySelector(".call.called");
        if (/already at this table|cannot be done right now|no longer here|did not understand|Only the host/.test(said)
            || (headline === "Your turn" && /not your turn|Cannot reach|is paused/.test(said))
            || (called && /call UNO first|came too late/.test(said))) lies.push([headline, said]);
    }).observe(document, { childList: true, subtree: true, characterData: true });"""

SEED_THE_BROWSER = """{ let state = %d + 1;
    crypto.getRandomValues = (bytes) => bytes.map(() => (state = (state * 48271) %% 2147483647)) }"""

# What a finger can reach, but for the ways off this page and out of English.
TARGETS = """() => [...document.querySelectorAll("button, summary, [type=radio], .deck")].flatMap((control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    const spot = { x: x + width / 2, y: y + height / 2 };
    const name = control.ariaLabel ?? (control.closest("label") ?? control).textContent;
    if (!control.contains(document.elementFromPoint(spot.x, spot.y))) return [];
    if (/^Leave|another player|Español|Português/.test(name)) return [];
    const playing = control.matches(".measured-stage :not([aria-disabled=true]), .bottom-bar *, .panel-head *");
    return { ...spot, name, weight: playing ? 12 : 1, again: control.matches("[data-repeats], [aria-disabled=true]") };
})"""

OPEN_THINGS = """() => [...document.querySelectorAll(".panel, .picker, dialog, details[open], [aria-checked=true]")]
    .map((part) => part.ariaLabel ?? part.className)"""

ANSWERED = """() => Object.entries(sessionStorage).every(([key, value]) => !/unanswered/.test(key) || value === "[]")"""


class Monkey:
    def __init__(self, server, network, rng, touch):
        self.server, self.network, self.rng = server, network, rng
        self.person, self.page = network.person, network.person.page
        self.finger = Finger(self.person, touch)
        self.lines, self.name, self.story = [], None, []

    @property
    def table(self):
        return self.server.room(self.person.code).table

    def rest(self):
        if not (self.network.down or self.network.losing):
            self.page.wait_for_function(ANSWERED)
        self.person.settle()

    def press(self):
        targets = self.page.evaluate(TARGETS)
        [target] = self.rng.choices(targets, [target["weight"] for target in targets])
        self.story.append(target["name"])
        self.finger.tap_at(target["x"], target["y"])
        if self.rng.random() < 0.5 and not target["again"]:
            self.rest()
            before = self.network.commands(), self.page.evaluate(OPEN_THINGS)
            self.finger.again(self.rng.uniform(0.1, 0.25), self.rng.uniform(-5, 5))
            assert (self.network.commands(), self.page.evaluate(OPEN_THINGS)) == before, self.story

    def type(self):
        chat, name = self.person.textbox("Message"), self.person.textbox("Your name")
        if self.page.locator("dialog").count():
            return
        if name.count():
            self.name = f"Ann {len(self.story)}"
            name.last.fill(self.name)
            name.last.press("Enter")
        else:
            if not chat.count():
                self.finger.tap(self.page.get_by_role("button", name="Moves and chat"))
            self.lines.append(f"<{len(self.lines)}>")
            chat.fill(chat.input_value() + self.lines[-1])
            chat.press(self.rng.choice(["Enter", "Enter", "Escape"]))
        self.story.append("typed")

    def wait(self):
        self.server.advance(2)

    def lose_the_connection(self):
        self.network.losing = self.rng.choice(["up", "down"])
        since = len(self.network.sent)
        self.story.append(f"losing {self.network.losing}")
        self.rng.choice([self.press, self.press, self.type])()
        moves = [sent for sent in self.network.sent[since:] if sent["t"] == "move"]
        self.network.cut()
        expect(self.person.headline).to_have_text("Reconnecting…")
        self.rng.choice([self.press, self.type])()
        self.network.mend()
        expect(self.person.headline).not_to_have_text("Reconnecting…")
        self.rest()
        # The server's clock has stood still, so nothing can have overtaken a move.
        for sent in moves:
            assert self.table.play.round.moves[-1].split()[1] == sent["move"], self.story

    def check_against_the_server(self):
        self.rest()
        table = self.table
        seat = next(seat for seat, member in enumerate(table.roster.seats) if member.device)
        if table.phase == "playing":
            expect(self.page.locator(".hand button")).to_have_count(len(table.play.match.hand(seat)))
        drafts = self.page.evaluate("sessionStorage['lastcard.drafts'] ?? ''")
        everywhere = drafts + "".join(line[-1] for line in table.chat.lines)
        assert [everywhere.count(line) for line in self.lines[-25:]] == [1] * len(self.lines[-25:]), self.story
        assert table.roster.seats[seat].name == (self.name or "Ann"), self.story
        assert self.page.evaluate("lies") == [], self.story


@pytest.mark.parametrize("seed", SEEDS)
def test_one_press_does_one_thing_nothing_is_lost_and_the_page_does_not_lie(still, visitor, seed):
    rng, touch = Random(seed), seed % 2 == 0
    still.server.runtime._rng = Random(seed)
    network = Network(visitor(still.url, viewport=PHONE if touch else DESKTOP, has_touch=touch))
    ann = network.person
    for script in (WATCH_FOR_LIES, SEED_THE_BROWSER % seed):
        ann.page.add_init_script(script)
    ann.host(bots=1)
    ann.choose("Preset", "Party")
    monkey = Monkey(still, network, rng, touch)
    for _ in range(STEPS):
        [act] = rng.choices([monkey.press, monkey.wait, monkey.type, monkey.lose_the_connection], [10, 3, 1, 2])
        act()
        monkey.check_against_the_server()
    assert len(network.commands()) > 10
