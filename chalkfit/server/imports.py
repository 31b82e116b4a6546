"""Import the app in two stages: what the first picture needs, and then everything else.

Two threads that import the same large package can each get it half finished. So all of this
happens under one lock, and code that may import something waits for the second stage.
"""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from types import ModuleType

from threadpoolctl import threadpool_limits

#: Code that the first page loads imports these only when it uses them.
SLOW_LIBRARIES = (
    "clevercsv", "scipy.linalg", "scipy.ndimage", "scipy.optimize", "scipy.stats",
    "sklearn.datasets", "sklearn.metrics",
)  # fmt: skip

LOCK = threading.RLock()


@contextmanager
def importing() -> Iterator[None]:
    """Run imports. Their objects are never freed, so the garbage collector can skip them."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(10_000)  # A full collection stops every session for 0.2 s.
        gc.enable()
    # Sessions and workers already fill the cores, so threads for linear algebra only collide.
    threadpool_limits(1)


@cache
@importing()
def import_first_page() -> None:
    """Import the interface, and compute the first page's picture, which imports its view."""
    import_module("chalkfit.ui.app")
    import_module("chalkfit.ui.results.page")
    settings = import_module("chalkfit.topics.start").TOPIC.settings()
    import_module("chalkfit.server.results").packed_result_of(settings, None)


@cache
@importing()
def import_all_views() -> None:
    """Import every view, and the libraries that they use."""
    for topic in import_module("chalkfit.topics.catalog").TOPICS.values():
        list(topic.views)
    for name in SLOW_LIBRARIES:
        import_module(name)


def imported(name: str) -> ModuleType:
    """Return one of our modules, after both stages. Any thread may then use it."""
    with LOCK:
        import_first_page()
        import_all_views()
        return import_module(name)
