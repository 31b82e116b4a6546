"""The race in words: who leads, and who has gone wrong."""

from collections.abc import Sequence
from functools import partial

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
    """Whether its steps ran out above the loss that it started from."""
    return bool(run.trace.stop == "step_limit" and run.trace.loss[-1] > run.trace.loss[0])


def race_notices(spec: Specification, runs: Sequence[GLMRun]) -> list[Notice]:
    """Findings about the data, once; and by name, each runner that went uphill.

    Merely running out of steps is the table's news, and no fault.
    """
    found = {f.kind: f for run in runs for f in run.fit.findings}
    shared = [f for kind, f in found.items() if kind not in ("step_limit", "diverged")]
    diverged = [run for run in runs if run.trace.stop == "diverged"]
    told = notices(spec, shared, "gd")
    for solver in ("gd", "newton"):
        if group := [r for r in diverged if uses_hessian(r.solver.name) == uses_hessian(solver)]:
            why = next(f for f in group[-1].fit.findings if f.kind == "diverged")
            finding = Finding(
                "diverged", "These runners diverged: {runners}. For {last}: {reason}",
                runners=[run.name for run in group], last=[group[-1].name], reason=why,
            )  # fmt: skip
            told += notices(spec, [finding], solver)
    if higher := [run.name for run in runs if ends_higher(run)]:
        finding = Finding(
            "step_limit",
            "These runners end above the loss that they started from: {runners}.",
            runners=higher, cause="bouncing",
        )  # fmt: skip
        [notice] = notices(spec, [finding], "gd")
        # From another start, ending lower would prove nothing.
        fair = [
            r for r in notice.remedies if not (spec.settings.solver.start and "start" in r.changes)
        ]
        told.append(notice._replace(remedies=fair))
    return told


def named(runners: list[str]) -> str:
    """As the legend has them."""
    return comma_separated(f"“{name}”" for name in runners)


def narration(
    runs: Sequence[GLMRun], plays: Sequence[Playback], labels: list[str], best: float
) -> list[str]:
    """For each moment, who has arrived or else who leads; and who is furthest behind.

    Counted by passes, some runners use up their steps long before others. They are out of the race.
    """
    told = []
    for moment, *steps in zip(labels, *(play.steps for play in plays), strict=True):
        now = sorted(zip(runs, steps, strict=True), key=lambda pair: pair[0].trace.loss[pair[1]])
        home = [r.name for r, t in now if t == r.trace.n_steps and r.trace.stop == "converged"]
        lost = [r.name for r, t in now if r.trace.loss[t] > r.trace.loss[0]]
        ended = [r.name for r, t in now if t == r.trace.n_steps and r.name not in home]
        running = [(r, t) for r, t in now if t < r.trace.n_steps]
        leader, (last, at) = now[0][0], (running or now)[-1]
        if not any(steps):
            first = _(
                "At {moment} all runners stand at the start; each has its own rule for a step."
            )
        elif home:
            first = _("By {moment} these have converged: {home}.")
        elif len(runs) == 1:
            first = _("At {moment} the excess loss of {leader} is {excess}.")
        else:
            first = _("At {moment} the runner with the lowest loss is {leader}.")
        second = ""
        if lost:
            second = _("These have a higher loss than at the start: {lost}.")
        elif ended and len(runs) > 1:
            second = _("These have stopped without converging: {ended}.")
        elif any(steps) and len(runs) > 1 and running:
            second = _("Furthest behind is {last}, with an excess loss of {excess}.")
        told.append(
            sentences(first, second).format(
                moment=moment, home=named(home), lost=named(lost), ended=named(ended),
                leader=named([leader.name]), last=named([last.name]),
                excess=plain(last.trace.loss[at] - best, 2),
            )
        )  # fmt: skip
    return told


def race_trends(
    runs: Sequence[GLMRun], plays: Sequence[Playback], labels: list[str], best: float
) -> Trends:
    """What is said in play."""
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
