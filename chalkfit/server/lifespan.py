"""What runs beside the sessions, for as long as the server does."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from .closed_sessions import allow_many_files, sweep
from .network import keep_streamlit_at_home, welcome


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    """Say where the app is, sweep up closed sessions, and leave no worker behind."""
    keep_streamlit_at_home()
    allow_many_files()
    print(welcome(), flush=True)
    task = asyncio.create_task(sweep())
    task.add_done_callback(lambda _task: task.cancelled() or task.result())  # logs a failure
    yield
    task.cancel()
    if pool := sys.modules.get("chalkfit.server.pool"):
        pool.POOL.stop()
