"""Measure how much memory an object keeps alive."""

import sys
from types import FunctionType, ModuleType

import numpy as np
import objsize
import pandas as pd

#: The search does not look inside these. A function keeps only its closure alive, and the others
#: report the size of all their contents.
SPECIAL_TYPES = (str, float, int, pd.DataFrame, pd.Series, pd.Index, FunctionType)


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
    return [(part, size_of(part)) for part in search.traverse_bfs(root)]


def size_of(part: object) -> int:
    """Return an object's own bytes. A DataFrame is slow to add up its columns by itself."""
    if isinstance(part, pd.DataFrame):
        columns = (column.memory_usage(index=False, deep=True) for _name, column in part.items())
        return part.index.memory_usage(deep=True) + sum(columns)
    return sys.getsizeof(part, 0)


def referents(*parts: object) -> list[object]:
    """Return what these objects refer to. By itself, objsize misses the array behind a view."""
    ordinary = [part for part in parts if not isinstance(part, SPECIAL_TYPES)]
    return [
        *objsize.default_get_referents(*ordinary),
        *(part.base for part in parts if isinstance(part, np.ndarray)),
        *(part.__closure__ for part in parts if isinstance(part, FunctionType)),
    ]
