"""A class on one server: real websocket sessions on loopback, for a fixed number of changes."""

import asyncio
import random
import time
from urllib.parse import urlencode

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from devtools.server import Server, serving

from .latency import PAGES
from .report import row

STUDENTS, CHANGES, PAUSE = 120, 4, 10
TIMEOUT = 90


async def rerun(socket: ClientConnection, address: str, seed: int) -> float:
    """Seconds for one run with a new seed, which no cache can answer. An error is infinite."""
    page, _, query = address.partition("?")
    request = BackMsg()
    request.rerun_script.page_name = page
    request.rerun_script.query_string = f"{urlencode({'seed': seed})}&{query}"
    start, failed = time.perf_counter(), False
    await socket.send(request.SerializeToString())
    try:
        async with asyncio.timeout(TIMEOUT):
            while True:
                message = ForwardMsg.FromString(await socket.recv(decode=False))
                failed |= message.delta.new_element.HasField("exception")
                if message.HasField("script_finished"):
                    return np.inf if failed else time.perf_counter() - start
    except TimeoutError:
        return np.inf


async def student(server: Server, number: int, changes: int, pause: float) -> list[float]:
    """One student goes from page to page, changing a setting after each pause."""
    await asyncio.sleep(random.Random(number).uniform(0, pause))
    async with connect(
        f"ws://127.0.0.1:{server.port}/_stcore/stream",
        max_size=None,
        ping_interval=None,
        open_timeout=TIMEOUT,
        proxy=None,
    ) as socket:
        times = []
        for change in range(changes):
            times.append(
                await rerun(
                    socket, PAGES[(number + change) % len(PAGES)], 100 * number + change + 1
                )
            )
            await asyncio.sleep(max(pause - times[-1], 0))
        return times


async def lecture(server: Server, students: int) -> np.ndarray:
    """Every rerun's time."""
    return np.concatenate(
        await asyncio.gather(*(student(server, n + 2, CHANGES, PAUSE) for n in range(students)))
    )


def run() -> None:
    """One student first, then half the class, then all."""
    with serving() as server:
        asyncio.run(student(server, 0, len(PAGES), 0))  # imports every page
        alone = float(np.median(asyncio.run(student(server, 1, 2 * len(PAGES), 0))))
        for students in (STUDENTS // 2, STUDENTS):
            times = asyncio.run(lecture(server, students))
            slow, errors = (
                float(np.quantile(times, 0.95, method="higher")),
                int(np.isinf(times).sum()),
            )
            memory = psutil.Process(server.pid).memory_info().rss / 2**20
            row(
                f"{students} students, one process",
                f"p95 {1e3 * slow:.0f} ms, {errors} errors, {memory:.0f} MB",
                f"{1e3 * alone:.0f} ms, one student's median",
                "5 times, no errors, 1.5 GB",
                slow <= 5 * alone and not errors and memory < 1536,
            )
