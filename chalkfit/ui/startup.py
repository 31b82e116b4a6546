"""Loading the app while the first browser connects. It imports nothing slow."""

import json
import sys
import threading
from collections.abc import Callable
from urllib.parse import urlsplit

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from chalkfit.server import imports
from chalkfit.server.allocator import share_one_heap
from chalkfit.server.routes import assets

DELAY_SECONDS = 2

# Beside a long computation, a short one waits this long for Python's global lock (the GIL).
sys.setswitchinterval(0.001)
share_one_heap()

#: Only the server's first run can acquire this.
first_run = threading.Semaphore(1)
#: Once this is set, every run waits for all the imports. `imports` describes the two stages.
second_stage_has_begun = threading.Event()


def later(work: Callable[[], object]) -> None:
    """Do this in the background after the delay. Starting now would slow the first page."""
    timer = threading.Timer(DELAY_SECONDS, work)
    timer.daemon = True
    timer.start()


later(imports.after_first_stage)  # A browser that comes sooner does it in its own run.


def preload_scripts(slot: DeltaGenerator) -> None:
    """Have the browser load Plotly and the player while Python is still importing."""
    names = ("libraries.js", "connection/page_player.js")
    calls = "".join(f"import({json.dumps(f'./{assets()}/player/{name}')});" for name in names)
    slot.html(f"<script>{calls}</script>", unsafe_allow_javascript=True)


def begin_second_stage() -> None:
    """Import the other pages, and start the workers."""
    second_stage_has_begun.set()
    imports.after_both_stages("chalkfit.server.scheduler").SCHEDULER.start_workers()


def is_start_page() -> bool:
    """Whether the browser has opened the first page, with no settings."""
    page = urlsplit(st.context.url or "").path.rpartition("/")[2]
    return not page and {*st.query_params} <= {"v", "lang"}


def run() -> None:
    """Run the app once for this session. The start page of a new server waits for fewer imports."""
    scripts = st.container(key="scripts").empty()
    if first_run.acquire(blocking=False):
        try:
            preload_scripts(scripts)
            imports.after_first_stage()
        finally:
            later(begin_second_stage)
    is_early = not second_stage_has_begun.is_set() and is_start_page()
    wait = imports.after_first_stage if is_early else imports.after_both_stages
    wait("chalkfit.ui.app").run()
