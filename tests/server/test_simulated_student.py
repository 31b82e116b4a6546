"""The benchmarks' student speaks as the player does, and must change when the player does."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from math import isfinite

from benchmarks.load import study


def test_it_opens_a_page_turns_a_dial_and_types_a_seed(server):
    with ThreadPoolExecutor(1) as thread:  # Playwright may be running a loop in this one
        waits = thread.submit(asyncio.run, study(server, 0, 3)).result()
    assert [isfinite(wait) for wait in waits] == [True, True, True]
