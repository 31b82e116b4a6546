"""The view that runs several optimizers from the same start, on one loss landscape."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle

import numpy as np

from algorithms.arrays import Array
from algorithms.glm.solvers import RULES, Solver
from chalkfit.controls.data import NOISE, REGRESSION_DATA
from chalkfit.controls.kinds import Several, declared
from chalkfit.controls.models import RULE_DIALS
from chalkfit.data.dataset import Dataset
from chalkfit.drawing import style
from chalkfit.drawing.glm.descent import fit_panel, tools_and_captions
from chalkfit.drawing.glm.loss_curve import StepAxis, log_axis
from chalkfit.drawing.glm.one_weight import landscape_of
from chalkfit.drawing.glm.results import automatic_rate
from chalkfit.drawing.playback import FRAMES, STOPS, Playback, pace, thinned
from chalkfit.drawing.points import drawn_rows, ringed
from chalkfit.drawing.scene import Panel, Scene, Timeline, optional
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import comma_separated, plain
from chalkfit.models.frames import Frames
from chalkfit.models.glm.fitted import FittedGLM
from chalkfit.models.glm.running import GLMRun
from chalkfit.models.glm.specification import Specification
from chalkfit.models.glm.stacked_runs import fit_together
from chalkfit.models.progress import tracked
from chalkfit.models.result_table import ResultTable, Written
from chalkfit.topics.declaration import View

from .landscape_views import MODEL_CONTROLS, specification_with_optimum
from .race_narration import ends_higher, narration, race_notices, race_trends
from .settings import OptimizerSettings

#: Each runner's name and color, in the order of drawing. The noisiest is at the back.
RUNNERS = {
    "sgd": (N_("stochastic"), style.PINK),
    "mini": (N_("mini-batch"), style.GREEN),
    "momentum": (N_("momentum"), style.VIOLET),
    "gd": (N_("batch"), style.RED),
    "newton": (N_("Newton"), style.INK),
}
#: Any other update rule is shown with its own title, in one of these colors.
SPARE_COLORS = (style.BLUE, style.ORANGE, *style.PALETTE[7:])
OTHER_RULES = [name for name in RULES if name not in RUNNERS]
RUNNERS = {
    name: (RULES[name].title, color) for name, color in zip(OTHER_RULES, cycle(SPARE_COLORS))
} | RUNNERS


def fit(data: Dataset, settings: OptimizerSettings) -> FittedGLM:
    """Run each chosen optimizer."""
    spec = specification_with_optimum(data, settings)
    solvers = solvers_of(spec, settings)
    runs = [spec.run(solver, name) for name, solver in tracked(solvers.items(), len(solvers))]
    return fit_of_winner(spec, runs)


def draft_fit(data: Dataset, settings: OptimizerSettings, _must_be_exact: bool) -> FittedGLM:
    """Return the same runs, with their steps taken together where possible. This is exact."""
    spec = specification_with_optimum(data, settings)
    solvers = solvers_of(spec, settings)
    fits = fit_together(spec.problem, [*solvers.values()], spec.start)
    runs = [
        GLMRun(name, solver, spec.start, found) if found else spec.run(solver, name)
        for (name, solver), found in zip(solvers.items(), fits, strict=True)
    ]
    return fit_of_winner(spec, runs)


def solvers_of(spec: Specification, settings: OptimizerSettings) -> dict[str, Solver]:
    """Return each runner's solver, by name. Stochastic descent has batches of one row."""
    ids, solvers = chosen_runners(settings), {}
    for runner in ids:
        options = {"batch_size": 1} if runner == "sgd" else {}
        rule = "sgd" if runner == "mini" else runner
        solvers[_(RUNNERS[runner][0])] = spec.solver(rule, 1 / len(ids), **options)
    return solvers


def fit_of_winner(spec: Specification, runs: list[GLMRun]) -> FittedGLM:
    """Return the fit that draws all the runs, and whose results are those of the best."""
    best = min(reversed(runs), key=lambda run: (run.trace.stop != "converged", run.trace.loss[-1]))
    subject = _("the runner that ends lowest, {name}, at its last step").format(name=best.name)
    return FittedGLM.of(spec, best, subject, runs)


def chosen_runners(settings: OptimizerSettings) -> list[str]:
    """Return the chosen runners, in the order of drawing."""
    return [runner for runner in RUNNERS if runner in settings.runners]


def steps_per_pass(run: GLMRun, m: int) -> int:
    """Return how many steps the run needs to use every row once."""
    return run.fit.rule.steps_per_pass(m) if run.fit.rule else 1


