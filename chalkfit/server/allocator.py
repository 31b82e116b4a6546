"""Decide when freed memory goes back to the system. By default, Arrow and glibc both keep it."""

import ctypes
import os
from contextlib import suppress

#: These are options of glibc's `mallopt`.
TRIM_THRESHOLD, MMAP_THRESHOLD, ARENA_MAX = -1, -3, -8


def glibc(function: str, *arguments: int) -> None:
    """Call a function of glibc. Other C libraries lack it, and return large blocks anyway."""
    with suppress(AttributeError, OSError, TypeError):
        getattr(ctypes.CDLL(None), function)(*arguments)


def share_one_heap() -> None:
    """Make all threads use one heap. A heap of each session's own would keep up to 64 MB."""
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    glibc("mallopt", ARENA_MAX, 1)
    glibc("mallopt", MMAP_THRESHOLD, 8 << 20)
    glibc("mallopt", TRIM_THRESHOLD, 16 << 20)


def keep_freed_memory() -> None:
    """Keep the memory of freed arrays. By default, a worker's next job must ask for it again."""
    glibc("mallopt", MMAP_THRESHOLD, 4 << 20)
    glibc("mallopt", TRIM_THRESHOLD, 16 << 20)


def return_to_system() -> None:
    """Return every free page of the heap to the system."""
    glibc("malloc_trim", 0)
