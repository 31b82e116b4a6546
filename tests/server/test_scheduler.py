"""The queue of the jobs that run in the server's own process."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event, Thread

import numpy as np
import pytest

from chalkfit.data import DataError
from chalkfit.data.uploads.upload import Upload
from chalkfit.models.progress import watched_by
from chalkfit.server.budget import Budget
from chalkfit.server.file_transfer import ReceivedFile
from chalkfit.server.scheduler import LastJob, Scheduler

MB = 2**20


@pytest.fixture
def endless_turns(monkeypatch):
    monkeypatch.setattr("chalkfit.server.scheduler.TURN_SECONDS", 600)
    return Scheduler(0, Budget(100))


def test_jobs_run_one_at_a_time_in_the_order_of_arrival_even_after_a_failure(endless_turns):
    scheduler, log = endless_turns, []

    def job(number):
        with suppress(ZeroDivisionError), scheduler.local_job(0, takes_turn=True):
            log.append(number)
            time.sleep(0.01)
            log.append(number)
            1 / number

    with ThreadPoolExecutor(5) as threads, scheduler.local_job(0, takes_turn=True):
        for number in range(5):
            threads.submit(job, number)
            while len(scheduler.waiting) <= number:
                time.sleep(0.001)
        assert log == []
    assert log == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4]


def test_a_long_job_does_not_hold_up_the_queue():
    scheduler = Scheduler(0, Budget(100))
    with ThreadPoolExecutor(1) as thread, scheduler.local_job(0, takes_turn=True):
        assert thread.submit(scheduler.run, lambda: "done", LastJob()).result(60) == "done"


def test_a_draft_needs_no_turn(endless_turns):
    with ThreadPoolExecutor(1) as thread, endless_turns.local_job(0, takes_turn=True):
        draft = thread.submit(endless_turns.run, lambda: "done", LastJob(), is_draft=True)
        assert draft.result(60) == "done"


def test_a_job_that_waits_for_memory_does_not_hold_up_a_smaller_one(endless_turns):
    scheduler = endless_turns
    with ThreadPoolExecutor(2) as threads, scheduler.reserve(60 * MB):
        large = threads.submit(scheduler.run, lambda: "large", LastJob(), 60 * MB)
        while not scheduler.waiting:
            time.sleep(0.001)
        small = threads.submit(scheduler.run, lambda: "small", LastJob(), 30 * MB)
        assert (small.result(60), large.done()) == ("small", False)
    assert large.result() == "large"


def test_an_abandoned_job_leaves_the_queue(endless_turns):
    def give_up(share):
        raise KeyError

    with (
        endless_turns.local_job(0, takes_turn=True),
        pytest.raises(KeyError),
        watched_by(give_up),
    ):
        endless_turns.run(lambda: "never", LastJob())
    assert endless_turns.run(lambda: "next", LastJob()) == "next"


def test_cached_results_are_dropped_to_make_room_for_a_job():
    scheduler = Scheduler(0, Budget(100))
    upload = scheduler.budget.admit(Upload.read("a", b"x,y\n1,2\n2,5\n3,5\n", {}), None)
    cache = upload.source.cache
    for key in ("old", "new"):
        cache.get(key, lambda: np.zeros(30 * MB, np.uint8))
    with scheduler.local_job(60 * MB):
        assert [key in cache.entries for key in ("old", "new")] == [False, True]
        assert cache.size < 40 * MB


def test_large_work_waits_for_room_and_small_work_never_does():
    scheduler, started = Scheduler(0, Budget(100)), Event()

    def second():
        with scheduler.reserve(60 * MB):
            started.set()

    with scheduler.reserve(500 * MB):  # alone, any job may run
        (waiting := Thread(target=second)).start()
        with scheduler.reserve(MB):
            assert not started.wait(0.5)
    waiting.join(30)
    assert started.is_set()
    assert scheduler.reserved == 0


def test_a_job_that_could_never_fit_is_refused():
    scheduler, file = Scheduler(0, Budget(100)), ReceivedFile("a")
    scheduler.budget.hold(file, 40 * MB)
    with (
        pytest.raises(DataError, match=r"needs about 70 MB.*has 60 MB"),
        scheduler.local_job(70 * MB),
    ):
        pass
    with scheduler.local_job(50 * MB), scheduler.local_job(60 * MB):
        assert scheduler.reserved == 60 * MB
