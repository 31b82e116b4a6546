"""Real worker processes."""

import os
import pickle
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
import pytest

from chalkfit.data.uploads.upload import Upload
from chalkfit.models.progress import report, watched_by
from chalkfit.player.packed_result import compute_packed
from chalkfit.server import worker, worker_pool
from chalkfit.server.budget import Budget
from chalkfit.server.scheduler import LastJob, Scheduler
from devtools.scenes import every_view, settings_at
from devtools.server import serving


@pytest.fixture(scope="module")
def scheduler():
    scheduler = Scheduler(1, Budget(100))
    scheduler.start_workers()
    for one in scheduler.pools:
        one.first_job.result()
    yield scheduler
    scheduler.stop_workers()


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
def test_a_worker_gives_the_scene_that_this_process_does(scheduler, link):
    job = partial(compute_packed, settings_at(link), None)
    theirs, ours = scheduler.run(job, LastJob()), job()
    assert theirs.packed == ours.packed
    assert theirs.result.scene.handlers.keys() == ours.result.scene.handlers.keys()


def test_a_worker_that_starts_afresh_as_on_macos_and_windows_does_too(monkeypatch):
    monkeypatch.setattr(worker_pool, "FORKS", False)
    pool, job = worker_pool.WorkerPool(1, 0), partial(compute_packed, settings_at("gda"), None)
    try:
        assert pool.run(job)[0].packed == job().packed
    finally:
        pool.stop()


def test_a_job_on_an_upload_stays_in_this_process_and_could_not_be_sent(scheduler):
    assert scheduler.run(os.getpid, LastJob(), upload_memory=0) == os.getpid()
    upload = Upload.read("a", b"x,y\n1,2\n2,5\n3,5\n", {})
    with pytest.raises(pickle.PicklingError):
        scheduler.run(partial(id, upload), LastJob())


def test_long_work_moves_aside_and_holds_up_nobody(scheduler, tmp_path):
    last_job, done = LastJob(), tmp_path / "done"
    with ThreadPoolExecutor(1) as threads:
        long = threads.submit(scheduler.run, partial(busy_until, done), last_job)
        time.sleep(0.2)
        quick = scheduler.run(os.getpid, LastJob())  # it would wait for ever behind the other
        done.touch()
        assert len({long.result(), quick, os.getpid()}) == 3


def test_work_that_nobody_waits_for_ends(scheduler, tmp_path):
    def give_up(share):
        if share:
            raise KeyError

    with pytest.raises(KeyError), watched_by(give_up):
        scheduler.run(partial(busy_until, tmp_path / "never"), LastJob(was_slow=True))
    assert scheduler.run(partial(abs, -3), LastJob(was_slow=True)) == 3  # in that same worker


def test_a_killed_worker_costs_one_retry(scheduler, tmp_path):
    assert scheduler.run(partial(dies_once, tmp_path / "died"), LastJob()) == "the second try"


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


def test_progress_is_read_whole_while_a_worker_writes_it(scheduler):
    seen, table = set(), worker.job_table(scheduler.pools[1].memory)
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(scheduler.run, reports_many_shares, LastJob(was_slow=True))
        while not running.done():
            seen |= {table[row, 1] for row in range(200)}
        running.result()
    table.release()
    assert {0.25, 0.75} <= seen


def test_workers_do_not_import_from_the_folder_that_the_server_starts_in(visit, tmp_path):
    (tmp_path / "algorithms.py").write_text("open('was-run', 'w')")
    with serving([str(Path(sys.executable).parent / "chalkfit")], folder=tmp_path) as server:
        visit("gda", server.url)
        server.wait_for_workers()
        assert not (tmp_path / "was-run").exists()
        assert len(server.workers) > 2
