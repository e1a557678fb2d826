import re
import shutil

import aiohttp

from lastcard.server import assets


async def test_files_are_compressed_and_cached_under_their_build(live):
    async with aiohttp.ClientSession(live.url) as session:
        page = await session.get("/t/ANY-CODE")
        assert page.headers["Cache-Control"] == "no-cache"
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        assert (await session.get("/", headers={"If-None-Match": page.headers["ETag"]})).status == 304
        script = await session.get(re.search(r'"(/static/app\.js\?v=\w+)"', await page.text())[1])
        assert script.headers["Content-Encoding"] == "gzip"
        assert "immutable" in script.headers["Cache-Control"]
        assert (await session.get("/static/app.js?v=another")).headers["Cache-Control"] == "no-cache"
        assert (await session.get("/static/..%2Fassets.py")).status == 404


def test_any_change_to_the_page_changes_the_build(tmp_path):
    folder = shutil.copytree(assets._FOLDER, tmp_path / "static")
    before = assets.Assets(folder).build
    with (folder / "app.css").open("a") as styles:
        styles.write(" ")
    assert assets.Assets(folder).build != before
