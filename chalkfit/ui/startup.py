"""Loading the app while the first browser connects. It imports nothing slow."""

import json
import sys
import threading
from collections.abc import Callable
from importlib import import_module

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from chalkfit.server import imports
from chalkfit.server.allocator import share_one_heap
from chalkfit.server.routes import assets, compressed_plotly

DELAY_SECONDS = 2

# Beside a long computation, a short one waits this long each time it needs the interpreter back.
sys.setswitchinterval(0.001)
share_one_heap()

#: The first run of the server takes this, and never gives it back.
first_run = threading.Semaphore(1)


def load_first_page() -> None:
    """Import what the first picture needs."""
    with imports.LOCK:
        imports.import_first_page()


def later(work: Callable[[], None]) -> None:
    """Do this in the background after the delay. At once, it would slow down a page that loads."""
    timer = threading.Timer(DELAY_SECONDS, work)
    timer.daemon = True
    timer.start()


threading.Thread(target=compressed_plotly).start()
later(load_first_page)  # A browser that comes sooner does it in its own run.


def preload_scripts(slot: DeltaGenerator) -> None:
    """Have the browser load Plotly and the player while Python is still importing."""
    names = ("libraries.js", "connection/page_player.js")
    calls = "".join(f"import({json.dumps(f'./{assets()}/player/{name}')});" for name in names)
    slot.html(f"<script>{calls}</script>", unsafe_allow_javascript=True)


def load_the_rest() -> None:
    """Import the other pages, and start the workers."""
    imports.imported("chalkfit.server.scheduler").SCHEDULER.start_workers()


def run() -> None:
    """Run the app once for this session. Only the server's first run may import as it goes."""
    scripts = st.container(key="scripts").empty()
    if not first_run.acquire(blocking=False):
        return imports.imported("chalkfit.ui.app").run()
    try:
        preload_scripts(scripts)
        with imports.LOCK:
            imports.import_first_page()
            return import_module("chalkfit.ui.app").run()
    finally:
        later(load_the_rest)
