"""Progress reports of long computations. A watcher can cancel one by raising an exception."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

T = TypeVar("T")
Watcher = Callable[[float], None]


class Task(NamedTuple):
    """A part of a computation. It runs from `low` to `high`, which are shares of the whole."""

    watch: Watcher = lambda _share: None
    low: float = 0
    high: float = 1

    def at(self, share: float) -> float:
        """Convert a share of this task to a share of the whole."""
        return self.low + share * (self.high - self.low)

    def part(self, start: float, end: float) -> "Task":
        """Return the task that lies between two shares of this one."""
        return Task(self.watch, self.at(start), self.at(end))


current = ContextVar("task", default=Task())  # noqa: B039 (a Task is immutable)


@contextmanager
def running(task: Task) -> Iterator[None]:
    """Make this the current task inside the block."""
    token = current.set(task)
    try:
        yield
    finally:
        current.reset(token)


def watched_by(watch: Watcher) -> AbstractContextManager[None]:
    """Call `watch` from time to time with the share of the block that is done."""
    return running(Task(watch))


def portion(start: float, end: float) -> AbstractContextManager[None]:
    """Count the block as the work between two shares of the current task."""
    return running(current.get().part(start, end))


def report(share: float) -> None:
    """Tell the watcher that this share of the current task is done."""
    task = current.get()
    task.watch(task.at(share))


def tracked(items: Iterable[T], total: int) -> Iterator[T]:
    """Yield the items, and count the work on each as an equal part of the current task."""
    whole = current.get()
    for done, item in enumerate(items):
        current.set(whole.part(done / total, (done + 1) / total))
        yield item
        report(1)
    current.set(whole)
