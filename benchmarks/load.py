"""A class on one server: real websocket sessions on loopback, for a fixed number of changes."""

import asyncio
import random
from collections.abc import Sequence
from contextlib import ExitStack

import numpy as np

from algorithms.arrays import Array
from devtools.server import Server, serving

from .latency import PAGES
from .report import row
from .student import seated

STUDENTS, CHANGES, PAUSE = 120, 6, 10


async def study(
    server: Server, number: int, changes: int, pause: float = 0, late: float = 0
) -> list[float]:
    """After each pause, type a seed of this number's own. Every third time, go to the next page."""
    await asyncio.sleep(late)
    async with seated(server) as student:
        times = []
        for change in range(changes):
            seed, page = 1_000 * number + change + 1, PAGES[(number + change // 3) % len(PAGES)]
            if change % 3:
                times.append(await student.type("Seed", seed))
            else:
                times.append(await student.open(f"{page}{'&' if '?' in page else '?'}seed={seed}"))
            await asyncio.sleep(max(pause - times[-1], 0))
        return times


async def lecture(
    servers: Sequence[Server], numbers: Sequence[int], changes: int = CHANGES
) -> Array:
    """Every rerun's time. Students with the same number make the same changes."""
    luck = random.Random(0)
    students = [
        study(servers[i // len(PAGES) % len(servers)], n, changes, PAUSE, luck.uniform(0, PAUSE))
        for i, n in enumerate(numbers)
    ]
    return np.concatenate(await asyncio.gather(*students))


def alone(server: Server) -> float:
    """One student's median, after a first round that imports every page."""
    asyncio.run(study(server, 0, 3 * len(PAGES)))
    return float(np.median(asyncio.run(study(server, 1, 6 * len(PAGES)))))


def report(what: str, times: Array, usual: float, servers: Sequence[Server]) -> None:
    """One class's line."""
    middle, slow = np.quantile(times, [0.5, 0.95], method="higher")
    errors, memory = int(np.isinf(times).sum()), sum(server.megabytes() for server in servers)
    row(
        what,
        f"median {1e3 * middle:.0f} ms, p95 {1e3 * slow:.0f} ms ({slow / usual:.1f} times), "
        f"{errors} errors, {memory:.0f} MB",
        f"{1e3 * usual:.0f} ms, one student's median",
        "5 times, no errors, 1.5 GB",
        bool(slow <= 5 * usual and not errors and memory < 1536),
    )


def run() -> None:
    """Classes of growing size, then the largest on two workers, and in a few groups."""
    own = range(2, 2 + STUDENTS)  # `alone` has used 0 and 1
    classes: list[tuple[str, Sequence[int], int]] = [
        *(("no two alike", own[: STUDENTS // part], 1) for part in (4, 2, 1)),
        ("no two alike, on two workers", own, 2),
        (
            f"in {len(PAGES)} groups that make the same changes",
            [2 + n % len(PAGES) for n in own],
            1,
        ),
    ]
    for what, numbers, workers in classes:
        with ExitStack() as stack:
            servers = [stack.enter_context(serving()) for _ in range(workers)]
            usual = min(map(alone, servers))
            times = asyncio.run(lecture(servers, numbers))
            report(f"{len(numbers)} students, {what}", times, usual, servers)
