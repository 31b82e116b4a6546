"""Measure how much memory an object keeps alive."""

import sys
from collections.abc import Iterator
from types import FunctionType, ModuleType

import numpy as np
import objsize
import pandas as pd

#: These report the size of all their contents, so the search need not look inside them.
SELF_MEASURED = (str, float, int, pd.DataFrame, pd.Series, pd.Index)


def footprint(root: object, stop_at: type) -> list[tuple[object, int]]:
    """Return each object that `root` keeps alive, with its size in bytes.

    Classes, modules and instances of `stop_at` are left out. A pandas table counts as if it owned
    exactly its own rows, even when it is a view of a larger table.
    """
    search = objsize.ObjSizeSettings(
        get_referents_func=referents,
        filter_func=lambda part: not isinstance(part, (type, ModuleType, stop_at)),
        exclude_modules_globals=False,
    )
    return [(part, sys.getsizeof(part, 0)) for part in search.traverse_bfs(root)]


def referents(*parts: object) -> Iterator[object]:
    """Yield what these objects refer to. By itself, objsize would miss the array behind a view."""
    for part in parts:
        if isinstance(part, np.ndarray):
            yield part.base
        elif isinstance(part, FunctionType):
            yield part.__closure__
        elif not isinstance(part, SELF_MEASURED):
            yield from objsize.default_get_referents(part)
