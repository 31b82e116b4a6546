"""Which columns are combinations of others."""

from collections.abc import Sequence

import numpy as np

from algorithms.arrays import EPSILON, Array
from algorithms.checks import named
from algorithms.findings import Finding


def null_space(X: Array) -> Array:
    """Rows v with X v = 0, after scaling X's columns to length 1 so that units do not matter."""
    m, n = X.shape
    gram = X.T @ X
    _, sizes, axes = np.linalg.svd(np.linalg.qr(X / lengths(gram), mode="r"))
    # Cut near machine precision: a polynomial of degree 10 can be independent by only 1e-10.
    rank = int((sizes > 8 * EPSILON * max(n, m**0.5) * sizes[0]).sum())
    return axes[rank:]


def clearly_independent(gram: Array) -> bool:
    """A quick test on X^T X. If it passes, the slower `null_space` is not needed."""
    return gram_condition(gram) < 1e10


def gram_condition(gram: Array) -> float:
    """The condition number of X^T X, with X's columns scaled to length 1."""
    scale = lengths(gram)
    curvatures = np.linalg.eigvalsh(gram / scale / scale[:, None])
    return float(curvatures[-1] / curvatures[0]) if curvatures[0] > 1e-100 else np.inf


def lengths(gram: Array) -> Array:
    """Each column's length, or 1 for a column of zeros."""
    length = np.sqrt(np.diag(gram))
    return np.where(length > 0, length, 1)


def involved(directions: Array) -> list[int]:
    """The columns that take part in any of these unit directions."""
    return np.flatnonzero((np.abs(directions) > 1e-6).any(axis=0)).tolist()


def aliased(null: Array) -> list[int]:
    """The columns that R would leave out: each is a combination of those before it."""
    found: list[int] = []
    for j in reversed(involved(null)):
        if np.linalg.matrix_rank(null[:, [*found, j]], tol=1e-6) > len(found):
            found.append(j)
    return sorted(found)


def collinear(null: Array, names: Sequence[str], intercept: bool) -> Finding:
    """Return the finding that the design matrix has dependent columns."""
    size = null.shape[1]
    columns = named(involved(null), names, intercept)
    facts = {"columns": columns, "rank": size - len(null), "size": size}
    if len(columns) <= len(null):
        return Finding(
            "collinear",
            "No variation in {columns}: XᵀX has rank {rank} of {size} and no inverse. "
            "The data cannot determine a weight for a constant column.",
            **facts,
        )
    return Finding(
        "collinear",
        "The columns {columns} are collinear: XᵀX has rank {rank} of {size} and no inverse. "
        "Many weights fit equally well, so trust the predictions and not the single weights.",
        **facts,
    )
