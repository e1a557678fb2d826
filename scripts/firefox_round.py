"""Plays one round in Firefox, and saves pictures in the folder given. Needs firefox and geckodriver on the PATH."""

import sys
import tempfile
from pathlib import Path
from shutil import which

from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService
from selenium.webdriver.support.wait import WebDriverWait

from scripts.browsers import STEP
from scripts.server_process import ServerProcess

OUR_MOVE = """return !document.getAnimations().length
    && document.querySelector(".hand [aria-disabled=false], .draw[aria-disabled=false]")"""


def play(browser: Firefox, url: str, pictures: Path) -> None:
    soon, in_a_round = (WebDriverWait(browser, seconds, poll_frequency=0.1) for seconds in (15, 180))
    browser.get(url)
    browser.execute_script("localStorage['lastcard.pace'] = 0")
    browser.refresh()
    browser.execute_script("window.faults = []; addEventListener('error', (event) => faults.push(event.message))")
    browser.find_element("xpath", "//button[.='Play now']").click()
    try:
        soon.until(lambda _: browser.execute_script(OUR_MOVE)).click()
    finally:
        browser.save_screenshot(pictures / "firefox-table.png")
    in_a_round.until(lambda _: browser.execute_script(f"return document.querySelector('.verdict') ?? void ({STEP})()"))
    browser.save_screenshot(pictures / "firefox-scores.png")
    if faults := browser.execute_script("return faults"):
        sys.exit(f"The page raised {faults}")
    print(f"Firefox {browser.capabilities['browserVersion']}: {browser.find_element('css selector', '.verdict').text}")


def main() -> None:
    options = FirefoxOptions()
    options.add_argument("--headless")
    # Firefox's own background requests go to a closed port on this machine. Loopback skips the proxy.
    options.set_preference("network.proxy.type", 1)
    for scheme in ("http", "ssl"):
        options.set_preference(f"network.proxy.{scheme}", "127.0.0.1")
        options.set_preference(f"network.proxy.{scheme}_port", 9)
    service = FirefoxService(which("geckodriver") or sys.exit("geckodriver is not on the PATH."))
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(f"{folder}/db") as server,
        Firefox(options, service) as browser,
    ):
        play(browser, server.url, Path(sys.argv[1] if sys.argv[1:] else "."))


if __name__ == "__main__":
    main()
