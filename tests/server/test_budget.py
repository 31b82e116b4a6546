import asyncio
import gc
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from chalkfit.data import DataError
from chalkfit.data.uploads.upload import Upload
from chalkfit.server import file_transfer, uploads
from chalkfit.server.budget import BUDGET, Budget, bytes_to_fit
from chalkfit.server.file_transfer import ReceivedFile
from chalkfit.topics.catalog import compute
from devtools.scenes import settings_at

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


def test_all_sessions_of_one_browser_share_one_entry_for_a_file():
    def read():
        return Upload.read("a", b"x,y\n1,2\n2,5\n3,5\n", {})

    first = uploads.register("mine", read())
    assert uploads.register("mine", read()) is first
    assert uploads.register("theirs", read()) is not first


def with_levels(count, m):
    rng = np.random.default_rng(0)
    x = rng.normal(size=m).round(2)
    labels = [f"g{i}" for i in rng.integers(count, size=m)]
    frame = pd.DataFrame({"g": labels, "x": x, "y": np.where(x > rng.normal(size=m), "a", "b")})
    frame.loc[::9, "x"] = np.nan
    return Upload.read("f", frame.to_csv(index=False).encode(), {})


@pytest.mark.parametrize(
    "link",
    [
        "logistic?solver=newton&features=0_1",
        "gda?features=0_1",
        "validation?view=folds&degree=1&features=0_1&missing=fill",
        "validation?view=compare&degree=1&features=0_1",
        "validation?features=1",
        "logistic?solver=newton&features=1&degree=8",
    ],
)
def test_a_fit_takes_no_more_memory_than_was_reserved(link):
    upload = with_levels(40, 30_000)
    settings = settings_at(f"{link}&data={upload.id}")
    tracemalloc.start()
    try:
        compute(settings, upload)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak <= bytes_to_fit(settings, upload) < 6 * peak


def test_a_stalled_upload_gives_its_share_back(monkeypatch):
    class Stalled:
        async def stream(self):
            yield b"x,y\n"
            await asyncio.Event().wait()

    monkeypatch.setattr(file_transfer, "TIMEOUT_SECONDS", 0.05)
    file = ReceivedFile("a")
    with ThreadPoolExecutor(1) as thread:  # Playwright may be running a loop in this one
        reading = file_transfer.read_into(file, Stalled(), 9 * MB, False)
        thread.submit(asyncio.run, reading).result(30)
    assert (file.refusal.kind, BUDGET.held[file]) == ("cut", 0)
