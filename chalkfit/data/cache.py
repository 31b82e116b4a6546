"""The cache of computed results. Its limit is a number of bytes."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from threading import Condition
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache, cached

from chalkfit import limits

from .footprint import footprint

T = TypeVar("T")
#: A part of a result that has at least this many bytes gets an entry of its own.
LARGE_PART = 10_000


class Entry(NamedTuple):
    """A cached value. Its `size` in bytes leaves out the large parts, which are entries too."""

    value: Any
    size: int
    large_parts: dict[Hashable, "Entry"]


class Cache:
    """Keep the most recently used results that fit a limit. Threads may share one cache.

    Many results refer to the same large arrays. Each such array is an entry of its own, so its
    bytes count once. It is marked as used after the result that refers to it. Therefore it is
    never dropped before that result, and the cache never counts too few bytes.

    Parameters
    ----------
    megabytes : float
        The limit. The latest result stays even if it is larger than that.

    Attributes
    ----------
    limit : float
        The limit in bytes.
    entries : cachetools.LRUCache
        The results and their large parts.

    Examples
    --------
    >>> cache = Cache(megabytes=1)
    >>> cache.get("answer", lambda: 42)
    42
    >>> cache.get("answer", lambda: 0)
    42
    """

    def __init__(self, megabytes: float) -> None:
        self.limit = megabytes * 2**20
        self.entries: LRUCache[Hashable, Entry] = LRUCache(math.inf, lambda entry: entry.size)
        self.lock = Condition()
        remember = cached(self.entries, key=lambda key, _compute: key, condition=self.lock)
        self.entry_for = remember(compute_entry)

    @property
    def size(self) -> float:
        """The number of bytes that the cache keeps alive."""
        return self.entries.currsize

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Return the result for this key. If another thread is computing it, wait for that one."""
        entry = self.entry_for(key, compute)
        whole_size = entry.size + sum(part.size for part in entry.large_parts.values())
        with self.lock:
            self.entries.update(entry.large_parts)
            self.shrink(max(self.limit, whole_size))
        return entry.value

    def shrink(self, size: float) -> None:
        """Drop the least recently used entries until the rest take at most `size` bytes."""
        with self.lock:
            while self.entries and self.size > size:
                self.entries.popitem()

    def __reduce__(self) -> str:
        """Pickle a cache as a reference to the shared cache of the receiving process.

        Pickling any other cache raises an error, so an upload cannot be sent to a worker.
        """
        return "SHARED_CACHE"


def compute_entry(key: Hashable, compute: Callable[[], Any]) -> Entry:
    """Compute a result and measure it."""
    value = compute()
    parts = footprint((key, value), stop_at=Cache)
    large_parts: dict[Hashable, Entry] = {
        (Entry, id(part)): Entry(part, size, {}) for part, size in parts if size >= LARGE_PART
    }
    return Entry(value, sum(size for _part, size in parts if size < LARGE_PART), large_parts)


@dataclass(frozen=True, eq=False)
class CacheNamespace:
    """One owner's keys in a cache. The same key in another namespace names another result."""

    cache: Cache
    owner: object = field(default_factory=object)

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Return the result for this key, and compute it if the cache does not have it."""
        return self.cache.get((self.owner, key), compute)

    def new_namespace(self) -> "CacheNamespace":
        """Return a new, empty namespace in the same cache."""
        return CacheNamespace(self.cache)


#: The built-in data sets and everything computed from them. All sessions use this cache.
SHARED_CACHE = Cache(limits.SHARED_CACHE_MB)
