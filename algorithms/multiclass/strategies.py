"""Many classes from binary classifiers: train one per column of a code, and decode.

One-vs-one and one-vs-rest are codes too, so all three strategies share one mechanism.
"""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logit
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin, clone
from sklearn.utils import check_random_state, get_tags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted, validate_data

from algorithms.arrays import EPSILON, Array, Indices, Labels
from algorithms.checks import require
from algorithms.findings import Finding
from algorithms.labels import encode_classes

from . import code_design, codes
from .decoding import DECODINGS, decode, scores, tie_breaker

CODES = ("auto", "exhaustive", "dense", "sparse")


class CodedClassifier(MetaEstimatorMixin, ClassifierMixin, BaseEstimator):
    """What the three strategies share: one classifier for each column of a code, and decoding."""

    estimator: Any
    decoding: str

    def _code(self, k: int) -> Indices:
        raise NotImplementedError

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train a copy of the base estimator on each column's split."""
        require(self.decoding in DECODINGS, f"decoding must be one of {DECODINGS}", self.decoding)
        features, labels = validate_data(self, X, y, **self._accepted())
        self.classes_, index = encode_classes(labels)
        self.code_ = self._code(len(self.classes_))
        code_design.require_valid(self.code_, [str(label) for label in self.classes_])
        self.estimators_ = list(
            train_columns(self.estimator, self.code_, self._rows(X, features), index)
        )
        self.findings_ = code_design.redundancies(self.code_) + column_findings(self.estimators_)
        return self

    def margins(self, X: ArrayLike) -> Array:
        """Each classifier's signed confidence, one column each."""
        rows = self._read(X)
        return margins_of(self.estimators_, rows)

    def decision_function(self, X: ArrayLike) -> Array:
        """A score for each class, highest for the winner. Of two classes, the later one's lead."""
        margins = self.margins(X)
        each = scores(self.code_, margins, self.decoding)
        return each if len(self.classes_) > 2 else each[:, 1] - each[:, 0]

    def predict(self, X: ArrayLike) -> Labels:
        """The class whose code word is nearest to the answers."""
        margins = self.margins(X)
        return self.classes_[decode(self.code_, margins, self.decoding).winner]

    def _read(self, X: ArrayLike) -> Any:
        check_is_fitted(self)
        return self._rows(X, validate_data(self, X, reset=False, **self._accepted()))

    def _rows(self, X: Any, validated: Any) -> Any:
        """A DataFrame goes through whole, as the base estimator may go by its names and types."""
        return X if hasattr(X, "iloc") else validated

    def _accepted(self) -> dict[str, Any]:
        """Return options that accept any values, since the base estimator checks them."""
        return {"accept_sparse": "csr", "dtype": None, "ensure_all_finite": False}

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags = get_tags(self.estimator).input_tags
        return tags


class OneVsOne(CodedClassifier):
    """A classifier for each pair of classes. The class with the most votes wins.

    Parameters
    ----------
    estimator : classifier
        The binary classifier, of which copies are trained.

    Attributes
    ----------
    code_ : array of shape (n_classes, n_columns)
        The side that each class takes in each column: +1, -1, or 0 if it is left out.
    estimators_ : list
        The classifier of each column.
    findings_ : list of Finding
        Any repeated columns, and the findings of the classifiers.

    Examples
    --------
    >>> from algorithms import GDA
    >>> X, y = [[0], [1], [4], [5], [8], [9], [12], [13]], list("aabbccdd")
    >>> model = OneVsOne(GDA()).fit(X, y)
    >>> print(model.code_.shape, model.predict([[0.5]]))
    (4, 6) ['a']
    """

    decoding = "hamming"

    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    def _code(self, k: int) -> Indices:
        return codes.one_vs_one(k)

    def decision_function(self, X: ArrayLike) -> Array:
        """Each class's votes, plus a fraction that breaks ties. Of two classes, the later one's."""
        margins = self.margins(X)
        votes = (margins > 0) @ (self.code_.T > 0).astype(float)
        votes += (margins <= 0) @ (self.code_.T < 0).astype(float)
        each = votes + tie_breaker(margins @ self.code_.T)
        return each if len(self.classes_) > 2 else each[:, 1]


