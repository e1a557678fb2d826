"""What tests, screenshots and benchmarks need to drive a browser."""

import shutil

from playwright.sync_api import Browser, Playwright, ViewportSize

# Not localhost, so that the page is as insecure as it is on a home network.
HOME_NETWORK_HOST = "cards.test"
DESKTOP: ViewportSize = {"width": 1280, "height": 800}
PHONE: ViewportSize = {"width": 390, "height": 844}

# Takes one step of a game, as a careful player would, and says whether there was one to take.
STEP = """() => {
    const usable = (selector) => document.querySelector(`${selector}:not([aria-disabled=true])`);
    const next = [...document.querySelectorAll(".scoreboard button[aria-disabled=false]")]
        .find((button) => button.textContent === "Next round");
    const target = next ?? [".call", ".options button", ".hand button", ".draw"].map(usable).find(Boolean);
    target?.click();
    return !!target;
}"""


def launch(playwright: Playwright) -> Browser:
    """The system's Chromium, or else Playwright's own. It can reach nothing but loopback."""
    rules = f"MAP {HOME_NETWORK_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    arguments = [f"--host-resolver-rules={rules}", "--no-proxy-server", "--disable-background-networking"]
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=arguments)
