"""Sessions take turns to compute.

Python runs one thread at a time. Ten scenes computed at once all arrive late, and the switching
itself costs time. In a line, the first arrives as early as it would alone.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock


class Turn:
    """One job's place in the line."""

    def __init__(self) -> None:
        self.begun, self.ended, self.deadline = Event(), Event(), 0.0


class Turns:
    """First come, first served. A job that outlasts its turn goes on beside the next ones."""

    def __init__(self, seconds: float) -> None:
        self.seconds, self.lock = seconds, Lock()
        self.last: Turn | None = None

    @contextmanager
    def take(self) -> Iterator[None]:
        """Wait for the job before this one to end, or to use up its turn."""
        mine = Turn()
        with self.lock:
            before, self.last = self.last, mine
        if before:
            before.begun.wait()
            before.ended.wait(before.deadline - time.monotonic())
        mine.deadline = time.monotonic() + self.seconds
        mine.begun.set()
        try:
            yield
        finally:
            mine.ended.set()
