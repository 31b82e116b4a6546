"""The tables under a fit."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from algorithms.glm.problem import Fit
from chalkfit.i18n import _
from chalkfit.i18n.formatting import subscript
from chalkfit.models.glm.specification import GLMRun, Specification
from chalkfit.models.sheet import Sheet, by_term

from .landscape import Landscape


def weights_sheet(spec: Specification, fit: Fit) -> Sheet:
    """A run's final weights beside the optimum, and also as the optimizer saw them."""
    terms = [f"θ{subscript(j)}: {name}" for j, name in enumerate([_("intercept"), *spec.names])]
    title = _("The weights at the last step ({steps:,})").format(steps=fit.trace.n_steps)
    if fit.weights.ndim == 2:
        note = _("In your units. Each weight sums to zero over the classes.")
        return by_term(terms, spec.data.classes, fit.weights, note)._replace(title=title)
    columns = {_("this run, in your units"): np.r_[fit.weights, fit.trace.loss[-1]]}
    if spec.has_optimum and fit.rule is not None:
        best = spec.problem.optimum
        columns[spec.optimum_name] = np.r_[spec.in_user_units(best.theta[None])[0], best.loss]
    if spec.problem.standardize:
        columns[_("this run, standardized")] = np.r_[fit.trace.theta[-1], fit.trace.loss[-1]]
    rows = list(zip([*terms, _("loss J")], *columns.values(), strict=True))
    return Sheet(title, [_("term"), *columns], rows)


def run_facts(fit: Fit, land: Landscape) -> dict[str, Any]:
    """What a lesson may say about a run."""
    trace = fit.trace
    near = np.flatnonzero(trace.loss <= 1.01 * land.anchor.loss)
    facts = {name: value for finding in fit.findings for name, value in finding.fields.items()}
    return facts | {
        "stop": trace.stop,
        "steps": trace.n_steps,
        "loss": trace.loss[-1],
        "excess": trace.loss[-1] / (land.anchor.loss or 1) - 1,
        "within_one_percent": int(near[0]) if len(near) else np.inf,
        "norm": np.linalg.norm(fit.weights[1:]),
    }


def automatic_rate(runs: Sequence[GLMRun]) -> dict[str, float]:
    """The rate of the last of these runs that has one, for the dial to show under "auto"."""
    rates = [rate for run in runs if (rate := getattr(run.fit.rule, "rate", None))]
    return {"rate": rates[-1]} if rates else {}
