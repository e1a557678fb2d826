"""The browser that tests, screenshots and benchmarks drive."""

import shutil

from playwright.sync_api import Browser, Playwright

# Not localhost, so that the page is as insecure as it is on a home network.
HOME_NETWORK_HOST = "cards.test"


def launch(playwright: Playwright) -> Browser:
    """The system's Chromium, or else Playwright's own. It can reach nothing but loopback."""
    rules = f"MAP {HOME_NETWORK_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    arguments = [f"--host-resolver-rules={rules}", "--no-proxy-server", "--disable-background-networking"]
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=arguments)
