"""Starting up: the static routes, and loading the app. It imports nothing slow."""

import gc
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from streamlit.delta_generator import DeltaGenerator
from threadpoolctl import threadpool_limits

from chalkfit import limits
from chalkfit.player import STATIC, plotly_folder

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
