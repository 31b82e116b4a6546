"""Decide where each job runs, and when it starts.

A job on built-in data runs in a worker process. It starts in the quick pool. If it takes too long
there, it starts again in the slow pool, so a drag never waits behind long work.

A job on an upload runs in the server's own process, in the thread that asked for it. Such local
jobs wait in one queue until the budget has memory for them. Fits also wait for a turn: Python runs
one thread at a time, so ten fits that start together all finish late.
"""

import math
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from threading import Condition, Semaphore
from typing import TypeVar

from joblib import cpu_count

from chalkfit import limits
from chalkfit.models.progress import report

from .allocator import return_to_system
from .budget import BUDGET, LARGE_JOB, SMALL_JOB, Budget
from .worker import TooSlow
from .worker_pool import WorkerPool

T = TypeVar("T")
#: A job that needs more processor seconds than this belongs in the slow pool.
QUICK_SECONDS = 0.4
#: After a turn of this many seconds, the next local job starts beside the one that is running.
TURN_SECONDS = 0.5

#: The bytes that enclosing `reserve` blocks already hold for the running code.
reserved_by_caller: ContextVar[int] = ContextVar("reserved_by_caller", default=0)


@dataclass
class LastJob:
    """Whether a user's last job was slow. If it was, the next goes straight to the slow pool."""

    was_slow: bool = False


@dataclass(eq=False)
class LocalJob:
    """A job in the queue of the server's own process."""

    memory: int
    waits_for_memory: bool
    takes_turn: bool
    turn_ends: float = 0


class Scheduler:
    """Run jobs in worker processes or in this process.

    Parameters
    ----------
    workers : int
        The size of the quick pool. The slow pool has half as many. With 0, every job is local.
    budget : Budget
        The memory that local jobs share.

    Attributes
    ----------
    waiting, running : list of LocalJob
        The local jobs, in the order of their arrival.

    Examples
    --------
    >>> scheduler = Scheduler(workers=0, budget=Budget(megabytes=100))
    >>> scheduler.run(lambda: 6 * 7, LastJob())
    42
    """

    def __init__(self, workers: int, budget: Budget) -> None:
        self.workers, self.budget = workers, budget
        self.pools: list[WorkerPool] = []
        #: Drafts take at most one place for each worker, so a whole scene never waits behind many.
        self.draft_places = Semaphore(workers)
        self.waiting: list[LocalJob] = []
        self.running: list[LocalJob] = []
        self.changed = Condition()

    def start_workers(self) -> None:
        """Start the worker processes. Until they are ready, every job is local."""
        if self.workers and not self.pools:
            self.pools = [
                WorkerPool(self.workers, niceness=1, time_limit=QUICK_SECONDS),
                WorkerPool(math.ceil(self.workers / 2), niceness=11),
            ]

    def stop_workers(self) -> None:
        """End the worker processes, and never start them again."""
        self.workers = 0
        while self.pools:
            self.pools.pop().stop()

    def run(
        self,
        job: Callable[[], T],
        last_job: LastJob,
        upload_memory: int | None = None,
        is_draft: bool = False,
    ) -> T:
        """Return the job's result.

        `upload_memory` is the number of bytes that a job on an upload needs. Without it, the job
        may go to a worker, so the job and its result must pickle.
        """
        ready = [pool for pool in self.pools if pool.is_ready]  # Both must be ready.
        if upload_memory is not None or len(ready) < 2:
            with self.local_job(upload_memory or 0, takes_turn=not is_draft):
                report(0)
                return job()
        quick, slow = ready
        if not last_job.was_slow:
            with suppress(TooSlow), self.draft_places if is_draft else nullcontext():
                return quick.run(job)[0]
        result, seconds = slow.run(job)
        last_job.was_slow = seconds > QUICK_SECONDS
        return result

    @contextmanager
    def local_job(self, memory: int, takes_turn: bool = False) -> Iterator[None]:
        """Run the block with this many bytes reserved. Refuse it if it could not even run alone."""
        self.budget.require_room(memory)
        with self.reserve(memory, takes_turn):
            yield

    @contextmanager
    def reserve(self, memory: int, takes_turn: bool = False) -> Iterator[None]:
        """Wait in the queue, and then run the block with this many bytes reserved.

        Inside another such block, only the extra bytes are reserved. It does not wait for those,
        because two jobs that both hold memory could wait for each other for ever.
        """
        outer = reserved_by_caller.get()
        job = LocalJob(max(memory - outer, 0), not outer and memory > SMALL_JOB, takes_turn)
        token = reserved_by_caller.set(outer + job.memory)
        with self.changed:
            self.waiting.append(job)
        try:
            while not self.try_to_start(job):
                report(0)  # This raises if the user has left.
            self.budget.shrink_caches(self.reserved, job.memory)
            yield
        finally:
            reserved_by_caller.reset(token)
            if job.memory > LARGE_JOB:
                return_to_system()
            with self.changed:
                (self.running if job in self.running else self.waiting).remove(job)
                self.changed.notify_all()

    @property
    def reserved(self) -> int:
        """The bytes that are reserved for all running local jobs."""
        with self.changed:
            return sum(job.memory for job in self.running)

    def try_to_start(self, job: LocalJob) -> bool:
        """Start the job if that becomes possible within a moment, and return whether it started."""
        with self.changed:
            if not self.changed.wait_for(lambda: self.may_start(job), timeout=0.05):
                return False
            self.waiting.remove(job)
            self.running.append(job)
            if job.takes_turn:
                job.turn_ends = time.monotonic() + TURN_SECONDS
            return True

    def may_start(self, job: LocalJob) -> bool:
        """Return whether the job has its memory and, if it needs one, its turn."""
        room = self.budget.free - self.reserved if self.reserved else math.inf
        fitting = [one for one in self.waiting if not one.waits_for_memory or one.memory <= room]
        if not job.takes_turn:
            return job in fitting
        first = next((one for one in fitting if one.takes_turn), None)
        return job is first and all(one.turn_ends <= time.monotonic() for one in self.running)


SCHEDULER = Scheduler(
    int(os.environ.get("CHALKFIT_WORKERS", min(cpu_count(), limits.WORKERS))), BUDGET
)
