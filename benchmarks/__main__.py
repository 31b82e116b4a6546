"""Run all the benchmarks, or the ones named."""

import compileall
import sys
from importlib import import_module

from devtools.server import ROOT

from .report import head

PARTS = [
    "playback", "dragging", "latency", "fits", "large", "uploads", "limits", "text", "load",
    "memory", "marking", "checking", "live_class",
]  # fmt: skip

if __name__ == "__main__":
    for package in ("algorithms", "chalkfit"):  # as pip does when it installs them
        compileall.compile_dir(ROOT / package, quiet=1)
    head()
    for part in sys.argv[1:] or PARTS:
        import_module(f"benchmarks.{part}").run()
