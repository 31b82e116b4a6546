"""The examples in the docstrings of the public estimators."""

import doctest
import sys

import pytest

import algorithms


@pytest.mark.parametrize("name", sorted({*algorithms.__all__} - {"codes"}))
def test_an_example_prints_what_it_says(name):
    estimator, runner = getattr(algorithms, name), doctest.DocTestRunner()
    assert "Attributes\n" in estimator.__doc__
    names = dict(vars(sys.modules[estimator.__module__]))
    example = doctest.DocTestParser().get_doctest(estimator.__doc__, names, name, None, 0)
    failed, tried = runner.run(example)
    assert tried
    assert not failed
