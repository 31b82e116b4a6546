"""The tables under a fit."""

from typing import Any

import numpy as np

from algorithms.glm.problem import Fit
from chalkfit.i18n import _

from .landscape import Landscape
from .model import Model
from .scene import Sheet
from .style import subscript


def weights_sheet(model: Model, fit: Fit, land: Landscape) -> Sheet:
    """The run's final weights beside the optimum, and also as the optimizer saw them."""
    terms = [f"θ{subscript(j)}: {name}" for j, name in enumerate([_("intercept"), *model.names])]
    if fit.weights.ndim == 2:
        rows = [[term, *values] for term, values in zip(terms, fit.weights.tolist(), strict=True)]
        note = _("In your units. Each weight sums to zero over the classes.")
        return Sheet(_("Weights"), [_("term"), *model.data.classes], rows, note)
    columns = {_("this run, in your units"): np.r_[fit.weights, fit.trace.loss[-1]]}
    if land.best is not None and fit.rule is not None:
        columns[model.optimum_name] = np.r_[land.best, land.anchor.loss]
    if model.problem.standardize:
        columns[_("this run, standardized")] = np.r_[fit.trace.theta[-1], fit.trace.loss[-1]]
    rows = [list(row) for row in zip([*terms, _("loss J")], *columns.values(), strict=True)]
    return Sheet(_("Weights"), [_("term"), *columns], rows)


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
