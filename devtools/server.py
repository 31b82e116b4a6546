"""A real server on loopback, for the length of a block."""

import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

ROOT = Path(__file__).parents[1]
STREAMLIT = (sys.executable, "-m", "streamlit", "run")
APP = (*STREAMLIT, str(ROOT / "app.py"))


class Server(NamedTuple):
    """Where a server listens, its process, and what it prints."""

    url: str
    port: int
    pid: int
    log: Path

    @property
    def processes(self) -> list[psutil.Process]:
        """The server, and all that it has started."""
        server = psutil.Process(self.pid)
        return [server, *server.children(recursive=True)]

    @property
    def workers(self) -> list[psutil.Process]:
        """Those that compute, which have a lower priority."""
        return [one for one in self.processes if one.nice() > psutil.Process(self.pid).nice()]

    def wait_for_workers(self) -> None:
        """They start soon after the first page is opened, and are ready once they fall idle."""
        spent, deadline = -1.0, time.monotonic() + 90
        while not self.workers or spent != (
            spent := sum(sum(w.cpu_times()[:2]) for w in self.workers)
        ):
            if time.monotonic() > deadline:
                raise RuntimeError("The workers did not start.")
            time.sleep(0.4)

    def megabytes(self) -> float:
        """The memory that all those processes hold now. On Linux, shared pages count once."""
        sizes = [one.memory_full_info() for one in self.processes]
        return sum(getattr(size, "pss", size.rss) for size in sizes) / 2**20


def free_port() -> int:
    """A port that nothing listens on now."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port: int) -> bool:
    """Whether a server has opened this port."""
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def serving(
    command: Sequence[str] = APP, *flags: str, port: int = 0, folder: Path = ROOT
) -> AbstractContextManager[Server]:
    """A Streamlit command's server."""
    port = port or free_port()
    return listening(
        [*command, f"--server.port={port}", "--server.headless=true", *flags], port, folder
    )


@contextmanager
def listening(command: Sequence[str], port: int, folder: Path) -> Iterator[Server]:
    """Start a command, wait until it listens, and stop it afterwards with all that it started."""
    with tempfile.NamedTemporaryFile("w+") as log:
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
        try:
            deadline = time.monotonic() + 90
            while not is_listening(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise RuntimeError(f"The server did not start:\n{log.read()}")
                time.sleep(0.03)
            yield Server(f"http://127.0.0.1:{port}", port, process.pid, Path(log.name))
        finally:
            kill(process)


def kill(process: subprocess.Popen[bytes]) -> None:
    """End a process and all that it has started."""
    with suppress(psutil.NoSuchProcess):
        for member in psutil.Process(process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                member.kill()
    process.kill()
    process.wait()
