"""Find features that contain the target, so that a good fit proves nothing."""

import numpy as np

from algorithms.arrays import Array, Indices
from algorithms.findings import Finding
from algorithms.scaling import with_ones
from chalkfit.data.dataset import Dataset
from chalkfit.data.reading.structure.summary_evidence import usual_digit

from .associations import sample_rows

#: With fewer rows, a perfect match can happen by chance.
ENOUGH_ROWS = 12
MOST_FEATURES = 100


def leakage_notes(data: Dataset) -> list[Finding]:
    """Return notes on features that reveal the target. Each names them in its `columns` field."""
    rows = sample_rows(data)
    if len(rows) < ENOUGH_ROWS or np.ptp(data.y[rows]) == 0:
        return []
    if alone := [
        name for name in [*data.columns][:MOST_FEATURES] if determines_target(data, name, rows)
    ]:
        return [
            Finding(
                "giveaway",
                "{columns} alone gives the target away. If it would not be known before the "
                "target is, leave it out.",
                columns=[name],
            )
            for name in alone[:3]
        ]
    if data.classes or not 0 < data.X.shape[1] <= min(MOST_FEATURES, len(rows) / 3):
        return []
    return copies_of_target(data, rows) or parts_of_target(data, rows)


def determines_target(data: Dataset, name: str, rows: Indices) -> bool:
    """Return whether the target is derived from this column, or follows from its values alone."""
    (values, levels), y = data.columns[name].at(rows), data.y[rows]
    if name in [parent.name for parent in data.forms[data.target.name].parents]:
        return True
    values, y = values[known := ~np.isnan(values)], y[known]
    if len(y) < ENOUGH_ROWS or np.ptp(y) == 0:
        return False
    if levels is not None:
        pairs = len(np.unique(np.column_stack([values, y]), axis=0))
        return 3 * pairs <= len(y) and pairs == len(np.unique(values))
    if not data.classes:
        return False
    ranges = np.array(
        sorted((own.min(), own.max()) for k in np.unique(y) for own in [values[y == k]])
    )
    return bool((ranges[1:, 0] > ranges[:-1, 1]).all())


def copies_of_target(data: Dataset, rows: Indices) -> list[Finding]:
    """Return notes on features that equal the target but for their unit or for rounding."""
    y, found = data.y[rows], []
    for feature, x in zip(data.features, data.X[rows].T, strict=True):
        if feature.indicator or np.ptp(x) == 0:
            continue
        r = np.corrcoef(x, y)[0, 1]
        is_close = r**2 > (0.9999 if len(data.features) == 1 else 0.998)
        if is_close or (r**2 > 0.9 and (is_rounded_from(x, y, r) or is_rounded_from(y, x, r))):
            found.append(
                Finding(
                    "giveaway",
                    "{columns} is nearly a copy of the target: their correlation is {r:.4f}. If it "
                    "would not be known before the target is, leave it out.",
                    columns=[feature.column], r=np.trunc(r * 1e4 + np.sign(r) * 1e-8) / 1e4,
                )
            )  # fmt: skip
    return found[:3]


def is_rounded_from(coarse: Array, fine: Array, r: float) -> bool:
    """Return whether `coarse` is monotonic in `fine`, and scatters just as rounding would."""
    step = np.diff(np.unique(coarse)).min()
    in_order = (np.diff(coarse[np.lexsort((np.sign(r) * coarse, fine))]) * np.sign(r) >= 0).all()
    scatter = coarse.std() * np.sqrt(1 - r**2) / (step / np.sqrt(12))
    return bool(in_order and 0.7 < scatter < 1.2 and len(np.unique(coarse)) < 0.8 * len(coarse))


def parts_of_target(data: Dataset, rows: Indices) -> list[Finding]:
    """Return a note if the target is a sum or a weighted sum of features, but for rounding."""
    X, y = data.X[rows], data.y[rows]
    scale = np.where(X.std(axis=0) > 0, X.std(axis=0), 1)
    design = with_ones((X - X.mean(axis=0)) / scale)
    weights = np.linalg.lstsq(design, y)[0]
    left, digit = y - design @ weights, usual_digit(y)
    if left.std() > 0.05 * y.std() or (
        np.abs(left).max() > 0.8 * digit and left.std() > 1e-3 * y.std()
    ):
        return []
    counts = np.abs(weights[1:]) > max(2 * left.std(), 1e-9 * y.std())
    parts = [
        *dict.fromkeys(f.column for f, used in zip(data.features, counts, strict=True) if used)
    ]
    if len(parts) < 2:
        return []
    if np.allclose((weights[1:] / scale)[counts], 1, atol=0.02):
        return [
            Finding(
                "computed_target",
                "The target {target} is the sum of {columns}, so the fit only finds that sum "
                "again.",
                target=[data.target.name], columns=parts,
            )
        ]  # fmt: skip
    return [
        Finding(
            "computed_target",
            "The target {target} is a weighted sum of {columns}, exactly but for rounding, so the "
            "fit only finds that formula again.",
            target=[data.target.name], columns=parts,
        )
    ]  # fmt: skip
