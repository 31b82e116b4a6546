"""Long computations say how far they are. Whoever is watching may end one, by raising."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Watcher = Callable[[float], None]

watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)
#: Where the part that is running begins and ends, as shares of the whole.
part: ContextVar[tuple[float, float]] = ContextVar("part", default=(0, 1))


@contextmanager
def watched_by(watch: Watcher) -> Iterator[None]:
    """Tell `watch` from time to time which share of the block is done."""
    tokens = watcher.set(watch), part.set((0, 1))
    try:
        yield
    finally:
        watcher.reset(tokens[0])
        part.reset(tokens[1])


def report(share: float) -> None:
    """This share of the running part is done."""
    if watch := watcher.get():
        low, high = part.get()
        watch(low + share * (high - low))


def tracked(items: Iterable[T], total: int) -> Iterator[T]:
    """The same items. The work on each is an equal part of the whole."""
    low, high = whole = part.get()
    for done, item in enumerate(items):
        part.set((low + (high - low) * done / total, low + (high - low) * (done + 1) / total))
        yield item
        report(1)
    part.set(whole)


@contextmanager
def portion(start: float, end: float) -> Iterator[None]:
    """The block is this stretch of the running part."""
    low, high = part.get()
    token = part.set((low + start * (high - low), low + end * (high - low)))
    try:
        yield
    finally:
        part.reset(token)
