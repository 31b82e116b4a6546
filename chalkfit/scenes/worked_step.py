"""The update rule with one step's own numbers in it."""

import numpy as np

from algorithms.arrays import Array
from algorithms.families import Bernoulli, Gaussian, Multinomial, Poisson
from algorithms.fitting import Fit
from algorithms.objective import Objective
from algorithms.updates import Momentum, Newton, StochasticDescent

from . import tex
from .model import Model
from .playback import Playback
from .tex import number, vector


def formulas(model: Model, fit: Fit, play: Playback) -> list[list[str]]:
    """For each frame: the step that led to it, and the hypothesis and loss that it gives."""
    weights = model.in_user_units(play.theta)
    long = isinstance(fit.rule, Newton | None) and 2 < weights[0].size <= tex.MOST_ROWS
    return [
        [worked_step(model.objective, fit, i), outcome(model, w, fit.trace.loss[t], long)]
        for i, t, w in zip(play.kept, play.steps, weights, strict=True)
    ]


def worked_step(J: Objective, fit: Fit, i: int) -> str:
    """The i-th kept step, read from the trace."""
    trace, rule = fit.trace, fit.rule
    before, gradient, rate, after = (
        trace.previous[i],
        trace.gradient[i],
        trace.rate[i],
        trace.theta[i],
    )
    if i == 0:
        return rf"\theta={vector(after)}\qquad\nabla J={vector(gradient)}"
    if rule is None:
        return normal_equations(J, after)
    if isinstance(rule, Newton):
        if before.size <= tex.MOST_ROWS:
            hessian = J.at(before).hessian
            scale = np.sqrt(np.diag(hessian)) + 1e-150
            inverse = "+" if np.linalg.cond(hessian / scale / scale[:, None]) > 1e14 else "-1"
            direction = rf"{tex.matrix(hessian)}^{{{inverse}}}{vector(gradient)}"
        else:
            direction = vector((before - after) / (rate or 1))
        name, terms = r"\alpha H^{-1}\nabla J", rf"{number(rate)}{direction}"
    else:
        name, terms = r"\alpha\nabla J", rf"{number(rate)}{vector(gradient)}"
    if isinstance(rule, StochasticDescent):
        name += r"_{B}"
    if isinstance(rule, Momentum):
        last = (after - before + rate * gradient) / (rule.beta or 1) * (trace.steps[i] > 1)
        name, terms = name + r"+\beta\,\Delta\theta", rf"{terms}+{number(rule.beta)}{vector(last)}"
    return rf"\theta\leftarrow\theta-{name}={vector(before)}-{terms}={vector(after)}"


def normal_equations(J: Objective, theta: Array) -> str:
    """The textbook's formula, with this data's numbers. Without an inverse, the equations."""
    gram = J.X.T @ J.X + len(J.y) * np.diag(J.penalty)
    left = r"X^\top X+m\lambda I'" if J.l2 else r"X^\top X"
    sides = rf"{tex.matrix(gram, 6)}\theta={vector(J.X.T @ J.y, 6)}"
    return rf"({left})\,\theta=X^\top y:\;{sides}\;\Rightarrow\;\theta={vector(theta)}"


def hypothesis(model: Model, weights: Array) -> str:
    """h(x), in the user's units."""
    if isinstance(model.family, Multinomial):
        return r"h(x)=\operatorname{softmax}(\theta^\top x)"
    wrap = {Gaussian: "{}", Bernoulli: r"\sigma({})", Poisson: r"\exp({})"}[type(model.family)]
    return "h(x)=" + wrap.format(tex.linear(weights, model.symbols))


def outcome(model: Model, weights: Array, loss: float, one_line: bool = False) -> str:
    """The hypothesis and its loss: stacked to fit beside a formula, or on a line below one."""
    parts = hypothesis(model, weights), rf"J(\theta)={number(loss)}"
    return r"\qquad ".join(parts) if one_line else tex.lines(*parts)
