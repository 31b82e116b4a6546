"""What the server does when it starts and when it stops."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from .closed_sessions import allow_many_files, free_expired_sessions
from .network import disable_public_address_lookup, startup_message


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    """Print the app's address, free expired sessions while it runs, and stop the workers."""
    disable_public_address_lookup()
    allow_many_files()
    print(startup_message(), flush=True)
    task = asyncio.create_task(free_expired_sessions())
    task.add_done_callback(lambda _task: task.cancelled() or task.result())  # Log a failure.
    yield
    task.cancel()
    # The scheduler is slow to import, so the server starts without it.
    if scheduler := sys.modules.get("chalkfit.server.scheduler"):
        scheduler.SCHEDULER.stop_workers()
