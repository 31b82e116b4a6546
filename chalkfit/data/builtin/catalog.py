"""The built-in data sets. To add one, add a line to `SETS`."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from chalkfit.data.cache import SHARED_CACHE
from chalkfit.data.reading.values.column_types import is_prose
from chalkfit.data.source import Source
from chalkfit.data.table import DataError, Table
from chalkfit.i18n import N_
from chalkfit.paths import SITE
from chalkfit.settings.data import DataSettings

from . import generators


@dataclass(frozen=True)
class BuiltIn:
    """A built-in data set, with its default target and features."""

    title: str
    #: If the set has a `size`, this takes a random generator, a size and a noise level. Otherwise
    #: it takes no arguments.
    load: Callable[..., pd.DataFrame]
    size: int | None = None
    #: The default columns, by their place. The target is never a feature, even if it is listed.
    features: tuple[int, ...] = (0, 1)
    target: int = -1
    #: The negative and the positive class, for a page that takes two.
    pair: tuple[int, int] = (0, 1)


def bundled(file: str) -> Callable[[], pd.DataFrame]:
    """Return a function that loads a file from sample_data/."""
    return lambda: pd.read_csv(SITE / "sample_data" / file)


def from_scikit_learn(name: str, target: str, **options: bool) -> Callable[[], pd.DataFrame]:
    """Return a function that loads one of scikit-learn's small sets, with its classes named."""

    def load() -> pd.DataFrame:
        from sklearn import datasets  # slow to import

        bunch = getattr(datasets, f"load_{name}")(as_frame=True, **options)
        y = bunch.target
        if "target_names" in bunch:
            y = bunch.target_names.astype(str)[y]
        return bunch.data.assign(**{target: y})

    return load


SETS = {
    "houses": BuiltIn(N_("Houses"), generators.houses, 50, features=(0,)),
    "wave": BuiltIn(N_("A wave"), generators.wave, 20, features=(0,)),
    "bumps": BuiltIn(N_("A bumpy curve"), generators.bumps, 50, features=(0,)),
    "sales": BuiltIn(N_("Melons sold (counts)"), generators.sales, 80, features=(0,)),
    "exams": BuiltIn(N_("Study hours"), generators.exams, 60, features=(0,)),
    "far": BuiltIn(N_("Far, easy points"), generators.far_points, 110, features=(0,)),
    "melons": BuiltIn(N_("Good and bad melons"), bundled("melons.csv"), features=(4, 5)),
    "blobs": BuiltIn(N_("Two blobs"), generators.blobs, 200),
    "separable": BuiltIn(N_("Separable blobs"), generators.separable, 100),
    "moons": BuiltIn(N_("Moons"), generators.moons, 200),
    "circles": BuiltIn(N_("Circles"), generators.circles, 200),
    "xor": BuiltIn(N_("XOR"), generators.xor, 200),
    "grades": BuiltIn(N_("Four melon grades"), generators.grades, 200),
    "rotten": BuiltIn(N_("Fine and rotten melons"), generators.rotten, 1_000),
    "gaussian": BuiltIn(N_("Gaussian classes"), generators.gaussian_pair, 200),
    "skewed": BuiltIn(N_("Skewed classes"), generators.skewed_pair, 200),
    "outliers": BuiltIn(N_("Classes with outliers"), generators.outlier_pair, 200),
    "mail": BuiltIn(N_("English mail (model-written)"), bundled("mail.csv"), features=()),
    "mail-zh": BuiltIn(N_("Chinese mail (model-written)"), bundled("mail_zh.csv"), features=()),
    "words": BuiltIn(N_("Word counts in mail"), generators.word_counts, 40),
    "watermelons": BuiltIn(
        N_("Zhou's watermelons 3.0"), bundled("watermelons.csv"), features=tuple(range(8))
    ),
    "watermelons-2": BuiltIn(
        N_("Zhou's watermelons 3.0α"), lambda: bundled("watermelons.csv")().iloc[:, 6:]
    ),
    "portland": BuiltIn(N_("CS229's Portland houses"), bundled("portland.csv")),
    "penguins": BuiltIn(N_("Palmer penguins"), bundled("penguins.csv"), features=(2, 3), target=0),
    "bills": BuiltIn(N_("Penguins' bills"), bundled("penguins.csv"), features=(3, 0), target=2),
    "iris": BuiltIn(
        N_("Iris"), from_scikit_learn("iris", N_("species")), features=(2, 3), pair=(1, 2)
    ),
    "wine": BuiltIn(N_("Wine"), from_scikit_learn("wine", N_("cultivar")), features=(0, 6)),
    "cancer": BuiltIn(N_("Breast cancer"), from_scikit_learn("breast_cancer", N_("diagnosis"))),
    "digits": BuiltIn(
        N_("Handwritten digits"),
        from_scikit_learn("digits", N_("digit")),
        features=tuple(range(64)),
    ),
    "diabetes": BuiltIn(
        N_("Diabetes"),
        from_scikit_learn("diabetes", N_("progression"), scaled=False),
        features=(2, 8),
    ),
}


def built_in(settings: DataSettings) -> Source:
    """Return the built-in data set that the settings name."""
    if settings.id not in SETS:
        raise DataError("unknown_data", "There is no data set {name}.", name=[settings.id])
    entry = SETS[settings.id]
    recipe = (settings.seed, settings.size or entry.size, settings.noise) if entry.size else ()
    return SHARED_CACHE.get((settings.id, recipe), lambda: load_source(settings.id, *recipe))


def load_source(name: str, seed: int = 0, size: int = 0, noise: float = 0) -> Source:
    """Generate or load a built-in data set, without using the cache."""
    entry = SETS[name]
    frame = entry.load(np.random.default_rng(seed), size, noise) if entry.size else entry.load()
    if whole := [name for name, kind in frame.dtypes.items() if kind.kind in "iu"]:
        frame = frame.astype(dict.fromkeys(whole, float))
    return Source(
        Table(frame, np.arange(len(frame)) + 1),
        target=entry.target % frame.shape[1],
        features=entry.features,
        pair=entry.pair,
        built_in=True,
        cache=SHARED_CACHE,
        has_similar_scales=entry.size is not None,
        usable=tuple(j for j, name in enumerate(frame) if entry.size or not is_prose(frame[name])),
    )
