"""Caches that are bounded in bytes."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from chalkfit import limits

from .footprint import Footprint, footprint

T = TypeVar("T")


class Memo:
    """The most recently used results that fit a budget. Sessions may share one."""

    def __init__(self, megabytes: float) -> None:
        self.budget, self.bytes = megabytes * 2**20, 0
        self.results: dict[Hashable, tuple[Any, Footprint]] = {}
        #: How many results hold each large part. Its bytes count once.
        self.holders: Counter[int] = Counter()
        self.lock = Lock()
        self.computing: WeakValueDictionary[Hashable, Lock] = WeakValueDictionary()

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The result for this key. Whoever asks while it is being computed waits for it."""
        with self.lock:
            computing = self.computing.setdefault(key, Lock())
        with computing:
            with self.lock:
                if key in self.results:
                    self.results[key] = self.results.pop(key)
                    return self.results[key][0]
            result = compute()
            self.keep(key, result)
            return result

    def keep(self, key: Hashable, result: object) -> None:
        """Add a result, and drop the oldest until the rest fit. The latest always stays."""
        size = footprint((key, result), beyond=Memo)
        with self.lock:
            self.results[key] = result, size
            self.count(size, +1)
        self.shrink(self.budget, least=1)

    def shrink(self, size: float, least: int = 0) -> None:
        """Drop the oldest results until the rest take so many bytes, or are so few."""
        with self.lock:
            while self.bytes > size and len(self.results) > least:
                self.count(self.results.pop(next(iter(self.results)))[1], -1)

    def __reduce__(self) -> str:
        """A result that travels to another process joins that one's shared memo. No other may."""
        return "SHARED"

    def count(self, size: Footprint, sign: int) -> None:
        """Add a result's bytes, or take them off."""
        self.bytes += sign * size.small
        for part, length in size.large.items():
            held = self.holders[part]
            self.holders[part] += sign
            self.bytes += sign * length * (not held or not self.holders[part])
            if not self.holders[part]:
                del self.holders[part]


@dataclass(frozen=True, eq=False)
class Shelf:
    """One owner's part of a memo: the same key means something else on another shelf."""

    memo: Memo
    owner: object = field(default_factory=object)

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        """As `Memo.get`."""
        return self.memo.get((self.owner, key), compute)

    def another(self) -> "Shelf":
        """An empty shelf in the same memo."""
        return Shelf(self.memo)


#: The built-in sets and all that is computed from them, for every session.
SHARED = Memo(limits.SHARED_CACHE_MB)
