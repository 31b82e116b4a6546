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

LOCK = threading.Lock()


@contextmanager
def without_garbage_collection() -> Iterator[None]:
    """Pause the garbage collector, which would only slow the imports."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@cache
@without_garbage_collection()
def import_interface() -> None:
    """Import the interface, and compute the first page's picture, which imports its view."""
    import_module("chalkfit.ui.app")
    import_module("chalkfit.ui.results.page")
    settings = import_module("chalkfit.topics.start").TOPIC.settings()
    import_module("chalkfit.server.results").packed_result_of(settings, None)
    # The collector can skip all this for ever. After the second stage it must not do the same,
    # because sessions exist by then, and they would never be freed.
    gc.freeze()
    gc.set_threshold(10_000)  # A full collection stops every session for a moment.


@cache
@without_garbage_collection()
def import_views_and_libraries() -> None:
    """Import every view, and the slow libraries."""
    for topic in import_module("chalkfit.topics.catalog").TOPICS.values():
        list(topic.views)
    for name in SLOW_LIBRARIES:
        import_module(name)
    # Sessions already fill the cores, so threads for linear algebra would only collide.
    threadpool_limits(1)


def after_first_stage(name: str = "chalkfit.ui.app") -> ModuleType:
    """Return one of our modules, when the first page can be drawn."""
    with LOCK:
        import_interface()
        return import_module(name)


def after_both_stages(name: str) -> ModuleType:
    """Return one of our modules, when everything is imported. Any thread may then use it."""
    with LOCK:
        import_interface()
        import_views_and_libraries()
        return import_module(name)
