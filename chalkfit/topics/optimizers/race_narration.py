"""The sentences and notices that say which runner of the race leads, and which has failed."""

from collections.abc import Sequence
from functools import partial
from math import isclose

import numpy as np

from algorithms.findings import Finding
from chalkfit.drawing.glm.remedies import notices
from chalkfit.drawing.playback import Playback
from chalkfit.drawing.scene import Notice
from chalkfit.drawing.trends import Quantity, Trends
from chalkfit.i18n import _
from chalkfit.i18n.formatting import comma_separated, plain, sentences
from chalkfit.models.glm.running import GLMRun, uses_hessian
from chalkfit.models.glm.specification import Specification


def ends_higher(run: GLMRun) -> bool:
    """Return whether the run reached its step limit with a higher loss than at its start."""
    return bool(run.trace.stop == "step_limit" and run.trace.loss[-1] > run.trace.loss[0])


def race_notices(spec: Specification, runs: Sequence[GLMRun]) -> list[Notice]:
    """Return each finding about the data once, and name the runners whose loss rose.

    Reaching the step limit is no fault by itself, so only the table reports it.
    """
    findings = {f.kind: f for run in runs for f in run.fit.findings}
    shared = [f for kind, f in findings.items() if kind not in ("step_limit", "diverged")]
    diverged = [run for run in runs if run.trace.stop == "diverged"]
    result = notices(spec, shared, "gd")
    for solver in ("gd", "newton"):
        if group := [r for r in diverged if uses_hessian(r.solver.name) == uses_hessian(solver)]:
            reason = next(f for f in group[-1].fit.findings if f.kind == "diverged")
            finding = Finding(
                "diverged", "These runners diverged: {runners}. For {last}: {reason}",
                runners=[run.name for run in group], last=[group[-1].name], reason=reason,
            )  # fmt: skip
            result += notices(spec, [finding], solver)
    if higher := [run.name for run in runs if ends_higher(run)]:
        finding = Finding(
            "step_limit",
            "These runners end above the loss that they started from: {runners}.",
            runners=higher, cause="bouncing",
        )  # fmt: skip
        [notice] = notices(spec, [finding], "gd")
        # Keep the user's start, since a lower loss from another start would prove nothing.
        same_start = [
            r for r in notice.remedies if not (spec.settings.solver.start and "start" in r.changes)
        ]
        result.append(notice._replace(remedies=same_start))
    return result


def quoted(runners: list[str]) -> str:
    """Return the runners' names as a list in quotation marks."""
    return comma_separated(f"“{name}”" for name in runners)


def tied_with(loss: float, losses: dict[str, float]) -> list[str]:
    """Return the runners that have this loss, apart from rounding errors."""
    return [name for name, own in losses.items() if isclose(own, loss, rel_tol=1e-14)]


def narration(
    runs: Sequence[GLMRun], plays: Sequence[Playback], labels: list[str], best: float
) -> list[str]:
    """Say for each frame which runners have converged or lead, and which is furthest behind.

    When passes are counted, some runners use up their steps early. They no longer count as behind.
    """
    narrated = []
    for moment, *steps in zip(labels, *(play.steps for play in plays), strict=True):
        now = list(zip(runs, steps, strict=True))
        losses = {r.name: r.trace.loss[t] for r, t in now}
        finished = sorted(
            (r for r, t in now if t == r.trace.n_steps), key=lambda r: r.trace.n_steps
        )
        converged = [r.name for r in finished if r.trace.stop == "converged"]
        ended = [r.name for r in finished if r.name not in converged]
        higher_loss = [r.name for r in runs if losses[r.name] > r.trace.loss[0]]
        running = {r.name: losses[r.name] for r in runs if r not in finished}
        leaders = tied_with(min(losses.values()), losses)
        compared = running or losses
        last = tied_with(max(compared.values()), compared)[0]
        if not any(steps):
            first = _(
                "At {moment} all runners stand at the start; each has its own rule for a step."
            )
        elif converged:
            first = _("By {moment} these have converged: {converged}.")
        elif len(runs) == 1:
            first = _("At {moment} the excess loss of {leader} is {excess}.")
        elif len(leaders) > 1:
            first = _("At {moment} these share the lowest loss: {leader}.")
        else:
            first = _("At {moment} the runner with the lowest loss is {leader}.")
        second = ""
        if higher_loss:
            second = _("These have a higher loss than at the start: {higher}.")
        elif ended and len(runs) > 1:
            second = _("These have stopped without converging: {ended}.")
        elif running and last not in leaders:
            second = _("Furthest behind is {last}, with an excess loss of {excess}.")
        narrated.append(
            sentences(first, second).format(
                converged=quoted(converged), higher=quoted(higher_loss), ended=quoted(ended),
                moment=moment, leader=quoted(leaders), last=quoted([last]),
                excess=plain(losses[last] - best, 2),
            )
        )  # fmt: skip
    return narrated


def race_trends(
    runs: Sequence[GLMRun], plays: Sequence[Playback], labels: list[str], best: float
) -> Trends:
    """Return the quantities that are described while the race plays quickly."""
    excess = np.array(
        [run.trace.loss[play.steps] - best for run, play in zip(runs, plays, strict=True)]
    )
    roughly = partial(plain, digits=2)
    if len(runs) == 1:
        return Trends(labels, Quantity(_("the excess loss"), excess[0], roughly))
    return Trends(
        labels,
        Quantity(_("the lowest excess loss of any runner"), excess.min(axis=0), roughly),
        Quantity(_("the highest"), excess.max(axis=0), roughly),
    )
