"""What runs inside a worker process. It imports nothing slow until the process is set up."""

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

#: Shared with the server: see `board_in`.
memory: Any = None


class TooSlow(Exception):
    """A job has used up the time that a quick worker gives it."""


class Abandoned(Exception):
    """Nobody waits for this work any more."""


def board_in(shared: Any) -> Any:
    """Two floats for each seat: the number of the job that is wanted, and the share done.

    Each is written in one aligned store, so a reader in another process never sees half of it.
    """
    return shared.buf.cast("d")


def set_up(shared: Any, server: int, niceness: int) -> None:
    """Leave Ctrl-C to the server, end when it does, and import the app."""
    global memory
    memory = shared
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with, args=(server,), daemon=True).start()
    with suppress(psutil.AccessDenied):
        lower_priority(niceness)
    import_module("chalkfit.server.results")
    import_module("chalkfit.data.memo").SHARED.budget = limits.WORKER_CACHE_MB * 2**20
    gc.freeze()
    gc.set_threshold(20_000)  # a run makes thousands of small objects, and no cycles


def lower_priority(niceness: int) -> None:
    """Windows has classes of priority instead of numbers."""
    if psutil.WINDOWS:
        name = "IDLE_PRIORITY_CLASS" if niceness > 10 else "BELOW_NORMAL_PRIORITY_CLASS"
        psutil.Process().nice(getattr(psutil, name))
    else:
        os.nice(niceness)


def end_with(server: int) -> None:
    """A server that is killed cannot stop its workers."""
    with suppress(psutil.NoSuchProcess):  # on Windows a child's parent id never changes
        parent = psutil.Process(server)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(0)


def work(
    job: Callable[[], Any], code: str, seat: int, number: int, seconds: float
) -> tuple[Any, float]:
    """The job's result in this language, and the processor time that it took."""
    from chalkfit.i18n import speaking
    from chalkfit.models.progress import watched_by

    begun, board = time.process_time(), board_in(memory)

    def watch(share: float) -> None:
        if board[2 * seat] != number:
            raise Abandoned
        if time.process_time() - begun > seconds:
            raise TooSlow
        board[2 * seat + 1] = float(share)

    watch(0)
    with speaking(code), watched_by(watch):
        return job(), time.process_time() - begun
