"""Making freed memory go back to the system. Left alone, Arrow and glibc both keep it."""

import ctypes
import os
from contextlib import suppress

#: Options of glibc's `mallopt`.
TRIM_THRESHOLD, MMAP_THRESHOLD, ARENA_MAX = -1, -3, -8


def glibc(function: str, *arguments: int) -> None:
    """Other systems return large blocks by themselves."""
    with suppress(AttributeError, OSError, TypeError):
        getattr(ctypes.CDLL(None), function)(*arguments)


def share_one_heap() -> None:
    """Else each session's thread keeps a heap of its own, with up to 64 MB that nothing frees."""
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    glibc("mallopt", ARENA_MAX, 1)
    glibc("mallopt", MMAP_THRESHOLD, 8 << 20)
    glibc("mallopt", TRIM_THRESHOLD, 16 << 20)


def return_to_system() -> None:
    """Give back every free page."""
    glibc("malloc_trim", 0)
