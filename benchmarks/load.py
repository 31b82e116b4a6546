"""A class on one server: real websocket sessions on loopback, for a fixed number of changes."""

import asyncio
import random
from collections.abc import Sequence
from math import cos, sin

import numpy as np

from algorithms.arrays import Array
from devtools.server import Server, serving

from .latency import PAGES
from .report import row
from .student import Student, seated

STUDENTS, CHANGES, PAUSE = 120, 6, 10
DRAGGERS, DRAGS = 30, 10


async def study(
    server: Server, number: int, changes: int, pause: float = 0, late: float = 0
) -> list[float]:
    """After each pause: open the next page, nudge a dial, or type a seed, all on one's own data."""
    await asyncio.sleep(late)
    async with seated(server) as student:
        times = []
        for change in range(changes):
            seed, page = 1_000 * number + change + 1, PAGES[(number + change // 3) % len(PAGES)]
            if change % 3 == 0:
                times.append(await student.open(f"{page}{'&' if '?' in page else '?'}seed={seed}"))
            elif change % 3 == 1:  # as a key does: one draft, and the release
                times.append(await student.drag(lambda _t: {"tool": "noise", "value": 1.25}, 0))
            else:
                times.append(await student.type("Seed", seed))
            await asyncio.sleep(max(pause - times[-1], 0))
        return times


async def lecture(server: Server, numbers: Sequence[int], changes: int = CHANGES) -> Array:
    """Every wait. Students with the same number make the same changes."""
    luck = random.Random(0)
    students = [study(server, n, changes, PAUSE, luck.uniform(0, PAUSE)) for n in numbers]
    return np.concatenate(await asyncio.gather(*students))


def alone(server: Server) -> float:
    """One student's median, after a first round that imports every page."""
    asyncio.run(study(server, 0, 3 * len(PAGES)))
    server.wait_for_workers()
    return float(np.median(asyncio.run(study(server, 1, 6 * len(PAGES)))))


def report(what: str, times: Array, usual: float, server: Server, more: str = "") -> None:
    """One class's line."""
    middle, slow = np.quantile(times, [0.5, 0.95], method="higher")
    errors, memory = int(np.isinf(times).sum()), server.megabytes()
    row(
        what,
        f"median {1e3 * middle:.0f} ms, p95 {1e3 * slow:.0f} ms ({slow / usual:.1f} times), "
        f"{errors} errors, {memory:.0f} MB{more}",
        f"{1e3 * usual:.0f} ms, one student's median",
        "5 times, no errors, 1.5 GB",
        bool(slow <= 5 * usual and not errors and memory < 1536),
    )


async def dragging(server: Server, number: int) -> tuple[list[float], Student]:
    """Drag a point of this number's own data for two to four seconds, again and again."""
    luck = random.Random(number)
    page, x, y = [("linear?", 1.2, 130), ("logistic?data=blobs&", 0, 0)][number % 2]
    await asyncio.sleep(luck.uniform(0, 3))
    async with seated(server) as student:
        await student.open(f"{page}seed={number}")
        times = []
        for mark in range(1, DRAGS + 1):

            def circle(t: float, mark: int = mark) -> dict[str, object]:
                return {"tool": "move", "mark": mark, "x": x + cos(t) / 2, "y": y + sin(t)}

            times.append(await student.drag(circle, luck.uniform(2, 4)))
        return times, student


async def all_dragging(server: Server, numbers: range) -> tuple[Array, list[Student]]:
    """Every wait from a release to its scene."""
    times, students = zip(
        *await asyncio.gather(*(dragging(server, n) for n in numbers)), strict=True
    )
    return np.concatenate(times), list(students)


def draggers() -> None:
    """A growing queue would make late drafts slower than early ones."""
    with serving() as server:
        alone(server)
        usual = np.median([asyncio.run(all_dragging(server, range(n, n + 1)))[0] for n in (1, 2)])
        times, students = asyncio.run(all_dragging(server, range(3, 3 + DRAGGERS)))
        thirds = [np.array_split(student.drafts, 3) for student in students]
        early, _, late = (
            1e3 * np.median(np.concatenate(part)) for part in zip(*thirds, strict=True)
        )
        tabs = 1e3 * np.quantile(np.concatenate([student.tabs for student in students]), 0.95)
        more = f"; a draft {early:.0f} ms at first, {late:.0f} ms at last; tabs p95 {tabs:.0f} ms"
        report(f"{DRAGGERS} students dragging, release to scene", times, float(usual), server, more)


def run() -> None:
    """A small class, the largest three times and once in a few groups, and a class that drags."""
    own = range(2, 2 + STUDENTS)  # `alone` has used 0 and 1
    groups = f"in {len(PAGES)} groups that make the same changes"
    classes: list[tuple[str, Sequence[int]]] = [
        *(("no two alike", own[: STUDENTS // part]) for part in (2, 1, 1, 1)),
        (groups, [2 + n % len(PAGES) for n in own]),
    ]
    for what, numbers in classes:
        with serving() as server:
            usual = alone(server)
            report(
                f"{len(numbers)} students, {what}",
                asyncio.run(lecture(server, numbers)),
                usual,
                server,
            )
    draggers()
