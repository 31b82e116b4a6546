import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from algorithms import LocallyWeightedRegression

RNG = np.random.default_rng(0)
X = RNG.uniform(-3, 3, (90, 2))
Y = np.sin(X[:, 0]) * X[:, 1] + RNG.normal(0, 0.1, 90)


@pytest.mark.parametrize("tau", [0.5, 2, 1e6])
def test_it_is_weighted_least_squares_at_each_query(tau):
    queries = np.array([[0, 0], [2.5, -1], [-1, 3]])
    weights = [np.exp(-((X - q) ** 2).sum(axis=1) / (2 * tau**2)) for q in queries]
    fits = [sm.WLS(Y, sm.add_constant(X), w).fit().params for w in weights]
    expected = [fit @ [1, *q] for fit, q in zip(fits, queries, strict=True)]
    assert_allclose(LocallyWeightedRegression(tau).fit(X, Y).predict(queries), expected)


def test_a_query_far_from_all_rows_gets_the_nearest_row_and_a_finding():
    model = LocallyWeightedRegression(0.01).fit([[0], [1], [2]], [5, 7, 4])
    assert [finding.kind for finding in model.line_at([50]).findings] == ["far_query"]
    assert list(model.predict([[50], [-1e9]])) == [4, 5]
    assert model.line_at([1.01]).findings == []
