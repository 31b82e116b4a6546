"""A pool of worker processes whose jobs report progress and can be canceled.

The pool is joblib's loky, because results hold closures, which the standard library cannot pickle.
"""

import math
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import wait
from functools import partial
from importlib.machinery import ModuleSpec
from itertools import count
from multiprocessing import forkserver
from multiprocessing.shared_memory import SharedMemory
from typing import Any, TypeVar
from unittest.mock import patch

from joblib.externals import loky

from chalkfit.i18n import language
from chalkfit.models.progress import report

from . import worker

T = TypeVar("T")
#: The workers already fill the cores, so each does its linear algebra in one thread.
ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)
#: Whether workers are forks of one process that has done the imports. Only Linux does that safely.
FORKS = sys.platform == "linux"


def start_options() -> dict[str, Any]:
    """Return the executor's options that say how its workers start."""
    if not FORKS:
        return {"env": ONE_THREAD}
    forkserver.set_forkserver_preload(["chalkfit.server.worker_imports"])
    # Each worker would run the main script again, unless its module is named like this.
    sys.modules["__main__"].__spec__ = ModuleSpec("__main__", None)
    # By itself, that process would look for modules in the current folder, and not where we do.
    paths = {"PYTHONSAFEPATH": "1", "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    with patch.dict(os.environ, ONE_THREAD | paths):
        forkserver.ensure_running()
    return {"context": multiprocessing.get_context("forkserver")}


class WorkerPool:
    """Run jobs in other processes. If one of them dies, all are replaced.

    Parameters
    ----------
    size : int
        The number of processes.
    niceness : int
        How much to lower their priority, beyond what `worker_imports` does.
    time_limit : float
        The processor seconds after which a job ends with `TooSlow`.
    """

    def __init__(self, size: int, niceness: int, time_limit: float = math.inf) -> None:
        self.time_limit = time_limit
        self.job_numbers = count(1)
        self.memory = SharedMemory(create=True, size=worker.TABLE_BYTES)
        self.new_executor = partial(
            loky.ProcessPoolExecutor,
            size,
            initializer=worker.set_up,
            initargs=(self.memory, os.getpid(), niceness),
        )
        self.executor = self.new_executor(**start_options())
        self.replacing = threading.Lock()
        self.first_job = self.executor.submit(int)  # An empty job starts the processes.

    @property
    def is_ready(self) -> bool:
        """Whether a worker has imported the app and finished its first job."""
        return self.first_job.done() and not self.first_job.exception()

    def run(self, job: Callable[[], T]) -> tuple[T, float]:
        """Return the job's result and its processor seconds. If a worker dies, try once more."""
        executor = self.executor
        try:
            return self.run_on(executor, job)
        except loky.BrokenProcessPool:
            with self.replacing:
                if self.executor is executor:
                    self.executor = self.new_executor(**start_options())
            return self.run_on(self.executor, job)

    def run_on(self, executor: Any, job: Callable[[], T]) -> tuple[T, float]:
        """Wait for the job and report its progress. If `report` raises, the job is canceled."""
        number = next(self.job_numbers)
        with worker.job_table(self.memory) as table:
            row = number % worker.TABLE_ROWS
            table[row, 0], table[row, 1] = number, 0
            future = executor.submit(worker.run_job, job, language.get(), number, self.time_limit)
            try:
                while not wait([future], 0.05).done:
                    report(table[row, 1])
                return future.result()
            finally:
                table[row, 0] = 0

    def stop(self) -> None:
        """End every worker, whatever it is doing."""
        self.executor.shutdown(kill_workers=True)
        self.memory.unlink()
