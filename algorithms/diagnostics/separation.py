"""Whether some direction of theta improves the likelihood for ever.

A row's margin is its own class's score minus a rival's. If some theta makes every margin
positive, the classes are completely separated. If it makes none negative and some positive,
they are quasi-completely separated. Either way, doubling that theta does better still, so the
likelihood has no maximum. Counts are separated if some theta lowers the rate only where they are 0.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import scipy
from scipy import sparse

from algorithms.arrays import Array, Indices
from algorithms.checks import named
from algorithms.findings import Finding

from .collinearity import clearly_independent, lengths, null_space

#: The linear program starts on this many margins, and takes in as many more each round.
ROUND = 400
#: With more weights than this it is too slow to run just to shorten a list of columns.
FEW_WEIGHTS = 120


class Separation(NamedTuple):
    """How the classes are separated, and by which columns of the design matrix."""

    complete: bool
    columns: list[int]
    #: Whether it is zero counts that are set apart, and not classes.
    counts: bool = False


def separates(eta: Array, y: Array) -> bool:
    """Whether these scores put every row's own class strictly first."""
    if eta.ndim == 1:
        return bool(((2 * y - 1) * eta > 0).all())
    return bool(((eta * y).sum(axis=1) > np.where(y > 0, -np.inf, eta).max(axis=1)).all())


def find_separation(X: Array, y: Array, eta: Array, intercept: bool) -> Separation | None:
    """Return how the classes are separated, if they are. eta has the scores of Newton's method."""
    complete, truth = separates(eta, y), as_classes(y, reference=1)
    by_all = Separation(True, list(range(X.shape[1]))) if complete else None
    if complete and X.shape[1] * y[0].size > FEW_WEIGHTS:
        return by_all
    rows, rivals = np.nonzero(truth == 0)
    margins = Margins(X, rows, truth.argmax(axis=1)[rows], rivals, truth.shape[1])
    hardest = np.argsort(margins.of_scores(as_classes(eta)))
    if (theta := sparsest_direction(margins, hardest, complete, intercept)) is None:
        return by_all
    if complete:  # a small weight may only be widening the gap: try without each
        for j in np.argsort(np.abs(theta).max(axis=1)):
            without = theta * (np.arange(len(theta)) != j)[:, None]
            if (margins.of_scores(margins.X @ without) > 0).all():
                theta = without
    size = np.abs(theta).max(axis=1)
    return Separation(complete, np.flatnonzero(size > 1e-8 * size.max()).tolist())


def find_zero_counts(X: Array, y: Array) -> Separation | None:
    """A direction that leaves the score of every positive count alone, and lowers some others."""
    counted = X[y > 0]
    if clearly_independent(counted.T @ counted) or y.all():
        return None
    free = (
        null_space(counted) / lengths(counted.T @ counted) if len(counted) else np.eye(X.shape[1])
    )
    moves = np.unique((X[y == 0] @ free.T).round(9), axis=0)
    if not moves.any():
        return None
    result = scipy.optimize.linprog(
        moves.sum(axis=0), A_ub=moves, b_ub=np.zeros(len(moves)), bounds=(-1, 1)
    )
    if not result.success or result.fun > -1e-6:
        return None
    size = np.abs(result.x @ free)
    return Separation(False, np.flatnonzero(size > 1e-6 * size.max()).tolist(), counts=True)


def separated(separation: Separation, names: Sequence[str], intercept: bool) -> Finding:
    """Return the finding that the likelihood has no maximum."""
    columns = named(separation.columns, names, intercept)
    if separation.counts:
        return Finding(
            "separation",
            "Every count is 0 in a group that {columns} sets apart. Its best rate is 0, which no "
            "finite weight gives, so the likelihood has no maximum.",
            columns=columns,
            complete=False,
        )
    if separation.complete:
        return Finding(
            "separation",
            "The classes are completely separated by {columns}. Larger weights always fit "
            "better, so the likelihood has no maximum and the weights grow without end.",
            columns=columns,
            complete=True,
        )
    return Finding(
        "separation",
        "The classes are quasi-completely separated by {columns}: some rows can be told apart "
        "without any error. The likelihood has no maximum and some weights grow without end.",
        columns=columns,
        complete=False,
    )


def as_classes(values: Array, reference: float = 0) -> Array:
    """One column per class. Of two classes, the first has the score 0 and the indicator 1 - y."""
    return values if values.ndim == 2 else np.column_stack([reference * (1 - values), values])


class Margins(NamedTuple):
    """Every pair of a row and a class that is not its own."""

    X: Array
    rows: Indices
    own: Indices
    rivals: Indices
    n_classes: int

    def of_scores(self, scores: Array) -> Array:
        """The margins, given each row's score for each class."""
        return scores[self.rows, self.own] - scores[self.rows, self.rivals]

    def signs(self, pairs: Indices | slice) -> sparse.csr_array:
        """For each pair, +1 under its own class and -1 under the rival."""
        identity = sparse.eye_array(self.n_classes, format="csr")
        return identity[self.own[pairs]] - identity[self.rivals[pairs]]

    def matrix(self, pairs: Indices) -> Array:
        """A such that these pairs' margins are A @ theta.ravel()."""
        outer = self.X[self.rows[pairs], :, None] * self.signs(pairs).toarray()[:, None, :]
        return outer.reshape(len(pairs), -1)

    def mean(self) -> Array:
        """The row a such that the mean of all margins is a @ theta.ravel()."""
        per_row = sparse.eye_array(len(self.X), format="csr")[self.rows].T @ self.signs(slice(None))
        return (per_row.T @ self.X).T.ravel() / len(self.rows)


def sparsest_direction(
    margins: Margins, hardest: Indices, complete: bool, intercept: bool
) -> Array | None:
    """The separating theta of least total size, which tends to use few columns; or None.

    The linear program sees the hardest margins first, then any that its answer violates.
    """
    least = 1.0 if complete else 0.0
    n, K = margins.X.shape[1], margins.n_classes
    cost = np.ones((n, K))
    cost[:intercept] = 0
    pairs, mean = hardest[:ROUND], margins.mean()
    while True:
        A = sparse.csr_array(np.vstack([margins.matrix(pairs), mean]))
        floor = np.r_[np.full(len(pairs), least), 1]
        # theta = up - down with both nonnegative, which makes its size linear.
        result = scipy.optimize.linprog(
            np.tile(cost.ravel(), 2), A_ub=sparse.hstack([-A, A]), b_ub=-floor
        )
        if not result.success:
            return None
        up, down = result.x.reshape(2, n, K)
        slack = margins.of_scores(margins.X @ (up - down)) - least
        violated = np.setdiff1d(np.flatnonzero(slack < -1e-7), pairs)
        if not len(violated):
            return up - down
        pairs = np.r_[pairs, violated[np.argsort(slack[violated])[:ROUND]]]
