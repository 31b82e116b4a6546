import gc
import time
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from chalkfit.data.builtin.catalog import built_in
from chalkfit.data.cache import Cache, CacheNamespace
from chalkfit.data.footprint import footprint
from chalkfit.data.preparing.pipeline import prepare
from chalkfit.models.glm.fitted import fit_by_solver
from devtools.scenes import settings_at


def megabyte():
    return np.zeros(2**17)


def keys_in(cache):
    return [key for key in cache.entries if isinstance(key, str)]


def test_the_least_recently_used_results_go_when_the_bytes_run_out():
    cache = Cache(3.5)
    first = cache.get("a", megabyte)
    dropped = weakref.ref(cache.get("b", megabyte))
    cache.get("c", megabyte)
    assert cache.get("a", megabyte) is first
    cache.get("d", megabyte)
    assert [key in cache.entries for key in "abcd"] == [True, False, True, True]
    assert dropped() is None
    cache.get("huge", lambda: np.zeros(2**20))
    assert keys_in(cache) == ["huge"]
    assert cache.size == pytest.approx(8 * 2**20, rel=0.01)


def test_an_array_counts_once_and_for_as_long_as_any_result_holds_it():
    cache, shared = Cache(2.5), megabyte()
    cache.get("itself", lambda: shared)
    cache.get("a view", lambda: {"part": shared[:5]})
    cache.get("a closure", lambda: lambda: shared)
    assert cache.size == pytest.approx(2**20, rel=0.01)
    cache.get("one", megabyte)
    cache.get("two", megabyte)
    assert keys_in(cache) == ["one", "two"]
    assert cache.size == pytest.approx(2 * 2**20, rel=0.01)


def test_a_cache_never_keeps_more_alive_than_it_counts():
    cache, rng, arrays = Cache(4.5), np.random.default_rng(0), []

    def new_result():
        alive = [array for reference in arrays if (array := reference()) is not None]
        arrays.append(weakref.ref(own := megabyte()))
        return own, [array[:5] for array in alive if rng.random() < 0.3]

    for key in rng.integers(8, size=200):
        cache.get(key, new_result)
        if key == 0:
            cache.shrink(rng.uniform(0, cache.size))
        assert sum(reference() is not None for reference in arrays) * 2**20 <= cache.size


def test_namespaces_share_a_budget_and_no_results():
    one = CacheNamespace(Cache(1))
    assert (one.get("key", lambda: 1), one.new_namespace().get("key", lambda: 2)) == (1, 2)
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
    measured = sum(size for _part, size in footprint(result, stop_at=Cache))
    assert measured == pytest.approx(allocated, rel=0.25)


def test_those_who_ask_at_once_share_one_computation_and_survive_its_failure():
    cache, calls = Cache(1), []

    def slow():
        calls.append(None)
        time.sleep(0.2)
        return 1 / (len(calls) - 1)

    with ThreadPoolExecutor(6) as pool:
        asked = [pool.submit(cache.get, "key", slow) for _ in range(6)]
    assert [job.result() for job in asked if not job.exception()] == [1] * 5
    assert len(calls) == 2
