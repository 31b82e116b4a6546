"""What belongs to the process rather than to a session. It imports nothing slow."""

import asyncio
import gc
import json
import sys
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from importlib import import_module

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from streamlit import runtime
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.app_session import AppSession
from threadpoolctl import threadpool_limits

from chalkfit import limits
from chalkfit.player import STATIC, plotly_folder

SWEEP_SECONDS = 5

# Starlette would pass any upload over 1 MB through a temporary file.
MultiPartParser.spool_max_size = 2 * limits.UPLOAD_MB * 2**20
# Beside a long computation, a short one waits this long each time it needs the interpreter back.
sys.setswitchinterval(0.001)


def assets() -> str:
    """Where the static files are served, under the server's own sub-path if it has one."""
    base = st.get_option("server.baseUrlPath").strip("/")
    return f"/{base}/assets" if base else "/assets"


def routes() -> list[Mount]:
    """The player and Plotly come from this server, so nothing leaves the machine."""
    return [
        Mount(f"{assets()}/player", StaticFiles(directory=STATIC)),
        Mount(f"{assets()}/plotly", StaticFiles(directory=plotly_folder())),
    ]


def load() -> None:
    """Import the app. What that creates lives for ever, so the collector need not look at it."""
    gc.disable()
    try:
        import_module("chalkfit.ui.page")
    finally:
        gc.freeze()
        gc.enable()
    # Sessions are threads. Giving each its own pool of BLAS threads too only makes them collide.
    threadpool_limits(1)


#: The slow imports run while the server starts and the first browser loads Streamlit's own code.
loading = ThreadPoolExecutor(1).submit(load)


async def sweep() -> None:
    """Free closed sessions, with their uploads.

    Streamlit keeps one for two minutes in case its browser returns, but notices that the time is
    up only when asked. Even then its message loop still refers to the last session it served.
    """
    known: set[AppSession] = set()
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        now = {info.session for info in runtime.get_instance()._session_mgr.list_sessions()}
        for session in known - now:
            session.shutdown()
            session.session_state.clear()
        if known - now:
            gc.collect()  # results refer to the cache that holds them
        known = now


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    """What runs beside the sessions, for as long as the server does."""
    task = asyncio.create_task(sweep())
    yield
    task.cancel()


def import_script(slot: DeltaGenerator, name: str) -> None:
    """Have the browser run one of our modules. It does so once, however often it is asked."""
    address = json.dumps(f"{assets()}/player/{name}")
    slot.html(f"<script>import({address})</script>", unsafe_allow_javascript=True)


def run() -> None:
    """One run of one session."""
    scripts = st.container(key="scripts").empty()
    if not loading.done():  # the browser can load Plotly in the meantime
        import_script(scripts, "libraries.js")
    loading.result()
    import_script(scripts, "history.js")
    import_module("chalkfit.ui.shell").run()
