"""What becomes of a session after its tab has closed."""

import asyncio
import gc

from streamlit import runtime
from streamlit.runtime.app_session import AppSession

from .allocator import return_to_system

SWEEP_SECONDS = 5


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
            # Its `clear` would keep the widgets' callbacks, and with them the data.
            type(session.session_state).__init__(session.session_state)
        if known - now:
            gc.collect()  # results refer to the cache that holds them
            return_to_system()
        known = now
