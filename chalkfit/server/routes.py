"""What the server offers besides Streamlit's own routes. It imports nothing slow."""

import asyncio
import hashlib
from functools import cache
from importlib import import_module, metadata
from urllib.parse import urlsplit

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from chalkfit.player import STATIC, plotly_folder

from .network import base_path


@cache
def version() -> str:
    """A fingerprint of the browser's code, so that no browser runs old files after an upgrade."""
    digest = hashlib.sha256(metadata.version("plotly").encode())
    for file in sorted(STATIC.rglob("*.js")):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:10]


def assets() -> str:
    """Where our routes are, under the server's own sub-path if it has one."""
    return f"{base_path()}/assets/{version()}"


async def live(socket: WebSocket) -> None:
    """Only the app's own pages may open the live channel. A program sends no origin."""
    origin = socket.headers.get("origin")
    ours = origin is None or urlsplit(origin).netloc == socket.headers.get("host")
    if not ours and origin not in st.get_option("server.corsAllowedOrigins"):
        return await socket.close(1008)
    channel = await asyncio.to_thread(import_module, "chalkfit.server.channel")
    return await channel.connect(socket)


async def file(request: Request) -> Response:
    """A file comes in, or goes back to the browser that sent it."""
    parcels = await asyncio.to_thread(import_module, "chalkfit.server.parcels")
    return await (parcels.receive if request.method == "POST" else parcels.hand_back)(request)


def routes() -> list[BaseRoute]:
    """The player and Plotly come from this server, so nothing leaves the machine."""
    return [
        WebSocketRoute(f"{assets()}/live", live),
        Route(f"{assets()}/file", file, methods=["GET", "POST"]),
        Mount(f"{assets()}/player", StaticFiles(directory=STATIC)),
        Mount(f"{assets()}/plotly", StaticFiles(directory=plotly_folder())),
    ]
