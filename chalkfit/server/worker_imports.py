"""Importing this module loads all that a worker needs.

On Linux one process does so, and every worker is a fork of it, which shares that memory.
"""

import gc
from importlib import import_module

from .allocator import keep_freed_memory
from .imports import import_views_and_libraries
from .worker import lower_priority

lower_priority(4)  # The imports take seconds, and must not slow the first page.
keep_freed_memory()
import_module("chalkfit.server.draft_job")
import_module("chalkfit.player.packed_result")
import_views_and_libraries()
gc.freeze()  # The collector then leaves this memory alone, so the forks go on sharing it.
