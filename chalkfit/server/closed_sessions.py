"""What becomes of a session after its tab has closed: its memory and its open files are freed.

Streamlit keeps such a session for a while, in case its browser returns. Freeing it leans on
Streamlit's internals. If they change, it is freed later, and nothing else is lost.
"""

import asyncio
import gc
import logging
from contextlib import suppress
from importlib import import_module
from typing import Any

import psutil

from .allocator import return_to_system

SWEEP_SECONDS = 5
CHANGED_INTERNALS = (ImportError, AttributeError, TypeError)
#: A student takes five file descriptors, and each of their browser's connections one more.
WANTED_FILES = 10_240


def allow_many_files() -> None:
    """macOS allows a program 256 open files unless it asks for more. Windows has no such limit."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = WANTED_FILES if hard == resource.RLIM_INFINITY else min(hard, WANTED_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def make_room() -> None:
    """Before a new session: if half the allowed files are open, end all closed sessions now."""
    with suppress(*CHANGED_INTERNALS):
        import resource

        if psutil.Process().num_fds() > resource.getrlimit(resource.RLIMIT_NOFILE)[0] / 2:
            runtime = import_module("streamlit.runtime").get_instance()
            for session in open_sessions():
                if not runtime.is_active_session(session.id):
                    runtime.close_session(session.id)


def open_sessions() -> set[Any]:
    """Streamlit has no public list. Asking for it also makes it drop those whose time is up."""
    manager = import_module("streamlit.runtime").get_instance()._session_mgr
    return {info.session for info in manager.list_sessions()}


def empty(session: Any) -> None:
    """Its state's `clear` would keep the widgets' callbacks, and with them the data."""
    session.shutdown()
    type(session.session_state).__init__(session.session_state)


async def sweep() -> None:
    """Streamlit notices that a session's time is up only when asked, and even then refers to it."""
    known: set[Any] = set()
    try:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            now = open_sessions()
            for session in known - now:
                empty(session)
            if known - now:
                gc.collect()  # results refer to the cache that holds them
                return_to_system()
            known = now
    except CHANGED_INTERNALS as change:
        logging.getLogger(__name__).warning(
            "With this Streamlit, a closed tab's upload is freed only once others connect (%s).",
            change,
        )
