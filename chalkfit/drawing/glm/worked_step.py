"""The update rule with one step's own numbers in it."""

import numpy as np

from algorithms.arrays import Array
from algorithms.glm.objective import Objective
from algorithms.glm.problem import Fit
from chalkfit.drawing import tex
from chalkfit.drawing.playback import Playback
from chalkfit.drawing.tex import number, vector
from chalkfit.models.glm.notation import family_notation
from chalkfit.models.glm.specification import Specification


def formulas(spec: Specification, fit: Fit, play: Playback) -> list[list[str]]:
    """Return the formulas of each frame: the step that led to it, its hypothesis and its loss."""
    J, weights = spec.objective, spec.in_user_units(play.theta)
    has_matrix = fit.rule is None or fit.rule.uses_hessian
    long = has_matrix and 2 < J.penalty.size <= tex.MOST_ROWS
    frames = [
        [worked_step(J, fit, i), outcome(spec, w, fit.trace.loss[t], long)]
        for i, t, w in zip(play.kept, play.steps, weights, strict=True)
    ]
    is_plain_line = J.shape == (2,) and J.intercept and not (J.l2 or spec.problem.standardize)
    if fit.rule is None and is_plain_line and play.steps[-1]:
        frames[-1].append(one_variable(J.X[:, 1], J.y))
    return frames


def worked_step(J: Objective, fit: Fit, i: int) -> str:
    """Write the i-th kept step of the trace."""
    trace, rule = fit.trace, fit.rule
    before, after = vector(trace.previous[i]), vector(trace.theta[i])
    if i == 0:
        return rf"\theta={after}\qquad\nabla J={vector(trace.gradient[i])}"
    if rule is None:
        return normal_equations(J, trace.theta[i])
    numbers = "".join(map(tex.term, rule.terms(trace.past_step(i, J))))
    return rf"\theta\leftarrow\theta-{rule.formula}={before}-{numbers}={after}"


def normal_equations(J: Objective, theta: Array) -> str:
    """Write the normal equations with the numbers of this data, and their solution."""
    gram = J.X.T @ J.X + len(J.y) * np.diag(J.penalty)
    left = r"X^\top X+m\lambda I'" if J.l2 else r"X^\top X"
    sides = rf"{tex.matrix(gram, 6)}\theta={vector(J.X.T @ J.y, 6)}"
    return rf"({left})\,\theta=X^\top y:\;{sides}\;\Rightarrow\;\theta={vector(theta)}"


def one_variable(x: Array, y: Array) -> str:
    """Write the slope and the intercept of a least-squares line, from sums over the rows."""
    dx, dy = x - x.mean(), y - y.mean()
    if not dx.any():
        return ""
    slope = dx @ dy / (dx @ dx)
    sums = rf"\dfrac{{{number(dx @ dy)}}}{{{number(dx @ dx)}}}"
    means = rf"{number(y.mean())}-{number(slope)}\times{number(x.mean())}"
    return (
        rf"\theta_1=\dfrac{{\sum(x_i-\bar x)(y_i-\bar y)}}{{\sum(x_i-\bar "
        rf"x)^2}}={sums}={number(slope)}"
        rf"\qquad\theta_0=\bar y-\theta_1\bar x={means}={number(y.mean() - slope * x.mean())}"
    )


def hypothesis(spec: Specification, weights: Array) -> str:
    """Write h(x), in the user's units."""
    eta = r"\theta^\top x"
    if weights.ndim == 1:
        eta = tex.linear(weights, spec.symbols, 4 + spec.canceled_digits)
    return "h(x)=" + family_notation(spec.family_id).response.format(eta)


def outcome(spec: Specification, weights: Array, loss: float, one_line: bool = False) -> str:
    """Write the hypothesis and its loss, one above the other or on one line."""
    parts = hypothesis(spec, weights), rf"J(\theta)={number(loss)}"
    return r"\qquad ".join(parts) if one_line else tex.lines(*parts)
