import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from chalkfit.server.waiting_line import Turns


def test_jobs_run_one_at_a_time_in_the_order_of_arrival_even_after_a_failure():
    turns, log = Turns(seconds=600), []

    def job(number):
        with suppress(ZeroDivisionError), turns.take():
            log.append(number)
            time.sleep(0.01)
            log.append(number)
            1 / number

    with ThreadPoolExecutor(5) as pool, turns.take():
        for number in range(5):
            last = turns.last
            pool.submit(job, number)
            while turns.last is last:
                time.sleep(0.001)
        assert log == []
    assert log == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4]


def test_a_long_job_does_not_hold_up_the_line():
    turns = Turns(seconds=0.01)

    def job():
        with turns.take():
            return "done"

    with ThreadPoolExecutor(1) as pool, turns.take():
        assert pool.submit(job).result(timeout=60) == "done"
