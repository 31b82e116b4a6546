"""Generalized linear models, and the optimizers that fit them."""

from .estimators import LinearRegression, LogisticRegression, PoissonRegression, regression

__all__ = ["LinearRegression", "LogisticRegression", "PoissonRegression", "regression"]