class OneVsRest(CodedClassifier):
    """A classifier for each class against all others. The class with the largest score wins.

    Parameters
    ----------
    estimator : classifier
        The binary classifier, of which copies are trained.

    Attributes
    ----------
    code_, estimators_, findings_
        As in `OneVsOne`.

    Examples
    --------
    >>> from algorithms import GDA
    >>> X, y = [[0], [1], [4], [5], [8], [9], [12], [13]], list("aabbccdd")
    >>> model = OneVsRest(GDA()).fit(X, y)
    >>> print(model.code_.shape, model.predict([[0.5]]))
    (4, 4) ['a']
    """

    decoding = "score"

    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    def _code(self, k: int) -> Indices:
        return codes.one_vs_rest(k) if k > 2 else codes.one_vs_one(k)

    def decision_function(self, X: ArrayLike) -> Array:
        """Each class's own margin. Of two classes, the later one's."""
        margins = self.margins(X)
        return margins if len(self.classes_) > 2 else -margins[:, 0]

    @available_if(lambda self: hasattr(self.estimator, "predict_proba"))
    def predict_proba(self, X: ArrayLike) -> Array:
        """Each classifier's probability of its own class, scaled so that they sum to 1."""
        rows = self._read(X)
        if len(self.classes_) == 2:  # the one classifier has the first class on its positive side
            return self.estimators_[0].predict_proba(rows)[:, ::-1]
        own = np.column_stack([one.predict_proba(rows)[:, 1] for one in self.estimators_])
        own[~own.any(axis=1)] = 1  # where no class claims a row, all are alike
        return own / own.sum(axis=1, keepdims=True)


class ECOC(CodedClassifier):
    """Error-correcting output codes. The class whose row is nearest to the answers wins.

    Parameters
    ----------
    estimator : classifier
        The binary classifier, of which copies are trained.
    code : {"auto", "exhaustive", "dense", "sparse"} or matrix
        "dense" is a random code of +1 and -1, and "sparse" also has 0. "auto" is exhaustive up to 7
        classes, and then dense. A matrix has a row for each class, in sorted order.
    decoding : {"hamming", "euclidean", "loss"}
        The first two use the predicted bits, and "loss" uses the margins.
    n_columns : int or None
        The length of a random code: by default 10 log2 K, or 15 log2 K if sparse. With "auto" it
        asks for a dense code of that length.
    random_state : int or None
        The seed of a random code.

    Attributes
    ----------
    code_, estimators_, findings_
        As in `OneVsOne`.

    Examples
    --------
    >>> from algorithms import GDA
    >>> X, y = [[0], [1], [4], [5], [8], [9], [12], [13]], list("aabbccdd")
    >>> model = ECOC(GDA()).fit(X, y)
    >>> print(model.code_.shape, model.predict([[0.5]]))
    (4, 7) ['a']
    """

    def __init__(
        self,
        estimator: Any,
        code: Any = "auto",
        decoding: str = "hamming",
        n_columns: int | None = None,
        random_state: Any = None,
    ) -> None:
        self.estimator = estimator
        self.code = code
        self.decoding = decoding
        self.n_columns = n_columns
        self.random_state = random_state

    def _code(self, k: int) -> Indices:
        if not isinstance(self.code, str):
            matrix = np.asarray(self.code)
            fits = matrix.ndim == 2 and len(matrix) == k
            require(fits, f"code must have a row for each of the {k} classes", matrix.shape)
            strays = np.setdiff1d(matrix, (-1, 0, 1)).tolist()
            require(not strays, "code must hold only -1, 0 and +1", strays)
            return matrix.astype(int)
        require(self.code in CODES, f"code must be a matrix or one of {CODES}", self.code)
        if self.code == "exhaustive" or (self.code == "auto" and k <= 7 and self.n_columns is None):
            return codes.exhaustive(k)
        rng = np.random.default_rng(check_random_state(self.random_state).randint(2**31 - 1))
        return code_design.random_code(k, self.n_columns, self.code == "sparse", rng)


def train_columns(estimator: Any, code: Indices, X: Any, index: Indices) -> Iterator[Any]:
    """One classifier per column, trained on the rows whose class takes a side there."""
    for column in code.T:
        side = column[index]
        yield clone(estimator).fit(X[side != 0], side[side != 0])


def margins_of(estimators: list[Any], X: Any) -> Array:
    """Each classifier's score, or else its log-odds, or else just its answer."""

    def margin(estimator: Any) -> Array:
        if hasattr(estimator, "decision_function"):
            return np.ravel(estimator.decision_function(X))
        if hasattr(estimator, "predict_proba"):
            return logit(np.clip(estimator.predict_proba(X)[:, 1], EPSILON, 1 - EPSILON))
        return estimator.predict(X).astype(float)

    # A certain answer has infinite log-odds, which a 0 in the code could not cancel.
    return np.clip(np.column_stack([margin(estimator) for estimator in estimators]), -1e100, 1e100)


def column_findings(estimators: list[Any]) -> list[Finding]:
    """The base classifiers' findings, one of each kind, with the columns that had it."""
    columns: dict[str, list[int]] = {}
    first: dict[str, Finding] = {}
    for number, estimator in enumerate(estimators, start=1):
        for finding in getattr(estimator, "findings_", []):
            first.setdefault(finding.kind, finding)
            columns.setdefault(finding.kind, []).append(number)
    return [
        Finding(
            kind,
            "In column {columns} of the code (the first is described): {finding}",
            columns=sorted(set(columns[kind])),
            finding=finding,
        )
        for kind, finding in first.items()
    ]
