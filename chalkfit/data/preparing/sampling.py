"""Splitting rows for testing, and drawing training sets of growing size."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from algorithms.arrays import Array, Indices, Mask
from chalkfit.data.builtin.catalog import SETS, drawn
from chalkfit.data.dataset import Dataset
from chalkfit.data.table import DataError
from chalkfit.settings.page import Settings

from .deriving import with_derived
from .pipeline import prepare

#: The share that is held out where the user does not choose one.
TEST_SHARE = 0.25
#: Enough to know a true error to about a third of a percentage point.
FRESH_ROWS = 20_000


def luck_of(rows: Indices, seed: int) -> Array:
    """A random number for each row. It goes by the row's number, so an edit changes no other."""
    return np.random.default_rng(seed).random(int(rows.max(initial=0)) + 1)[rows]


def held_out(data: Dataset, share: float, seed: int) -> Mask:
    """A seeded share of the rows, of each class alike. Editing one point reshuffles nothing."""
    rank = luck_of(data.rows, seed)
    mask = np.zeros(len(rank), dtype=bool)
    for rows in [np.flatnonzero(data.y == k) for k in range(len(data.classes))] or [
        np.arange(len(rank))
    ]:
        mask[rows[np.argsort(rank[rows])[: min(round(share * len(rows)), len(rows) - 1)]]] = True
    if not mask.any():
        raise DataError("too_few_rows", "There are too few rows to hold any out for testing.")
    return mask


@dataclass(frozen=True, eq=False)
class Population:
    """Rows to draw training sets from. The rows not drawn measure the error."""

    data: Dataset
    #: Whether the rows are a large new draw from the generator, rather than the data's own.
    fresh: bool

    @classmethod
    def behind(cls, data: Dataset, settings: Settings, rows: int = FRESH_ROWS) -> "Population":
        """The generator's own distribution where there is one, and otherwise the rows."""
        entry = SETS.get(settings.data.id)
        if entry is None or entry.size is None or settings.data.edits:
            return cls(data, False)
        source = drawn(settings.data.id, settings.data.seed + 10**6, rows, settings.data.noise)
        fresh = prepare(with_derived(source, settings.data.derived), settings.data, settings.need)
        return cls(fresh, True) if fresh.names == data.names else cls(data, False)

    def sizes(self, wanted: tuple[int, ...], least: int = 0) -> list[int]:
        """The training sizes that leave at least a quarter of the rows for testing."""
        sizes = [m for m in wanted if least <= m <= 0.75 * len(self.data.y)]
        if len(sizes) < 2:
            raise DataError(
                "too_few_rows",
                "{rows:,} rows are too few to compare training sets of several sizes with this "
                "many features and classes.",
                rows=len(self.data.y),
            )
        return sizes

    def samples(self, m: int, count: int, seed: int, least: int = 0) -> Iterator[Indices]:
        """Seeded training sets of m different rows, with at least so many of each class."""
        rng, y = np.random.default_rng([seed, m]), self.data.y
        classes = [np.flatnonzero(y == k) for k in range(len(self.data.classes))]
        for _ in range(count):
            sure = [rng.choice(rows, min(least, len(rows)), replace=False) for rows in classes]
            yield pd.unique(np.concatenate([*sure, rng.choice(len(y), m, replace=False)]))[:m]
