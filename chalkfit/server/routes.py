"""What the server offers besides Streamlit's own routes. It imports nothing slow."""

import asyncio
import hashlib
from functools import cache
from importlib import import_module, metadata

from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from chalkfit.player import STATIC, plotly_folder

from .closed_sessions import make_room
from .network import base_path, is_own_origin

POLICY_VIOLATION = 1008


@cache
def version() -> str:
    """A fingerprint of the browser's code, so that no browser runs old files after an upgrade."""
    digest = hashlib.sha256(metadata.version("plotly").encode())
    for file in sorted(STATIC.rglob("*.js")):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:10]


def assets() -> str:
    """Where our routes are, relative to any page. So a proxy may add or strip a prefix."""
    return f"assets/{version()}"


def with_live_channel(app: ASGIApp) -> ASGIApp:
    """The channel has the path of Streamlit's own socket, so it passes wherever that does."""

    async def dispatch(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            return await app(scope, receive, send)
        socket = WebSocket(scope, receive, send)
        if "live" not in socket.query_params or not scope["path"].endswith("/_stcore/stream"):
            make_room()
            return await app(scope, receive, send)
        if not is_own_origin(socket.headers.get("origin"), socket.headers.get("host")):
            return await socket.close(POLICY_VIOLATION)
        channel = await asyncio.to_thread(import_module, "chalkfit.server.channel")
        return await channel.connect(socket, socket.query_params["live"] == version())

    return dispatch


async def file(request: Request) -> Response:
    """A file comes in, or goes back to the browser."""
    transfer = await asyncio.to_thread(import_module, "chalkfit.server.file_transfer")
    return await (transfer.receive if request.method == "POST" else transfer.hand_back)(request)


def routes() -> list[BaseRoute]:
    """The player and Plotly come from this server, so nothing leaves the machine."""
    path = f"{base_path()}/{assets()}"
    return [
        Route(f"{path}/file", file, methods=["GET", "POST"]),
        Mount(f"{path}/player", StaticFiles(directory=STATIC)),
        Mount(f"{path}/plotly", StaticFiles(directory=plotly_folder())),
    ]


def middleware() -> list[Middleware]:
    """What every request passes first."""
    return [Middleware(with_live_channel)]
