"""A GLM's weights, and how sure they are."""

import numpy as np

from algorithms.glm.problem import Fit
from algorithms.glm.standard_errors import infer
from chalkfit.i18n import _
from chalkfit.models.sheet import Sheet, by_term

from .notation import family_notation
from .specification import Specification


def withheld(spec: Specification, fit: Fit) -> str:
    """Why standard errors would mislead here, or nothing."""
    kinds, (m, n) = {finding.kind for finding in fit.findings}, spec.objective.X.shape
    if spec.objective.l2:
        return _("No standard errors: a penalty biases the weights toward zero.")
    if "separation" in kinds:
        return _("No standard errors: under separation the weights have no finite estimate.")
    if "collinear" in kinds or m <= n:
        return _("No standard errors: the columns are collinear, or too many for the rows.")
    if kinds or not spec.problem.is_small:
        return _(
            "No standard errors: the run has not reached the optimum, or the model is too large."
        )
    return ""


def weights_table(spec: Specification, fit: Fit) -> Sheet:
    """The weights, with their uncertainty where the theory holds."""
    terms, classes = [_("intercept"), *spec.names], spec.data.classes
    if reason := withheld(spec, fit):
        heads = classes if fit.weights.ndim == 2 else [_("weight")]
        return by_term(terms, heads, fit.weights.reshape(len(terms), -1), reason)
    columns = [np.ravel(values.T) for values in infer(spec.problem, fit.weights)]
    statistic = "t" if spec.family_id == "gaussian" else "z"
    heads = [
        _("weight"),
        _("standard error"),
        statistic,
        "p",
        _("weight, 2.5%"),
        _("weight, 97.5%"),
    ]
    note = _("In your units, with 95% intervals.")
    if len(classes) > 2:
        terms = [f"{label}: {term}" for label in classes[1:] for term in terms]
        note += " " + _("Each class is compared with “{name}”.").format(name=classes[0])
    if ratio := family_notation(spec.family_id).ratio:
        with np.errstate(over="ignore"):
            heads, columns = [*heads, _(ratio)], [*columns, np.exp(columns[0])]
    return by_term(terms, heads, np.column_stack(columns), note)
