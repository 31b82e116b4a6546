"""Standardizing columns for the optimizer, and turning its weights back into the user's units."""

from dataclasses import dataclass

import numpy as np

from .arrays import Array, blocks


@dataclass(frozen=True, eq=False)
class Scaling:
    """z = (x - center) / scale, behind a leading 1 if the model has an intercept."""

    center: Array
    scale: Array
    intercept: bool

    @classmethod
    def learn(
        cls, X: Array, standardize: bool, intercept: bool, row_weights: Array | None = None
    ) -> "Scaling":
        """Learn the scaling from X. Centering would add an intercept, so it needs one."""
        center: Array = np.zeros(X.shape[1])
        scale: Array = np.ones(X.shape[1])
        if standardize:
            shares = (np.ones(len(X)) if row_weights is None else row_weights) / len(X)
            if intercept:  # averaging differences keeps a constant column's mean exact
                center = X[0] + sum(shares[rows] @ (X[rows] - X[0]) for rows in blocks(len(X)))
            squares = (shares[rows] @ (X[rows] - center) ** 2 for rows in blocks(len(X)))
            scale = np.sqrt(sum(squares))
            scale[scale == 0] = 1
        return cls(center, scale, intercept)

    def design(self, X: Array) -> Array:
        """The matrix that the optimizer sees."""
        design = np.empty((len(X), self.intercept + X.shape[1]), order="F")
        design[:, : self.intercept] = 1
        for rows in blocks(len(X)):
            np.divide(X[rows] - self.center, self.scale, out=design[rows, self.intercept :])
        return design

    @property
    def to_user(self) -> Array:
        """The matrix that turns the optimizer's weights into weights on the user's columns."""
        if not self.intercept:
            return np.diag(1 / self.scale)
        matrix = np.diag(np.r_[1, 1 / self.scale])
        matrix[0, 1:] = -self.center / self.scale
        return matrix

    @property
    def from_user(self) -> Array:
        """The inverse of `to_user`."""
        if not self.intercept:
            return np.diag(self.scale)
        matrix = np.diag(np.r_[1, self.scale])
        matrix[0, 1:] = self.center
        return matrix


def with_ones(X: Array) -> Array:
    """Return X with a first column of ones."""
    design = np.empty((len(X), 1 + X.shape[1]), order="F")  # stored by column, which is faster here
    design[:, 0] = 1
    for rows in blocks(len(X)):
        design[rows, 1:] = X[rows]
    return design


def mean_of(X: Array) -> Array:
    """The column means. Averaging differences keeps a constant column's mean exact."""
    return X[0] + (X - X[0]).mean(axis=0)
