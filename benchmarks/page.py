"""The page: bytes and time from a first visit to a dealt table, and frames during play on a slowed CPU.

uv run --group dev python -m benchmarks.page
"""

import json
import tempfile
import time
from typing import Any

from playwright.sync_api import Browser, ViewportSize, sync_playwright

from scripts.browsers import DESKTOP, PHONE, STEP, Traffic, launch
from scripts.server_process import ServerProcess

PLAY_SECONDS = 45
SLOWDOWN = 4

TIME_FRAMES = f"""async (seconds) => {{
    const player = setInterval({STEP}, 600);
    const frames = [];
    const start = await new Promise(requestAnimationFrame);
    for (let last = start; last - start < seconds * 1000; ) {{
        const now = await new Promise(requestAnimationFrame);
        frames.push(now - last);
        last = now;
    }}
    clearInterval(player);
    return frames;
}}"""


def measure(browser: Browser, url: str, viewport: ViewportSize) -> dict[str, Any]:
    page = browser.new_page(viewport=viewport)
    page.add_init_script("localStorage['lastcard.pace'] = 500")
    traffic = Traffic(page)
    page.goto(url)
    page.get_by_role("button", name="Play now").hover()
    clicked = time.perf_counter()
    page.mouse.down()
    page.mouse.up()
    page.locator(".hand button").first.wait_for(state="attached")
    to_deal = time.perf_counter() - clicked
    kilobytes = traffic.finish()

    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    frames = sorted(page.evaluate(TIME_FRAMES, PLAY_SECONDS))
    page.close()
    return {
        "kb_to_dealt_table": round(kilobytes, 1),
        "third_party_requests": sum(not address.startswith(url) for address in traffic.urls),
        "click_to_deal_ms": round(to_deal * 1000),
        "frames": len(frames),
        "frames_over_50_ms": sum(frame > 50.5 for frame in frames),
        "p99_frame_ms": round(frames[len(frames) * 99 // 100], 1),
        "worst_frame_ms": round(frames[-1], 1),
    }


def kilobytes_in(browser: Browser, url: str, locale: str) -> float:
    with browser.new_page(viewport=DESKTOP, locale=locale) as page:
        traffic = Traffic(page)
        page.goto(url)
        page.locator(".start-options > .primary").click()
        page.locator(".hand button").first.wait_for(state="attached")
        return round(traffic.finish(), 1)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, ServerProcess(f"{folder}/db") as server, sync_playwright() as driver:
        browser = launch(driver)
        sizes = {"phone": PHONE, "desktop": DESKTOP}
        results = {name: measure(browser, server.url, size) for name, size in sizes.items()}
        results["kb_by_language"] = {locale: kilobytes_in(browser, server.url, locale) for locale in ("es", "pt")}
        print(json.dumps(results))


if __name__ == "__main__":
    main()
