"""Plays a little of a real game, and saves the README's two pictures of it."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from scripts.browsers import DESKTOP, PHONE, STEP, launch
from scripts.server_process import ServerProcess

IMAGES = Path(__file__).parent.parent / "docs/images"
WORTH_A_PICTURE = """document.querySelectorAll(".pile .card").length > 3
    && document.querySelectorAll(".hand button").length > 5
    && document.querySelectorAll(".hand [aria-disabled=false]").length > 1"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, ServerProcess(f"{folder}/db") as server, sync_playwright() as driver:
        page = launch(driver).new_page(viewport=DESKTOP, device_scale_factor=1.5)
        page.add_init_script("localStorage['lastcard.pace'] = 0; localStorage['lastcard.note-seen'] = true")
        page.goto(server.url)
        page.get_by_role("button", name="Play now").click()
        page.wait_for_url("**/t/*")
        while not page.evaluate(WORTH_A_PICTURE):
            page.evaluate(STEP)
            if page.get_by_role("button", name="Rematch").count():
                page.get_by_role("button", name="Rematch").click()
        for name, size in (("desktop", DESKTOP), ("phone", PHONE)):
            page.set_viewport_size(size)
            page.evaluate("new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))")
            page.wait_for_selector(".face:empty", state="detached")
            page.screenshot(path=IMAGES / f"{name}.jpg", quality=85, animations="disabled")


if __name__ == "__main__":
    main()
