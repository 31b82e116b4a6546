"""Loading the app while the first browser connects. It imports nothing slow."""

import gc
import json
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib import import_module

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from threadpoolctl import threadpool_limits

from chalkfit.server.allocator import share_one_heap
from chalkfit.server.routes import assets

# Beside a long computation, a short one waits this long each time it needs the interpreter back.
sys.setswitchinterval(0.001)
share_one_heap()


def load() -> None:
    """Import the app. Its objects are never freed, so the garbage collector can skip them."""
    gc.disable()
    try:
        import_module("chalkfit.ui.app")
        import_module("chalkfit.ui.results.page")
    finally:
        gc.freeze()
        gc.set_threshold(10_000)  # a full collection stops every session for 0.2 s
        gc.enable()
    # Sessions are threads. Giving each its own pool of BLAS threads too only makes them collide.
    threadpool_limits(1)


#: The slow imports run while the server starts and the first browser loads Streamlit's own code.
loading = ThreadPoolExecutor(1).submit(load)


def import_script(slot: DeltaGenerator, name: str) -> None:
    """Have the browser run one of our modules. It does so once, however often it is asked."""
    address = json.dumps(f"./{assets()}/player/{name}")
    slot.html(f"<script>import({address})</script>", unsafe_allow_javascript=True)


@cache
def start_workers_soon() -> None:
    """Not at once: their imports would hold up the first picture."""
    timer = threading.Timer(3, import_module("chalkfit.server.scheduler").SCHEDULER.start_workers)
    timer.daemon = True
    timer.start()


def run() -> None:
    """Wait for the imports, and then run the app once for this session."""
    scripts = st.container(key="scripts").empty()
    if not loading.done():  # the browser can load Plotly in the meantime
        import_script(scripts, "libraries.js")
    loading.result()
    start_workers_soon()
    import_module("chalkfit.ui.app").run()
