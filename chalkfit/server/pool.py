"""All cores: work on built-in data goes to pools of processes.

There are two, so that long work never stands before a drag. A job begins in the quick pool, and
if it turns out to be long it is dropped there and done in the slow one. Both yield the
processor to the server, which every request must pass, and the slow one to the quick one.

joblib's loky starts each process afresh, as `spawn` does, on every system. Unlike the standard
library's pool it does not run the main module again, which under Streamlit would be a page.
"""

import math
import os
import threading
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from multiprocessing.shared_memory import SharedMemory
from typing import Any, TypeVar

from joblib.externals import loky

from chalkfit import limits
from chalkfit.i18n import language
from chalkfit.models.progress import report

from . import worker
from .worker import TooSlow

T = TypeVar("T")
#: Processor seconds after which a job counts as long.
QUICK = 0.4
SEATS = 4 * limits.CONNECTIONS
ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)

#: glibc would hand each large array back to the system, and fault it in again for the next draft.
KEEP_PAGES = {"MALLOC_MMAP_THRESHOLD_": f"{4 << 20}", "MALLOC_TRIM_THRESHOLD_": f"{16 << 20}"}


@dataclass
class Pace:
    """Whether one user's last job was long. If so, the next goes straight to the slow pool."""

    slow: bool = False


class Lane:
    """One pool. If a worker dies, it is replaced as a whole."""

    def __init__(self, shared: SharedMemory, size: int, niceness: int, seconds: float) -> None:
        self.shared, self.seconds, self.lock = shared, seconds, threading.Lock()
        self.fresh = partial(
            loky.ProcessPoolExecutor, size, env=ONE_THREAD | KEEP_PAGES,
            initializer=worker.set_up, initargs=(shared, os.getpid(), niceness),
        )  # fmt: skip
        self.executor = self.fresh()

    def run(self, job: Callable[[], T], number: int) -> tuple[T, float]:
        """A killed worker costs one retry."""
        executor = self.executor
        try:
            return self.attempt(executor, job, number)
        except loky.BrokenProcessPool:
            with self.lock:
                if self.executor is executor:
                    self.executor = self.fresh()
            return self.attempt(self.executor, job, number)

    def attempt(self, executor: Any, job: Callable[[], T], number: int) -> tuple[T, float]:
        """Wait, passing on the progress. If the caller's watcher raises, the job is called off."""
        seat, board = number % SEATS, worker.board_in(self.shared)
        board[2 * seat], board[2 * seat + 1] = number, 0.0
        future = executor.submit(worker.work, job, language.get(), seat, number, self.seconds)
        try:
            while not wait([future], 0.05).done:
                report(board[2 * seat + 1])
            return future.result()
        finally:
            board[2 * seat] = 0.0
            board.release()


class Pool:
    """Until its workers are ready, and where there are to be none, work stays in this process."""

    def __init__(self, size: int) -> None:
        self.size, self.numbers, self.ready = size, count(1), threading.Event()
        self.lanes: list[Lane] = []
        #: Drafts never fill the line, so a whole scene is next whenever a worker is free.
        self.drafting = threading.Semaphore(size)

    def start(self) -> None:
        """Start the workers, and wait until they have imported the app."""
        if self.size and not self.lanes:
            shared = SharedMemory(create=True, size=2 * SEATS * 8)
            self.lanes = [
                Lane(shared, self.size, 5, QUICK),
                Lane(shared, -(-self.size // 2), 15, math.inf),
            ]
            for begun in [lane.executor.submit(int) for lane in self.lanes]:
                begun.result()
            self.ready.set()

    def stop(self) -> None:
        """End every worker, whatever it is doing."""
        self.size = 0
        self.ready.clear()
        for lane in self.lanes:
            lane.executor.shutdown(kill_workers=True)
        if self.lanes:
            self.lanes[0].shared.unlink()

    def run(self, job: Callable[[], T], pace: Pace, is_draft: bool = False) -> T:
        """The job's result. It and its result must pickle."""
        quick, slow = self.lanes
        if not pace.slow:
            with suppress(TooSlow), self.drafting if is_draft else nullcontext():
                return quick.run(job, next(self.numbers))[0]
        result, seconds = slow.run(job, next(self.numbers))
        pace.slow = seconds > QUICK
        return result


POOL = Pool(int(os.environ.get("CHALKFIT_WORKERS", min(loky.cpu_count(), limits.WORKERS))))
