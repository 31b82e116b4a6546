"""The code that runs inside a worker process."""

import gc
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

import psutil

from chalkfit import limits
from chalkfit.i18n import in_language
from chalkfit.models.progress import watched_by

TABLE_ROWS = 4 * limits.CONNECTIONS
TABLE_BYTES = TABLE_ROWS * 2 * 8
#: The memory that this worker shares with the server. `job_table` describes its contents.
shared_memory: Any = None


class TooSlow(Exception):
    """A job has used all the processor time that its pool allows."""


class Abandoned(Exception):
    """Nobody waits for the result of this job."""


def job_table(memory: Any) -> Any:
    """Return the shared memory as a table of floats, with one row for each job in progress.

    Column 0 is the number of the job, which the server erases to cancel the job. Column 1 is the
    share that is done. A float is written in one step, so no reader ever sees half of one.
    """
    return memory.buf[:TABLE_BYTES].cast("d", (TABLE_ROWS, 2))


def set_up(memory: Any, server_pid: int, niceness: int) -> None:
    """Prepare a new worker process. It ignores Ctrl-C, and exits when the server does."""
    global shared_memory
    shared_memory = memory
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_server, args=(server_pid,), daemon=True).start()
    import_module("chalkfit.server.worker_imports")  # A forked worker has them already.
    lower_priority(niceness)
    import_module("chalkfit.data.cache").SHARED_CACHE.limit = limits.WORKER_CACHE_MB * 2**20
    gc.set_threshold(20_000)  # A job makes thousands of small objects, and no cycles.


def lower_priority(niceness: int) -> None:
    """Lower the priority of this process. Windows has priority classes instead of numbers."""
    if not psutil.WINDOWS:
        os.nice(niceness)
        return
    name = "IDLE_PRIORITY_CLASS" if niceness > 10 else "BELOW_NORMAL_PRIORITY_CLASS"
    with suppress(psutil.AccessDenied):
        psutil.Process().nice(getattr(psutil, name))


def exit_with_server(server_pid: int) -> None:
    """Wait until the server has ended, and exit. A killed server cannot stop its workers."""
    with suppress(psutil.NoSuchProcess):
        server = psutil.Process(server_pid)  # On Windows, `getppid` never notices the end.
        while server.is_running() and server.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(0)


def run_job(
    job: Callable[[], Any], language: str, number: int, time_limit: float
) -> tuple[Any, float]:
    """Return the job's result in this language, and the processor seconds that it took."""
    start, table = time.process_time(), job_table(shared_memory)
    row = number % TABLE_ROWS

    def watch(share: float) -> None:
        if table[row, 0] != number:
            raise Abandoned
        if time.process_time() - start > time_limit:
            raise TooSlow
        table[row, 1] = float(share)

    watch(0)
    with in_language(language), watched_by(watch):
        return job(), time.process_time() - start
