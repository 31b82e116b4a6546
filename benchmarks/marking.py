"""Marking a class of 120 on five exercises, beside making just their distinct fits."""

import json
import time

import numpy as np

from chalkfit.courses.built_in import built_in
from chalkfit.courses.marking import mark
from chalkfit.data.cache import SHARED_CACHE
from chalkfit.data.uploads.upload import Upload
from chalkfit.server.imports import import_views_and_libraries
from chalkfit.settings.page import Settings
from chalkfit.topics.catalog import Result, compute

from .report import row

STUDENTS = 120


def handed_in(student: int) -> tuple[str, bytes]:
    """A file with one of a few tries at each goal."""
    rng = np.random.default_rng(student)
    answers = {
        "by-hand": f"linear?v=1&view=hand&hand={rng.integers(85, 105)}_175",
        "log-odds": 2.0,
        "recall": f"logistic?v=1&view=threshold&data=blobs&threshold={rng.integers(5, 40) / 100}",
        "laplace": 0.9,
        "code": "multiclass?v=1&view=design&code=exhaustive",
    }
    file = {"format": "chalkfit-answers", "version": 1, "student": f"s{student}"}
    return f"{student}.json", json.dumps(file | {"answers": answers}).encode()


def run() -> None:
    """Both start with everything imported, and nothing cached."""
    import_views_and_libraries()
    fitted: list[Settings] = []

    def noting(settings: Settings, upload: Upload | None) -> Result:
        fitted.append(settings)
        return compute(settings, upload)

    course, files = built_in("zhou"), [*map(handed_in, range(STUDENTS))]
    start = time.perf_counter()
    marks = mark(course, files, noting)
    ours = time.perf_counter() - start
    SHARED_CACHE.shrink(0)
    start = time.perf_counter()
    for settings in (distinct := set(fitted)):
        compute(settings)
    fits = time.perf_counter() - start
    row(
        f"Marking {len(marks.table)} students on {len(course.exercises)} exercises",
        f"{ours:.1f} s ({ours / fits:.2f} times)", f"{fits:.1f} s, their {len(distinct)} fits",
        "1.25 times", ours <= 1.25 * fits,
    )  # fmt: skip
