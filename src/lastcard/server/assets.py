"""Serves the built page from memory: compressed, and cached for as long as its content stays the same."""

import re
from hashlib import sha256
from pathlib import Path
from typing import Final

import deflate
from aiohttp import web

_FOLDER: Final = Path(__file__).parent / "static"
# The system's own table is wrong about scripts on some Windows machines.
_TYPES: Final = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}
_BINARY: Final = (".png", ".woff2")
_SCREENS: Final = re.compile(r"/(?:([tr])/.*|how-to-play/?)?", re.IGNORECASE | re.DOTALL)
# For a link's preview in a chat app. It names nobody, and is the same for a right code and a wrong one.
_HEADLINES: Final = {"t": b"Join my game of Last Card", "r": b"Watch our game of Last Card"}


def _gzipped(data: bytes) -> bytes:
    """2 kB less on a first visit than zlib's best."""
    return bytes(deflate.gzip_compress(data, 10))


class Assets:
    def __init__(self, folder: Path = _FOLDER) -> None:
        built = {path.name: path.read_bytes() for path in sorted(folder.iterdir()) if path.suffix in _TYPES}
        self.build = sha256(b"".join(built.values())).hexdigest()[:12]
        self._plain = {name: data.replace(b"__BUILD__", self.build.encode()) for name, data in built.items()}
        self._gzipped = {
            name: _gzipped(data) for name, data in self._plain.items() if not name.endswith((*_BINARY, ".html"))
        }

    def page(self, request: web.Request, origin: str) -> web.Response:
        """Also for an address that is no screen's, where the page shows the way home. `origin` is safe in HTML."""
        screen = _SCREENS.fullmatch(request.path)
        headline = _HEADLINES.get((screen[1] or "").lower() if screen else "", b"Last Card")
        body = self._plain["index.html"].replace(b"__ORIGIN__", origin.encode()).replace(b"__HEADLINE__", headline)
        response = self._respond(request, "index.html", body, "no-cache")
        if not screen and response.body:
            response.set_status(404)
        response.headers["Vary"] += ", Accept-Language"
        # It then loads beside app.js, and not a round trip after it.
        catalogue = self._catalogue_for(request.headers.get("Accept-Language", ""))
        response.headers["Link"] = f"</static/{catalogue}?v={self.build}>; rel=modulepreload"
        return response

    async def file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        build = request.query.get("v")
        # During an upgrade a page may ask for another build. It must neither run our scripts nor cache our files.
        current = build == self.build
        if build and not current and name.endswith(".js"):
            name = "reload.js"
        if name not in self._plain:
            raise web.HTTPNotFound
        caching = "public, max-age=31536000, immutable" if current else "no-cache"
        return self._respond(request, name, self._plain[name], caching)

    def _catalogue_for(self, accepted: str) -> str:
        """The file of the first language that the page speaks."""
        names = [f"{code}.js" for code in re.findall(r"(?:^|,)\s*([a-z]{2})\b", accepted.lower())]
        return next((name for name in names if name in self._plain), "en.js")

    def _respond(self, request: web.Request, name: str, body: bytes, caching: str) -> web.Response:
        headers = {"Cache-Control": caching, "ETag": f'W/"{self.build}"', "Vary": "Accept-Encoding"}
        if any(tag.value == self.build for tag in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        if not name.endswith(_BINARY) and "gzip" in request.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = self._gzipped.get(name) or _gzipped(body), "gzip"
        charset = None if name.endswith(_BINARY) else "utf-8"
        return web.Response(body=body, headers=headers, content_type=_TYPES[Path(name).suffix], charset=charset)
