import gc
import time
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from chalkfit.data.builtin.catalog import built_in
from chalkfit.data.footprint import footprint
from chalkfit.data.memo import Memo, Shelf
from chalkfit.data.preparing.pipeline import prepare
from chalkfit.models.glm.fitted import fit_by_solver
from devtools.scenes import settings_at


def megabyte():
    return np.zeros(2**17)


def keys_in(memo):
    return [key for key in memo.entries if isinstance(key, str)]


def test_the_least_recently_used_results_go_when_the_bytes_run_out():
    memo = Memo(3.5)
    first = memo.get("a", megabyte)
    dropped = weakref.ref(memo.get("b", megabyte))
    memo.get("c", megabyte)
    assert memo.get("a", megabyte) is first
    memo.get("d", megabyte)
    assert [key in memo.entries for key in "abcd"] == [True, False, True, True]
    assert dropped() is None
    memo.get("huge", lambda: np.zeros(2**20))
    assert keys_in(memo) == ["huge"]
    assert memo.size == pytest.approx(8 * 2**20, rel=0.01)


def test_an_array_counts_once_and_for_as_long_as_any_result_holds_it():
    memo, shared = Memo(2.5), megabyte()
    memo.get("itself", lambda: shared)
    memo.get("a view", lambda: {"part": shared[:5]})
    memo.get("a closure", lambda: lambda: shared)
    assert memo.size == pytest.approx(2**20, rel=0.01)
    memo.get("one", megabyte)
    memo.get("two", megabyte)
    assert keys_in(memo) == ["one", "two"]
    assert memo.size == pytest.approx(2 * 2**20, rel=0.01)


def test_a_cache_never_keeps_more_alive_than_it_counts():
    memo, rng, arrays = Memo(4.5), np.random.default_rng(0), []

    def new_result():
        alive = [array for reference in arrays if (array := reference()) is not None]
        arrays.append(weakref.ref(own := megabyte()))
        return own, [array[:5] for array in alive if rng.random() < 0.3]

    for key in rng.integers(8, size=200):
        memo.get(key, new_result)
        if key == 0:
            memo.shrink(rng.uniform(0, memo.size))
        assert sum(reference() is not None for reference in arrays) * 2**20 <= memo.size


def test_namespaces_share_a_budget_and_no_results():
    one = Shelf(Memo(1))
    assert (one.get("key", lambda: 1), one.another().get("key", lambda: 2)) == (1, 2)
    assert one.get("key", lambda: 3) == 1


def test_a_footprint_is_near_what_the_allocator_reports():
    settings = settings_at("logistic?data=blobs&size=5000&degree=4&steps=300")

    def trained():
        return fit_by_solver(
            prepare(built_in(settings.data), settings.data, settings.need), settings
        )

    trained()
    tracemalloc.start()
    result = trained()
    gc.collect()
    allocated = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    measured = sum(size for _part, size in footprint(result, stop_at=Memo))
    assert measured == pytest.approx(allocated, rel=0.25)


def test_those_who_ask_at_once_share_one_computation_and_survive_its_failure():
    memo, calls = Memo(1), []

    def slow():
        calls.append(None)
        time.sleep(0.2)
        return 1 / (len(calls) - 1)

    with ThreadPoolExecutor(6) as pool:
        asked = [pool.submit(memo.get, "key", slow) for _ in range(6)]
    assert [job.result() for job in asked if not job.exception()] == [1] * 5
    assert len(calls) == 2
