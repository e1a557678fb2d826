import re
import shutil

import aiohttp
import pytest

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


async def test_a_page_of_another_build_is_given_a_reload_in_place_of_a_script(live):
    async with aiohttp.ClientSession(live.url) as session:
        reload = await (await session.get("/static/reload.js")).text()
        assert "location.reload()" in reload
        for name in ("app.js", "es.js", "Dropped.js"):
            answer = await session.get(f"/static/{name}?v=another")
            assert (await answer.text(), answer.headers["Cache-Control"]) == (reload, "no-cache")
        assert (await session.get(f"/static/Dropped.js?v={assets.Assets().build}")).status == 404
        assert (await session.get("/static/app.css?v=another")).content_type == "text/css"


@pytest.mark.parametrize(
    ("accepted", "preloaded"),
    [
        ("es-MX,es;q=0.9", "es"),
        ("de, PT-br;q=0.8, es;q=0.5", "pt"),
        ("en-GB,es;q=0.9", "en"),
        ("est,*", "en"),
        ("", "en"),
    ],
)
async def test_the_page_preloads_the_first_language_that_it_speaks(live, accepted, preloaded):
    async with aiohttp.ClientSession(live.url) as session:
        page = await session.get("/", headers={"Accept-Language": accepted})
    assert page.headers.getall("Link") == [f"</static/{preloaded}.js?v={assets.Assets().build}>; rel=modulepreload"]


def test_any_change_to_the_page_changes_the_build(tmp_path):
    folder = shutil.copytree(assets._FOLDER, tmp_path / "static")
    before = assets.Assets(folder).build
    with (folder / "app.css").open("a") as styles:
        styles.write(" ")
    assert assets.Assets(folder).build != before
