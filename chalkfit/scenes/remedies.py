"""What can be done about each finding of a fit."""

from algorithms.findings import Finding
from chalkfit import limits
from chalkfit.data.dataset import Dataset
from chalkfit.i18n import _

from .model import Model
from .scene import Notice, Remedy

GENTLE_L2 = 0.01


def notices(model: Model, findings: list[Finding]) -> list[Notice]:
    """Each finding with its remedies."""
    return [Notice(finding, remedies(model, finding)[:2]) for finding in findings]


def remedies(model: Model, finding: Finding) -> list[Remedy]:
    """The changes that address a finding's cause, the most direct first."""
    s = model.settings
    penalize = Remedy(_("Add an L2 penalty"), {"l2": GENTLE_L2})
    match finding.kind, finding.fields.get("cause"):
        case "separation", _cause:
            return [penalize]
        case "collinear", _cause:
            return [*drop_last(model.data, finding.fields["columns"]), penalize]
        case "diverged", _cause if s.solver == "newton":
            return [Remedy(_("Damp the steps"), {"damped": True})]
        case ("diverged", None) | ("step_limit", "bouncing") if s.rate is not None:
            return [Remedy(_("Use the automatic rate"), {"rate": None})]
        case "step_limit", "noise" if not s.decay:
            return [Remedy(_("Let the rate decay"), {"decay": True})]
        case "diverged" | "step_limit" | "stopped_short", _cause:
            return speedups(model)
    return []


def speedups(model: Model) -> list[Remedy]:
    """For a run that did not get there."""
    s, found = model.settings, []
    if s.solver == "newton" and not s.damped:
        found.append(Remedy(_("Damp the steps"), {"damped": True}))
    if not model.problem.standardize:
        found.append(Remedy(_("Standardize"), {"standardize": True, "rate": None, "start": ()}))
    if s.solver != "newton":
        if s.rate is not None:
            found.append(Remedy(_("Use the automatic rate"), {"rate": None}))
        if model.problem.is_small:
            found.append(Remedy(_("Use Newton's method"), {"solver": "newton"}))
    if s.steps < limits.STEPS and model.solver().step_limit == s.steps:
        found.append(Remedy(_("Allow more steps"), {"steps": min(10 * s.steps, limits.STEPS)}))
    return found


def drop_last(data: Dataset, names: list[str]) -> list[Remedy]:
    """Leave out the column behind the last of these features, if that leaves another."""
    culprits = [f for f in data.features if f.name in names or f.column in names]
    kept = tuple(
        dict.fromkeys(
            f.source for f in data.features if culprits and f.source != culprits[-1].source
        )
    )
    if not kept:
        return []
    return [
        Remedy(_("Leave out “{name}”").format(name=culprits[-1].column[:24]), {"features": kept})
    ]
