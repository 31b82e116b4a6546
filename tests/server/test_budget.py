import gc
from threading import Event, Thread

import pytest

from chalkfit.data import DataError
from chalkfit.data.upload import Upload
from chalkfit.server.budget import Budget
from chalkfit.server.file_transfer import ReceivedFile

MB = 2**20


def test_files_may_take_half_and_their_share_returns_when_they_are_freed():
    budget, first, second = Budget(100), ReceivedFile("a"), ReceivedFile("b")
    budget.hold(first, 30 * MB)
    with pytest.raises(DataError, match=r"\(100 MB\) has no room"):
        budget.hold(second, 21 * MB)
    del first
    gc.collect()
    budget.hold(second, 50 * MB)
    assert list(budget.held.values()) == [50 * MB]


def test_an_upload_takes_the_place_of_the_file_that_brought_it():
    budget, file = Budget(100), ReceivedFile("a", b"x,y\n1,2\n2,5\n3,5\n")
    upload = Upload.read("a", file.content, {})
    budget.hold(file, 50 * MB)
    with pytest.raises(DataError, match="no room"):
        budget.admit(upload, None)
    assert budget.admit(upload, file) is upload


def test_large_work_waits_for_room_and_small_work_never_does():
    budget, started = Budget(100), Event()

    def second():
        with budget.room(60 * MB):
            started.set()

    with budget.room(500 * MB):  # alone, any job may run
        (waiting := Thread(target=second)).start()
        with budget.room(MB):
            assert not started.wait(0.5)
    waiting.join(30)
    assert started.is_set()
    assert budget.reserved == 0
