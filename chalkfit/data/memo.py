"""A small cache that belongs to one object, and goes when that object does."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    """The few most recently used results. Sessions may share one, so it tolerates threads."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.results: dict[Hashable, Any] = {}

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The result for this key, computed only if it is not held."""
        result = self.results.pop(key, None)
        self.results[key] = result = compute() if result is None else result
        for old in list(self.results)[: -self.size]:
            self.results.pop(old, None)
        return result
