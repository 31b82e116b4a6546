"""Free the memory and the open files of a session after its tab has closed.

Streamlit keeps such a session for a while, in case its browser returns. This module uses
Streamlit's internals. If they change, the session is freed later, and nothing else is lost.
"""

import asyncio
import gc
import logging
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import psutil

from .allocator import return_to_system

CHECK_SECONDS = 5
CHANGED_INTERNALS = (ImportError, AttributeError, TypeError)
#: A student takes five file descriptors, and each of their browser's connections one more.
WANTED_FILES = 10_240


def allow_many_files() -> None:
    """Raise the limit on open files. It is only 256 on macOS, and Windows has none."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = WANTED_FILES if hard == resource.RLIM_INFINITY else min(hard, WANTED_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def free_files_if_short() -> None:
    """End the sessions of all closed tabs at once, if half of the allowed files are open."""
    with suppress(*CHANGED_INTERNALS):
        import resource

        if psutil.Process().num_fds() > resource.getrlimit(resource.RLIMIT_NOFILE)[0] / 2:
            runtime = import_module("streamlit.runtime").get_instance()
            for session in open_sessions():
                if not runtime.is_active_session(session.id):
                    runtime.close_session(session.id)


def open_sessions() -> set[Any]:
    """Return Streamlit's sessions. The call also makes Streamlit drop those that have expired."""
    manager = import_module("streamlit.runtime").get_instance()._session_mgr
    return {info.session for info in manager.list_sessions()}


def free_session(session: Any) -> None:
    """End a session and empty its state. `clear` would keep the callbacks, and so the data."""
    session.shutdown()
    type(session.session_state).__init__(session.session_state)


def holds_files() -> bool:
    """Whether the server has any user's file in memory."""
    budget = sys.modules.get("chalkfit.server.budget")  # It is slow to import.
    return bool(budget and budget.BUDGET.free < budget.BUDGET.total)


async def free_expired_sessions() -> None:
    """Free each session when it expires. Streamlit itself would go on referring to it."""
    known: set[Any] = set()
    try:
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            now = open_sessions()
            for session in known - now:
                free_session(session)
            # A collection stops every session for a moment. In a class, only a file is worth that.
            if known - now and (holds_files() or not now):
                gc.collect()  # Results and their cache form a cycle.
                return_to_system()
            known = now
    except CHANGED_INTERNALS as change:
        logging.getLogger(__name__).warning(
            "With this Streamlit, a closed tab's upload is freed only once others connect (%s).",
            change,
        )
