"""How much memory a result keeps alive."""

import gc
import sys
from types import FunctionType, ModuleType
from typing import NamedTuple

import numpy as np
import pandas as pd

LARGE = 10_000


class Footprint(NamedTuple):
    """Bytes. Results often share their large parts, so each of those is listed by identity."""

    small: int
    large: dict[int, int]


def footprint(result: object, beyond: type) -> Footprint:
    """Add up all that a result refers to, short of code and of objects of the type `beyond`.

    A pandas table counts as if it owned exactly its own rows, even where it is a view.
    """
    sizes: dict[int, int] = {}
    waiting = [result]
    while waiting:
        part = waiting.pop()
        if id(part) in sizes or isinstance(part, (type, ModuleType, beyond)):
            continue
        is_table = isinstance(part, (pd.DataFrame, pd.Series, pd.Index))  # these count their parts
        sizes[id(part)] = sys.getsizeof(part, 0)
        if isinstance(part, np.ndarray):
            waiting.append(part.base)
        elif isinstance(part, FunctionType):
            waiting.append(part.__closure__)
        elif not is_table:
            waiting += gc.get_referents(part)
    large = {part: size for part, size in sizes.items() if size >= LARGE}
    return Footprint(sum(sizes.values()) - sum(large.values()), large)
