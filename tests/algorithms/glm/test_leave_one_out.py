import numpy as np
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from algorithms.glm.families import Gaussian
from algorithms.glm.leave_one_out import left_out_residuals
from algorithms.glm.problem import Problem


def test_one_fit_gives_the_residuals_of_all_the_refits():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(12, 3)), rng.normal(size=12)
    refits = cross_val_predict(LinearRegression(), X, y, cv=LeaveOneOut())
    assert_allclose(left_out_residuals(Problem(Gaussian(), X, y, "abc")), y - refits)
