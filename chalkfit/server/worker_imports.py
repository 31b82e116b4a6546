"""Importing this module loads all that a worker needs.

On Linux one process does so, and every worker is a fork of it, which shares that memory.
"""

import os
from importlib import import_module

from .allocator import keep_pages
from .imports import import_all_views

os.environ.update(dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1"))
keep_pages()
import_module("chalkfit.server.draft_job")
import_module("chalkfit.player.packed_result")
import_all_views()
