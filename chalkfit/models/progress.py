"""Long computations say how far they are. Whoever asked for the scene may be watching."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

watcher: ContextVar[Callable[[float, str], None] | None] = ContextVar("watcher", default=None)


def tracked(items: Iterable[T], total: int, doing: str) -> Iterator[T]:
    """The same items, reporting the share that is done after each."""
    for done, item in enumerate(items, start=1):
        yield item
        if report := watcher.get():
            report(min(done / total, 1), doing)
