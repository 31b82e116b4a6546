"""A class must not run the server out of file descriptors."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from math import isfinite

import pytest

from benchmarks.student import seated
from devtools.server import ROOT, serving

pytestmark = pytest.mark.slow

LIMITED = """
import resource, sys
from streamlit.web.cli import main

resource.setrlimit(resource.RLIMIT_NOFILE, (256, int(sys.argv[1])))
main(["run", *sys.argv[2:]])
"""


async def class_of(server, count):
    async with AsyncExitStack() as room:
        students = [await room.enter_async_context(seated(server)) for _ in range(count)]
        return [await student.open("linear") for student in students]


@pytest.mark.parametrize(
    ("most", "students", "reloads"),
    [(4096, 70, 0), (256, 30, 3)],
    ids=["a low limit that may be raised, as on macOS", "reloads under one that may not"],
)
def test_every_student_gets_a_page(most, students, reloads):
    command = (sys.executable, "-c", LIMITED, f"{most}", str(ROOT / "app.py"))
    with (
        serving(command, "--server.disconnectedSessionTTL=600") as server,
        ThreadPoolExecutor(1) as thread,
    ):
        for _ in range(1 + reloads):
            assert all(
                map(isfinite, thread.submit(asyncio.run, class_of(server, students)).result())
            )
        assert "Too many open files" not in server.log.read_text()
