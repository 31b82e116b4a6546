"""Real worker processes, each started afresh as on macOS and Windows."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import psutil
import pytest

from chalkfit.models.progress import report, watched_by
from chalkfit.server import worker
from chalkfit.server.pool import Pace, Pool
from chalkfit.server.results import serve
from devtools.scenes import every_view, settings_at
from devtools.server import serving


@pytest.fixture(scope="module")
def pool():
    (pool := Pool(1)).start()
    yield pool
    pool.stop()


def busy_until(file):
    while not file.exists():
        report(0.5)
    return os.getpid()


def dies_once(file):
    if not file.exists():
        file.touch()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(30)
    return "the second try"


@pytest.mark.parametrize("link", every_view())
def test_a_worker_gives_the_scene_that_this_process_does(pool, link):
    job = partial(serve, settings_at(link), None)
    theirs, ours = pool.run(job, Pace()), job()
    assert theirs.packed == ours.packed
    assert theirs.result.scene.handlers.keys() == ours.result.scene.handlers.keys()


def test_long_work_moves_aside_and_holds_up_nobody(pool, tmp_path):
    pace, done = Pace(), tmp_path / "done"
    with ThreadPoolExecutor(1) as threads:
        long = threads.submit(pool.run, partial(busy_until, done), pace)
        time.sleep(0.2)
        quick = pool.run(os.getpid, Pace())  # it would wait for ever behind the other
        done.touch()
        assert len({long.result(), quick, os.getpid()}) == 3


def test_work_that_nobody_waits_for_ends(pool, tmp_path):
    def give_up(share):
        if share:
            raise KeyError

    with pytest.raises(KeyError), watched_by(give_up):
        pool.run(partial(busy_until, tmp_path / "never"), Pace(slow=True))
    assert pool.run(partial(abs, -3), Pace(slow=True)) == 3  # in that same worker


def test_a_killed_worker_costs_one_retry(pool, tmp_path):
    assert pool.run(partial(dies_once, tmp_path / "died"), Pace()) == "the second try"


@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "killed"])
def test_no_process_outlives_the_server(visit, sign):
    with serving() as server:
        visit("linear", server.url).page.goto("about:blank")
        server.wait_for_workers()
        family = server.processes
        for member in family if sign == signal.SIGINT else family[:1]:
            member.send_signal(sign)  # a terminal sends Ctrl-C to all of them

        def alive():
            return [p for p in family if p.is_running() and p.status() != psutil.STATUS_ZOMBIE]

        for _ in range(600):
            with suppress(psutil.NoSuchProcess):
                if not alive():
                    break
            time.sleep(0.05)
        assert len(family) > 2
        assert not alive()


def reports_many_shares():
    for i in range(300_000):
        report(0.25 if i % 2 else 0.75)


def test_progress_is_read_whole_while_a_worker_writes_it(pool):
    seen, board = set(), worker.board_in(pool.lanes[0].shared)
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(pool.run, reports_many_shares, Pace(slow=True))
        while not running.done():
            seen |= {board[i] for i in range(1, 400, 2)}
        running.result()
    board.release()
    assert {0.25, 0.75} <= seen
