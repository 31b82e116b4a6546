import math
from itertools import combinations, product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import multiclass
from sklearn.datasets import load_wine
from sklearn.linear_model import RidgeClassifier
from sklearn.tree import DecisionTreeClassifier

from algorithms import ECOC, GDA, LogisticRegression, OneVsOne, OneVsRest, codes
from algorithms.multiclass import code_design
from algorithms.multiclass.decoding import decode

ZHOU = np.array([[-1, 1, -1, 1, 1], [1, -1, -1, 1, -1], [-1, 1, 1, -1, 1], [-1, -1, 1, 1, -1]])
X, y = load_wine(return_X_y=True)


def test_distances_in_zhous_example():
    word = [-1, -1, 1, -1, 1]
    assert_array_equal(codes.distances(ZHOU, word, "hamming"), [3, 4, 1, 2])
    assert_allclose(codes.distances(ZHOU, word, "euclidean"), [12**0.5, 4, 2, 8**0.5])
    assert code_design.corrects(ZHOU) == 0
    assert [f.fields["columns"] for f in code_design.redundancies(ZHOU)] == [[2, 5]]


def test_a_zero_costs_half():
    assert_array_equal(codes.distances([[1, 0, 0], [-1, 1, 0]], [1, 1, 1]), [1, 1.5])


@pytest.mark.parametrize("k", range(2, 9))
def test_the_exhaustive_code_holds_every_split_once(k):
    code = codes.exhaustive(k)
    assert code.shape == (k, 2 ** (k - 1) - 1)
    assert set(codes.distances(code, code)[np.triu_indices(k, 1)]) == {2 ** (k - 2)}
    assert code_design.defects(code, list("abcdefgh")) + code_design.redundancies(code) == []


@pytest.mark.parametrize("sparse", [False, True])
@pytest.mark.parametrize("k", [2, 3, 4, 5, 8, 10, 17, 30])
def test_generated_codes_are_valid_for_every_seed_and_length(k, sparse):
    shortest, longest = math.ceil(math.log2(k)), min(code_design.count_splits(k, sparse), 45)
    for seed, length in enumerate([None, longest, shortest, shortest, min(shortest + 1, longest)]):
        code = code_design.random_code(k, length, sparse, np.random.default_rng(seed))
        assert code.shape == (k, length or code.shape[1])
        assert code_design.defects(code, [""] * k) + code_design.redundancies(code) == []


def survives(code, errors):
    """By brute force: any answers from classifiers that sat out, and any `errors` wrong ones."""
    words = np.array(list(product((-1, 1), repeat=code.shape[1])))
    distance = codes.distances(code, words)
    for k, row in enumerate(code):
        near = distance[(words * row == -1).sum(axis=1) <= errors]
        if (np.delete(near, k, axis=1).min(axis=1) <= near[:, k]).any():
            return False
    return True


@pytest.mark.parametrize("entries", [(-1, 1), (-1, -1, 0, 1, 1)])
@pytest.mark.parametrize("seed", range(25))
def test_a_code_corrects_exactly_what_it_promises(entries, seed):
    code = np.random.default_rng(seed).choice(entries, size=(3 + seed % 2, 11))
    promised = code_design.corrects(code)
    assert promised < 0 or survives(code, promised)
    assert not survives(code, promised + 1)
    if 0 not in entries:
        assert promised == (min((a != b).sum() for a, b in combinations(code, 2)) - 1) // 2


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(OneVsOne, multiclass.OneVsOneClassifier), (OneVsRest, multiclass.OneVsRestClassifier)],
)
def test_strategies_match_scikit_learn(ours, theirs):
    probes = np.random.default_rng(0).uniform(X.min(0), X.max(0), size=(2000, 13))
    found, expected = (s(RidgeClassifier()).fit(X, y).predict(probes) for s in (ours, theirs))
    assert_array_equal(found, expected)


def test_a_tied_vote_goes_to_the_summed_margins():
    decision = decode(codes.one_vs_one(3), np.array([0.1, -3.0, 0.2]), "hamming")
    assert decision.nearest.all()
    assert decision.winner == 2


@pytest.mark.parametrize("base", [GDA(), DecisionTreeClassifier(random_state=0)])
@pytest.mark.parametrize("decoding", ["hamming", "euclidean", "loss"])
@pytest.mark.parametrize("code", ["auto", "dense", "sparse"])
def test_any_base_learner_code_and_decoding(base, code, decoding):
    assert ECOC(base, code, decoding, random_state=0).fit(X, y).score(X, y) > 0.98


@pytest.mark.parametrize(
    ("options", "k", "reason"),
    [
        ({"code": "exhaustive"}, 9, "needs 255 classifiers"),
        ({"code": "dense", "n_columns": 8}, 4, "only 7 different ways"),
        ({"code": "sparse", "n_columns": 2}, 5, "at least 3"),
        ({"code": [[1, 1], [1, 1], [-1, -1]]}, 3, "same code word"),
        ({"code": [[1, 1], [0, 1], [-1, 1]]}, 3, "column 2"),
        ({"code": [[1], [-1]]}, 3, "each of the 3 classes"),
    ],
)
def test_an_impossible_code_is_refused_with_the_reason(options, k, reason):
    with pytest.raises(ValueError, match=reason):
        ECOC(GDA(), **options).fit(X, np.arange(len(X)) % k)


def test_the_base_learners_findings_come_through():
    [finding] = OneVsRest(LogisticRegression()).fit(X, y).findings_
    assert (finding.kind, finding.fields["columns"]) == ("separation", [1, 2, 3])
