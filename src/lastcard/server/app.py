"""The routes."""

from aiohttp import web

from lastcard.server.answers import HEADERS
from lastcard.server.api import Api
from lastcard.server.assets import Assets
from lastcard.server.origins import own_origin
from lastcard.server.reach import Reach
from lastcard.server.sockets import MAX_MESSAGE_BYTES, Sockets


def build_app(assets: Assets, api: Api, sockets: Sockets, reach: Reach) -> web.Application:
    async def page(request: web.Request) -> web.Response:
        return assets.page(request, reach.public_url or own_origin(request))

    app = web.Application(client_max_size=MAX_MESSAGE_BYTES)
    app.on_response_prepare.append(_add_headers)
    app.add_routes(
        [
            web.get("/ws", sockets.handle),
            web.get("/healthz", api.health),
            web.get("/api/welcome", api.welcome),
            web.put("/api/sharing", api.share),
            web.post("/api/tables", api.create_table),
            web.get("/api/device", api.recall_device),
            web.put("/api/device", api.keep_device),
            web.get("/api/home", api.home),
            web.delete("/api/home/past/{id}", api.drop_result),
            web.get("/api/replays/{id}", api.replay),
            web.get("/api/replays/{id}/rounds/{number:[1-9][0-9]{0,5}}", api.replay_round),
            web.get("/api/replays/{id}/record", api.record),
            web.get("/static/{name}", assets.file),
            web.get("/{path:(?!api/)(?s:.*)}", page),
        ]
    )
    return app


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    if not isinstance(response, web.WebSocketResponse):
        response.headers.update(HEADERS)
