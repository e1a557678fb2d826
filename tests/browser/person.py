"""Someone at a browser, who finds things by their accessible names."""

import re
import time
from pathlib import Path

from playwright.sync_api import expect

from scripts.browsers import STEP

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"

# A test can press one spot twice, and mean it, faster than any person. Playwright moves the mouse before each click,
# which this passes off as typing, so that the page forgets the last press. A Finger does not move.
MEAN_EVERY_CLICK = 'addEventListener("pointermove", () => dispatchEvent(new InputEvent("beforeinput")))'

expect.set_options(timeout=15_000)


class Person:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.errors = []
        page.add_init_script(MEAN_EVERY_CLICK)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", self._note_violation)

    def _note_violation(self, line):
        # Chromium fetches a tab's icon late, and by then the tab may be under the policy of another address.
        if "Content Security Policy" in line.text and "/static/icon.svg" not in line.text:
            self.errors.append(line.text)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def textbox(self, name):
        return self.page.get_by_role("textbox", name=name, exact=True)

    def choose(self, group, option):
        self.page.get_by_role("group", name=group).get_by_role("radio", name=option, exact=True).check()

    def text(self, text):
        return self.page.get_by_text(text).locator("visible=true").first

    @property
    def hand(self):
        return self.page.get_by_role("group", name="Your hand").get_by_role("button")

    def card(self, name):
        return self.hand.and_(self.button(name)).first

    def cards(self):
        return self.hand.evaluate_all("cards => cards.map((card) => card.ariaLabel)")

    @property
    def headline(self):
        return self.page.get_by_role("heading", level=1)

    @property
    def log(self):
        return self.page.get_by_role("log")

    @property
    def scoreboard(self):
        return self.page.locator(".scoreboard")

    @property
    def code(self):
        return re.search(r"/t/([\w-]+)", self.page.url)[1]

    def top_card(self, name):
        return self.page.get_by_role("img", name=f"Top card: {name}", exact=True)

    def home(self):
        self.page.goto(self.url)
        return self

    def play_now(self):
        self.home().press("Play now")
        expect(self.hand.first).to_be_visible()
        return self

    def host(self, name="Ann", bots=0):
        """Opens a lobby, and returns its link."""
        self.home().press("Play with friends")
        self.textbox("Your name").fill(name)
        self.textbox("Your name").press("Enter")
        expect(self.page.locator(".people")).to_contain_text(name)
        for _ in range(bots):
            self.press("Add a bot")
        expect(self.page.locator(".people li")).to_have_count(1 + bots)
        return self.textbox("Invite link").input_value()

    def join(self, link, name, button="Join"):
        self.page.goto(link)
        self.textbox("Your name").fill(name)
        self.press(button)
        expect(self.button("Leave game")).to_be_visible()
        return self

    def play_by_itself(self):
        self.page.evaluate(f"() => {{ window.autoplay = setInterval({STEP}, 15); }}")

    def finish_a_quick_match(self):
        self.host(bots=1)
        self.choose("Preset", "Quick")
        self.choose("Bots' pace", "Instant")
        self.press("Start")
        self.play_by_itself()
        expect(self.button("Rematch")).to_be_visible(timeout=120_000)

    def settle(self):
        self.page.evaluate("""async () => {
            do await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
            while (document.querySelector(".face:empty"));
            for (const animation of document.getAnimations()) animation.finish();
        }""")

    def check_accessibility(self):
        self.settle()
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        violations = self.page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
        assert not [(v["id"], [(n["html"], n["failureSummary"]) for n in v["nodes"][:3]]) for v in violations]


def deal(live, people, **position):
    """Starts the match if need be, and puts a chosen position on the table."""
    host = people[0]
    if host.button("Start").count():
        host.press("Start")
    expect(host.page.locator(".pile")).to_be_attached()
    live.rig(host.code, **position)
    sizes = [len(hand.split()) for hand in position["hands"]]
    for person, size in zip(people, sizes, strict=False):
        expect(person.hand).to_have_count(size)


class Finger:
    """Taps at times of its own, which the page believes, so that a slow machine does not stretch a double tap."""

    def __init__(self, person, touch=False):
        self.person, self.touch = person, touch
        self.tools = person.page.context.new_cdp_session(person.page)
        self.at, self.spot = 0, None

    def tap(self, target, after=None):
        """`after` is the seconds since the last tap."""
        target.scroll_into_view_if_needed()
        self.person.settle()
        box = target.bounding_box()
        self.tap_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, after)

    def again(self, after=0.2, wobble=3):
        """On the same spot, once the page has moved whatever it was going to."""
        self.person.settle()
        self.tap_at(self.spot["x"] + wobble, self.spot["y"], after)

    def tap_at(self, x, y, after=None):
        self.at, self.spot = self.at + after if after else max(self.at + 2, time.time()), {"x": x, "y": y}
        if self.touch:
            for kind, points in (("touchStart", [self.spot]), ("touchEnd", [])):
                self.tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": self.at})
        else:
            press = {**self.spot, "button": "left", "clickCount": 1, "timestamp": self.at}
            for kind in ("mousePressed", "mouseReleased"):
                self.tools.send("Input.dispatchMouseEvent", {"type": kind, **press})
        self.person.settle()
