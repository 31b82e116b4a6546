"""What becomes of a session after its tab has closed."""

import asyncio
import gc
import logging
from importlib import import_module
from typing import Any

from .allocator import return_to_system

SWEEP_SECONDS = 5


def open_sessions() -> set[Any]:
    """Streamlit has no public list. Asking for it also makes it drop those whose time is up."""
    manager = import_module("streamlit.runtime").get_instance()._session_mgr
    return {info.session for info in manager.list_sessions()}


def empty(session: Any) -> None:
    """Its state's `clear` would keep the widgets' callbacks, and with them the data."""
    session.shutdown()
    type(session.session_state).__init__(session.session_state)


async def sweep() -> None:
    """Free closed sessions, with their uploads.

    Streamlit keeps one for two minutes in case its browser returns, but notices that the time is
    up only when asked. Even then its message loop still refers to the last session it served.
    This leans on its internals. If they change, memory is freed later, and nothing else is lost.
    """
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
    except (ImportError, AttributeError, TypeError) as change:
        logging.getLogger(__name__).warning(
            "With this Streamlit, a closed tab's upload is freed only once others connect (%s).",
            change,
        )
