"""The routes that the server adds to Streamlit's. Slow imports wait for the first request."""

import asyncio
import gzip
import hashlib
from functools import cache, partial
from importlib import metadata
from typing import Any

from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from chalkfit.player import STATIC, plotly_file

from .closed_sessions import free_files_if_short
from .imports import after_both_stages, after_first_stage
from .network import base_path, is_own_origin

LASTING = {"Cache-Control": "public, max-age=31536000, immutable"}


@cache
def version() -> str:
    """Return a fingerprint of the browser's code, so no browser runs old files after an upgrade."""
    digest = hashlib.sha256(metadata.version("plotly").encode())
    for file in sorted([*STATIC.rglob("*.js"), *STATIC.rglob("*.min.css")]):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:10]


def assets() -> str:
    """Return the path of these routes. It is relative, so a proxy may add or strip a prefix."""
    return f"assets/{version()}"


def with_live_channel(app: ASGIApp) -> ASGIApp:
    """Add the live channel at the path of Streamlit's own socket, so it passes the same proxies."""

    async def dispatch(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            return await app(scope, receive, send)
        socket = WebSocket(scope, receive, send)
        if "live" not in socket.query_params or not scope["path"].endswith("/_stcore/stream"):
            free_files_if_short()
            return await app(scope, receive, send)
        if not is_own_origin(socket.headers.get("origin"), socket.headers.get("host")):
            return await socket.close(WS_1008_POLICY_VIOLATION)
        name = "room_sockets" if "room" in socket.query_params else "channel"
        wait = after_first_stage if name == "channel" else after_both_stages
        channel = await asyncio.to_thread(wait, f"chalkfit.server.{name}")
        return await channel.connect(socket, socket.query_params["live"] == version())

    return dispatch


def with_plotly_preloaded(app: ASGIApp) -> ASGIApp:
    """Tell the browser to fetch Plotly together with Streamlit's page, and not only after it."""
    link = f"<{assets()}/plotly/basic.js>; rel=preload; as=script"

    async def dispatch(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_link(message: Message) -> None:
            if message["type"] == "http.response.start" and message["status"] == 200:
                headers = MutableHeaders(scope=message)
                if headers.get("content-type", "").startswith("text/html"):
                    headers["Link"] = link
            await send(message)

        await app(scope, receive, send_with_link if scope["type"] == "http" else send)

    return dispatch


async def transfer_file(request: Request) -> Response:
    """Receive a file from the browser, or send one to it."""
    transfer = await asyncio.to_thread(after_first_stage, "chalkfit.server.file_transfer")
    return await (transfer.receive if request.method == "POST" else transfer.send)(request)


class LastingFiles(StaticFiles):
    """Files that a browser may keep, because their path changes whenever they do."""

    def file_response(self, *arguments: Any, **more: Any) -> Response:
        response = super().file_response(*arguments, **more)
        response.headers.update(LASTING)
        return response


@cache
def compressed_plotly(kind: str) -> bytes:
    """Return Plotly's script. Compressing it takes longer than anything else that a phone needs."""
    return gzip.compress(plotly_file(kind).read_bytes(), 6)


def plotly_script(kind: str, request: Request) -> Response:
    """Send Plotly's script, which is compressed only once."""
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return FileResponse(plotly_file(kind), headers=LASTING)
    headers = LASTING | {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    return Response(compressed_plotly(kind), headers=headers, media_type="text/javascript")


def join_class(request: Request) -> Response:
    """Send the page on which a phone follows a live class."""
    page = after_both_stages("chalkfit.server.join_page").join_page
    return HTMLResponse(page(assets(), request.headers.get("accept-language", "")))


def new_class(_request: Request) -> Response:
    """Send a teacher the secret and the code of a new class."""
    return JSONResponse(after_both_stages("chalkfit.server.room_sockets").new_class())


def routes() -> list[BaseRoute]:
    """Return the routes for files, classes, the player and Plotly. Nothing comes from elsewhere."""
    path = f"{base_path()}/{assets()}"
    return [
        Route(f"{path}/file", transfer_file, methods=["GET", "POST"]),
        Route(f"{path}/class", new_class, methods=["POST"]),
        Route(f"{base_path()}/join", join_class),
        Route(f"{path}/plotly/basic.js", partial(plotly_script, "basic")),
        Route(f"{path}/plotly/full.js", partial(plotly_script, "full")),
        Mount(f"{path}/player", LastingFiles(directory=STATIC)),
    ]


def middleware() -> list[Middleware]:
    """Return the middleware that every request passes through."""
    return [Middleware(with_live_channel), Middleware(with_plotly_preloaded)]
