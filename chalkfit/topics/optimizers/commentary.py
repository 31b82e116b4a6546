"""The race in words: who leads, and who has gone wrong."""

from collections.abc import Sequence

from algorithms.findings import Finding
from chalkfit.drawing.glm.remedies import notices
from chalkfit.drawing.playback import Playback
from chalkfit.drawing.scene import Notice
from chalkfit.i18n import _
from chalkfit.i18n.formatting import in_a_row, plain, sentences
from chalkfit.models.glm.running import GLMRun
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
        if group := [r for r in diverged if (r.solver.name == "newton") == (solver == "newton")]:
            why = next(f for f in group[-1].fit.findings if f.kind == "diverged")
            finding = Finding(
                "diverged", "These runners diverged: {runners}. For {last}: {reason}",
                runners=[run.name for run in group], last=[group[-1].name], reason=why,
            )  # fmt: skip
            told += notices(spec, [finding], solver)
    if higher := [run.name for run in runs if ends_higher(run)]:
        finding = Finding(
            "step_limit",
            "These runners end above the loss that they started from: {runners}. Their steps "
            "overshoot the valley.",
            runners=higher, cause="bouncing",
        )  # fmt: skip
        told += notices(spec, [finding], "gd")
    return told


def named(runners: list[str]) -> str:
    """As the legend has them."""
    return in_a_row(f"“{name}”" for name in runners)


def narration(
    runs: Sequence[GLMRun], plays: Sequence[Playback], labels: list[str], best: float
) -> list[str]:
    """For each moment, who has arrived or else who leads; and who is furthest behind."""
    told = []
    for moment, *steps in zip(labels, *(play.steps for play in plays), strict=True):
        now = list(zip(runs, steps, strict=True))
        order = sorted(now, key=lambda pair: pair[0].trace.loss[pair[1]])
        home = [r.name for r, t in now if t == r.trace.n_steps and r.trace.stop == "converged"]
        lost = [r.name for r, t in now if r.trace.loss[t] > r.trace.loss[0]]
        (leader, _at), (last, at) = order[0], order[-1]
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
            second = _("Overshooting has left these above their start: {lost}.")
        elif any(steps) and len(runs) > 1 and last.name not in home:
            second = _("Furthest behind is {last}, with an excess loss of {excess}.")
        told.append(
            sentences(first, second).format(
                moment=moment, home=named(home), lost=named(lost), leader=named([leader.name]),
                last=named([last.name]), excess=plain(last.trace.loss[at] - best, 2),
            )
        )  # fmt: skip
    return told
