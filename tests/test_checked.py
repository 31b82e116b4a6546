"""`chalkfit.check` on a program's own arrays."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, MultinomialNB

import chalkfit
from tests.programs import MEANS, Task
from tests.scenes import strictly_packed

cases = pytest.mark.parametrize


def checked(X, y, weights, model, **more):
    """Also holds that the player can show it."""
    result = chalkfit.check(X, y, weights, model=model, **more)
    strictly_packed(result._result.scene)
    return result


@cases("model", MEANS)
@cases("n", [1, 2, 4])
def test_the_tables_hold_the_last_weights_the_optimum_and_both_runs(model, n):
    task = Task(model, n=n)
    path = task.descent(-task.rate / 10, 10)
    result = checked(task.A, task.y, list(path), model)
    family = {"linear": "Gaussian", "logistic": "Binomial", "poisson": "Poisson"}[model]
    best = sm.GLM(task.y, task.A, getattr(sm.families, family)()).fit().params
    assert result.weights.to_numpy() == pytest.approx(np.c_[path[-1], best])
    own, right = (steps for _name, steps in result.steps.groupby("run", sort=False))
    assert own.iloc[:, 4:].to_numpy() == pytest.approx(path)
    assert right.iloc[:, 4:].to_numpy() == pytest.approx(task.descent(task.rate / 10, 10))
    assert (result.faults, result.facts["first_difference"]) == (["uphill"], 1)
    assert "theta = theta - alpha * X.T @ (h - y) / m" in " ".join(result.notes)


def test_the_two_steps_are_given_in_numbers():
    X, y = np.array([[0.0], [1], [2], [5]]), np.array([1.0, 3, 5, 7])
    A, path = np.c_[np.ones(4), X], [np.zeros(2)]
    for _step in range(30):
        path.append(path[-1] - 0.1 * A.T @ (A @ path[-1] - y) / 4 * [0, 1])
    assert "you add (0, 1.2) to θ, and not (0.4, 1.2)" in repr(checked(X, y, path, "linear"))


def test_the_data_is_taken_exactly_as_it_is_given():
    task = Task("linear", n=3)
    task.X[:, 0], task.X[::9, 1] = np.arange(80), -999
    task.X[-1], task.y[-1] = task.X[:-1].sum(axis=0), task.y[:-1].sum()
    frame = pd.DataFrame(task.X, columns=["id", "$x$ <b>", "y"])
    result = checked(frame, pd.Series(task.y, name="y"), task.use(task.X).newton(steps=2), "linear")
    assert (result.faults, result.rows, result.features[:2]) == ([], 80, ["id", "$x$ <b>"])


@cases("labels", [(-1, 1), (1, 2), ("no", "yes"), (False, True)])
def test_any_two_labels(labels):
    task = Task("logistic")
    assert (
        checked(task.X, np.array(labels)[task.y.astype(int)], task.descent(), "logistic").faults
        == []
    )


def test_ones_in_the_middle_and_a_single_weight():
    task = Task("linear")
    task.A = task.A[:, [1, 0, 2]]
    assert checked(task.A, task.y, task.descent(), "linear").facts["rule"] == "gd"
    x = task.X[:, 0]
    assert checked(x, task.y, task.use(x, "none").descent()[:, 0], "linear").facts["rule"] == "gd"


def test_what_the_arrays_themselves_show():
    task = Task("logistic")
    theta, history = np.zeros(3), []
    for _step in range(5000):  # It ends at the optimum, so its values look right.
        theta -= task.gradient(theta)
        history.append(theta)
    assert checked(task.X, task.y, history, "logistic").faults == ["same_array"]
    history = [np.zeros((3, 1))]
    for _step in range(50):
        error = task.mean(task.A @ history[-1]) - task.y
        history.append(history[-1] - 0.1 * task.A.T @ error / 80)
    assert checked(task.X, task.y, history, "logistic").faults == ["broadcast"]


def test_printed_text_with_an_unlabeled_loss():
    task = Task("logistic")
    for line in ("{i} {J} {w}", "{i} {w} {J}"):
        rows = enumerate(task.descent())
        text = "\n".join(line.format(i=i, w=w, J=80**2 * task.loss(w)) for i, w in rows)
        assert checked(task.X, task.y, text, "logistic").faults == ["wrong_loss"]


def test_a_counter_the_weights_and_the_loss_on_one_line():
    task = Task("linear", n=1, spread=5)
    text = "\n".join(f"{i} {w} {task.loss(w)}" for i, w in enumerate(task.descent(steps=3000)))
    result = checked(task.X, task.y, text, "linear")
    assert (result.faults, result.facts["rule"]) == ([], "gd")


def test_a_slow_run_is_told_what_would_help():
    task = Task("linear", spread=30)
    result = checked(task.X, task.y, task.descent(), "linear", lang="zh")
    assert result.facts["steps_needed"] > 1000 * result.facts["steps_if_scaled"]
    assert "标准化" in result.facts["feedback"]


@cases(
    ("change", "message"),
    [
        ({"model": "svm"}, "svm"),
        ({"y": np.arange(80) % 3}, "two classes, but y has 3"),
        ({"y": np.zeros(79)}, "80 rows, but y has 79"),
        ({"y": np.r_[np.nan, np.ones(79)]}, "rows 1"),
        ({"weights": []}, "empty"),
        ({"weights": None}, "empty"),
        ({"weights": "1 2 3", "losses": [1]}, "print the losses in that text"),
        ({"weights": [[1, 2, 3], [1, 2]]}, "equally many"),
        ({"losses": [1, 2]}, "2 losses for 601 steps"),
        ({"X": np.eye(2)[np.arange(30_000) % 2], "y": np.arange(30_000) % 2}, "20,000 rows"),
    ],
)
def test_bad_input_is_named(change, message):
    task = Task("logistic")
    given = {"X": task.X, "y": task.y, "weights": task.descent(), "model": "logistic"}
    with pytest.raises(ValueError, match=message):
        chalkfit.check(**given | change)


class TestGDA:
    rng = np.random.default_rng(0)
    y = 1 * (np.arange(50) < 18)
    X = rng.normal(size=(50, 2)) @ [[1, 0.5], [0, 2]] + [3, 1] + y[:, None] * [2, -3]
    peer = LinearDiscriminantAnalysis(store_covariance=True).fit(X, y)
    means, sigma, groups = peer.means_, peer.covariance_, [X[y == 0], X[y == 1]]

    def faults(self, prior=0.36, means=means, covariance=sigma):
        parts = [prior, means, covariance]
        printed = "\n".join(str(np.round(part, 4)) for part in parts)
        named = dict(zip(("prior", "means", "covariance"), parts, strict=True))
        found = [checked(self.X, self.y, given, "gda").faults for given in (parts, named, printed)]
        assert found == [found[0]] * 3
        return found[0]

    def test_conventions_are_right(self):
        assert self.faults() == self.faults([0.64, 0.36], self.means.T) == self.faults(0.64) == []
        assert self.faults(means=self.means[::-1]) == []
        for divisor in (49, 48):
            assert self.faults(covariance=self.sigma * 50 / divisor) == []
        assert self.faults(covariance=[np.cov(group.T) for group in self.groups]) == []

    def test_each_mistake_has_its_name(self):
        X = self.X
        assert self.faults(covariance=X.T @ X / 50) == ["not_centered"]
        assert self.faults(covariance=np.cov(X.T)) == ["grand_mean"]
        assert self.faults(covariance=(d := X - self.means[0]).T @ d / 50) == ["wrong_center"]
        assert self.faults(covariance=50 * self.sigma) == ["wrong_denominator"]
        assert self.faults(covariance=sum(np.cov(g.T) for g in self.groups) / 2) == ["unweighted"]
        assert self.faults(covariance=np.full((2, 2), np.trace(self.sigma))) == ["inner_product"]
        assert self.faults(18 / 32) == ["wrong_denominator"]
        assert self.faults(covariance=self.sigma + 0.1) == ["unexplained"]

    def test_round_numbers_are_not_taken_for_rounded_ones(self):
        X, y = [[0], [2], [5], [9]], [0, 0, 1, 1]
        for variance, faults in ((2.5, []), (2, ["unexplained"]), (0, ["unexplained"])):
            assert checked(X, y, (0.5, [1], [7], [[variance]]), "gda").faults == faults

    def test_the_other_order_of_the_classes_is_named(self):
        result = checked(self.X, self.y, (0.36, self.means[::-1], self.sigma), "gda")
        assert "your classes are swapped" in repr(result)

    def test_the_lines_that_it_shows_are_right(self):
        result = checked(self.X, self.y, (2, self.means + 1, self.sigma + 7), "gda")
        exec(
            next(note for note in result.notes if note.startswith("phi")),
            names := {"np": np, "X": self.X, "y": 1.0 * self.y},
        )
        assert self.faults(names["phi"], names["mu"], names["sigma"]) == []

    def test_wrong_means_are_not_counted_again_in_the_covariance(self):
        means = np.array([group.sum(axis=0) / 50 for group in self.groups])
        centered = self.X - means[self.y]
        assert self.faults(0.36, means, centered.T @ centered / 50) == ["wrong_denominator"]

    def test_three_classes_and_one_feature(self):
        y, X = np.arange(50) % 3, self.X[:, :1]
        peer = LinearDiscriminantAnalysis(store_covariance=True).fit(X, y)
        result = checked(X, y, (peer.priors_, peer.means_, peer.covariance_), "gda")
        assert result.faults == []
        assert result.weights["right value"].iloc[-1] == pytest.approx(peer.covariance_.item())
        with pytest.raises(ValueError, match="There are 2 numbers, but this data needs 7"):
            chalkfit.check(X, y, [1, 2], model="gda")


class TestNaiveBayes:
    y = 1 * (np.arange(30) < 12)
    X = np.random.default_rng(1).poisson(np.where(y[:, None], [2, 1, 0, 1, 3], [0.3, 1, 2, 0, 1]))
    counts = np.array([X[y == 0].sum(axis=0), X[y == 1].sum(axis=0)])
    present = np.array([(X[y == 0] > 0).sum(axis=0), (X[y == 1] > 0).sum(axis=0)])
    rows = np.array([[18], [12]])

    def check(self, model, probabilities, prior=0.4):
        return checked(self.X, self.y, (prior, probabilities), model)

    @cases("alpha", [1, 0.5])
    @cases(("model", "peer"), [("bernoulli_nb", BernoulliNB), ("multinomial_nb", MultinomialNB)])
    def test_conventions_are_right(self, model, peer, alpha):
        logs = peer(alpha=alpha).fit(self.X, self.y).feature_log_prob_
        for given in (logs, np.exp(logs), np.exp(logs).T, np.exp(logs).round(4)[::-1]):
            assert (result := self.check(model, given)).faults == []
            assert f"α = {alpha}." in result.facts["feedback"]
        assert self.check(model, logs, np.log([19 / 32, 13 / 32])).faults == []

    def test_each_mistake_has_its_name(self):
        total = self.counts.sum(axis=1, keepdims=True)
        result = self.check("multinomial_nb", (self.counts + 1) / (total + 2))
        assert result.faults == ["wrong_denominator"]
        assert f"divide by {total[0, 0] + 2}." in result.facts["feedback"]
        assert f"must be {total[0, 0]} + 5." in result.facts["feedback"]
        for model, given, fault in [
            ("multinomial_nb", (self.counts + 1) / (self.rows + 5), "wrong_denominator"),
            ("bernoulli_nb", (self.present + 1) / (self.rows + 5), "wrong_denominator"),
            ("bernoulli_nb", self.present / (self.rows + 2), "wrong_denominator"),
            ("bernoulli_nb", (self.counts + 1) / (self.rows + 2), "wrong_count"),
            ("bernoulli_nb", np.sqrt((self.present + 1) / 30), "unexplained"),
        ]:
            assert self.check(model, given).faults == [fault]
        assert self.check("bernoulli_nb", self.present / self.rows).faults == []

    def test_categories(self):
        codes = np.c_[self.X[:, 0].clip(0, 2), self.X[:, 1] > 0]
        peer = CategoricalNB().fit(codes, self.y)
        words = pd.DataFrame(np.array(["a", "b", "c"])[codes], columns=["color", "root"])
        tables = [np.exp(logs) for logs in peer.feature_log_prob_]
        result = checked(words, self.y, (0.4, tables), "categorical_nb")
        assert result.faults == []
        assert result.weights.loc["P(color = c | 1)", "right value"] == pytest.approx(
            tables[0][1, 2]
        )
        by_classes = [(counts + 1) / (self.rows + 2) for counts in peer.category_count_]
        assert checked(words, self.y, (0.4, by_classes), "categorical_nb").faults == [
            "wrong_denominator"
        ]