def scene(fitted: FittedGLM, settings: OptimizerSettings, frames: Frames) -> Scene:
    """Draw the paths, the excess loss, and the rows of the current batch."""
    spec = fitted.spec
    runs = fitted.drawn
    ids = chosen_runners(settings)
    m = len(fitted.spec.objective.y)
    by_passes = settings.clock == "passes"
    colors = [RUNNERS[runner][1] for runner in ids]
    per_tick = [steps_per_pass(run, m) if by_passes else 1 for run in runs]
    end = max(run.trace.n_steps / per for run, per in zip(runs, per_tick, strict=True))
    ticks: Array = 1.0 * thinned(int(np.ceil(end)) + 1, FRAMES)
    if max(per_tick) > 1:  # Add frames within the first pass, where much happens.
        ticks = np.union1d(ticks, [0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75])
    now = frames.among(ticks)
    plays = [
        Playback.at(run.trace, ticks * per, now) for run, per in zip(runs, per_tick, strict=True)
    ]
    land = landscape_of(spec, runs[-1].trace.theta[-1])
    best = min(spec.problem.optimum.loss, *(run.trace.loss.min() for run in runs))
    least, top = spec.loss_range
    initial_excess = max(top - least, 1e-200)
    clock = StepAxis(settings.solver.steps / min(per_tick))
    paths = []
    curves = []
    for run, color, play, per in zip(runs, colors, plays, per_tick, strict=True):
        excess = np.maximum(
            run.trace.loss[run.trace.steps[play.path]] - best, 1e-13 * initial_excess
        )
        paths += land.path(play, color, run.name)
        curves += clock.curve(play, excess, color, per_step=1 / per)
    x_axis = clock.axis(_("passes over the data") if by_passes else "")
    y_axis = log_axis("", (3e-14 * initial_excess, 30 * initial_excess))
    losses = style.chart(_("The excess loss J − J*"), curves, x_axis, y_axis, weight=1.15)
    label = _("pass {count}") if by_passes else _("step {count}")
    labels = [label.format(count=f"{tick:,g}") for tick in ticks[now]]
    # The picture of the data follows the runner with the largest batches, if any has batches.
    followed = max(range(len(runs)), key=lambda i: (ids[i] == "mini", ids[i] == "sgd"))
    parts = tools_and_captions(spec, land, tools=False)
    return Scene(
        [
            land.panel(paths, legend=True),
            optional("curve", lambda: losses),
            batch_panel(spec, runs[followed], colors[followed], plays[followed]),
        ],
        Timeline(f"race by {settings.clock}", labels, ticks[now].tolist(), pace(len(labels))),
        notices=race_notices(spec, runs),
        narration=narration(runs, plays, labels, best),
        in_play=race_trends(runs, plays, labels, best),
        facts={
            runner: {
                "stop": run.trace.stop,
                "steps": run.trace.n_steps,
                "late_excess": late_excess(run.trace.loss, best),
            }
            for runner, run in zip(ids, runs, strict=True)
        },
        automatic=automatic_rate(runs),
        tables=[results_table(runs, m, best)],
        **parts | {"captions": rate_captions(runs) + parts["captions"]},
    )


def rate_captions(runs: Sequence[GLMRun]) -> list[str]:
    """Name the runners' rates if they differ, because the dial shows only one of them."""
    rates = {run.name: rate for run in runs for rate in automatic_rate([run]).values()}
    if len(set(rates.values())) < 2:
        return []
    named = comma_separated(f"{name} {rate:g}" for name, rate in rates.items())
    return [_("The learning rates: {rates}.").format(rates=named)]


def late_excess(loss: Array, best: float) -> float:
    """Return the mean excess loss over the last tenth of a run, which averages out its noise."""
    return float(loss[-1 - len(loss) // 10 :].mean() - best)


def batch_panel(spec: Specification, runner: GLMRun, color: str, play: Playback) -> Panel:
    """Draw one runner's fit, with rings on the rows that its last step used."""
    weights = spec.in_user_units(play.theta)
    rule = runner.fit.rule
    panel = style.small(fit_panel(spec, weights, color=color))
    traces = [trace for trace in panel.traces if trace["name"] != _("misclassified")]
    title = _("The fit: {runner}").format(runner=runner.name)
    numbers, places = drawn_rows(panel)
    if rule and rule.uses_batches and len(numbers):
        rows = spec.data.rows[spec.training]
        in_batch = np.zeros((len(play.steps), spec.data.rows.max() + 1), dtype=bool)
        for frame in np.flatnonzero(play.steps):
            in_batch[frame, rows[rule.rows(len(rows), int(play.steps[frame]) - 1)]] = True
        traces.append(ringed(places, in_batch[:, numbers], "", color))
        title = _("The fit: {runner}. Rings mark this step's rows").format(runner=runner.name)
    return replace(panel, traces=traces, layout=style.retitled(panel.layout, title))


def results_table(runs: Sequence[GLMRun], m: int, best: float) -> ResultTable:
    """Return the table of how each run ended."""
    header = [_("optimizer"), _("steps"), _("passes"), _("final loss"), _("excess loss")]
    header += [_("mean excess, last tenth"), _("why it stopped")]
    rows = []
    for run in reversed(runs):
        steps = run.trace.n_steps
        loss = run.trace.loss[-1]
        stop = _(STOPS[run.trace.stop])
        stop = _("step limit, above its start") if ends_higher(run) else stop
        excess = Written(loss - best, plain(loss - best, 2))
        late = Written(mean := late_excess(run.trace.loss, best), plain(mean, 2))
        rows.append([run.name, steps, steps / steps_per_pass(run, m), loss, excess, late, stop])
    note = _("A Newton step counts as one pass, though it also forms the Hessian.")
    return ResultTable(_("How the race ends"), header, rows, note)


CONTROLS = (
    REGRESSION_DATA,
    Several("runners", N_("Runners"), {k: RUNNERS[k][0] for k in reversed(RUNNERS)}, buttons=True),
    declared("clock", buttons=True),
    *MODEL_CONTROLS,
)


FACTS = {
    "<runner>_stop": N_("why a runner ended; a runner is a solver, such as gd, or mini"),
    "<runner>_steps": N_("how many steps it took"),
    "<runner>_late_excess": N_("its mean excess loss over the last tenth of its steps"),
}

VIEW = View(
    "race",
    N_("Race"),
    CONTROLS,
    fit,
    scene,
    dials=(RULE_DIALS, NOISE),
    draft_fit=draft_fit,
    facts=FACTS,
)
