"""Several optimizers from one start, on one landscape, under one scrubber."""

from dataclasses import dataclass, replace
from itertools import cycle

import numpy as np

from algorithms.arrays import Array
from algorithms.glm.problem import Fit
from algorithms.glm.solvers import RULES
from algorithms.glm.updates import StochasticDescent
from chalkfit.i18n import N_, _
from chalkfit.scenes import style
from chalkfit.scenes.classification import ringed
from chalkfit.scenes.descent import fit_panel, small, surroundings
from chalkfit.scenes.landscape import Landscape
from chalkfit.scenes.loss_curve import StepAxis, log_axis
from chalkfit.scenes.model import Model
from chalkfit.scenes.notation import rule_notation
from chalkfit.scenes.playback import FRAMES, STOPS, Playback, pace, thinned
from chalkfit.scenes.progress import tracked
from chalkfit.scenes.remedies import notices
from chalkfit.scenes.scene import Panel, Scene, Sheet, Timeline
from chalkfit.scenes.style import plain
from chalkfit.settings.pages import OptimizerSettings

#: Each runner's name and color, in the order of drawing: the noisiest at the back.
RUNNERS = {
    "sgd": (N_("stochastic"), style.PINK),
    "mini": (N_("mini-batch"), style.GREEN),
    "momentum": (N_("momentum"), style.VIOLET),
    "gd": (N_("batch"), style.RED),
    "newton": (N_("Newton"), style.INK),
}
#: Any other update rule runs under its own title, in one of these.
SPARE_COLORS = (style.ORANGE, style.BLUE, *style.PALETTE[7:])
RUNNERS |= {
    name: (rule_notation(name).name, color)
    for name, color in zip([name for name in RULES if name not in RUNNERS], cycle(SPARE_COLORS))
}


@dataclass(frozen=True, eq=False)
class Runner:
    """One optimizer's run."""

    name: str
    color: str
    fit: Fit
    steps_per_pass: int


def solver_of(runner: str) -> str:
    """The solver that a runner uses."""
    return "sgd" if runner == "mini" else runner


def run(model: Model, runner: str, share: float) -> Runner:
    """Stochastic descent is mini-batch descent with one row to a batch."""
    solver = model.solver(solver_of(runner), share)
    if runner == "sgd":
        solver = replace(solver, batch_size=1)
    batches = -(-len(model.objective.y) // solver.batch_size) if solver.name == "sgd" else 1
    return Runner(_(RUNNERS[runner][0]), RUNNERS[runner][1], model.fit(solver), batches)


def race_scene(model: Model, settings: OptimizerSettings) -> Scene:
    """The paths, the excess loss, and the rows that the current batch holds."""
    model.require_optimum()
    entered = [runner for runner in RUNNERS if runner in settings.runners]
    runners = [
        run(model, name, 1 / len(entered))
        for name in tracked(entered, len(entered), _("Running descent"))
    ]
    per_tick = [r.steps_per_pass if settings.clock == "passes" else 1 for r in runners]
    end = max(r.fit.trace.n_steps / per for r, per in zip(runners, per_tick, strict=True))
    ticks: Array = 1.0 * thinned(int(np.ceil(end)) + 1, FRAMES)
    if max(per_tick) > 1:  # much happens within the first pass
        ticks = np.union1d(ticks, [0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75])
    plays = [
        Playback.at(r.fit.trace, ticks * per) for r, per in zip(runners, per_tick, strict=True)
    ]

    land = Landscape(model, runners[-1].fit.trace.theta[-1])
    best = min(model.problem.optimum.loss, *(r.fit.trace.loss.min() for r in runners))
    first = max(runners[0].fit.trace.loss[0] - best, 1e-200)
    clock, paths, curves = StepAxis(end), [], []
    for r, play, per in zip(runners, plays, per_tick, strict=True):
        excess = np.maximum(r.fit.trace.loss[r.fit.trace.steps[play.path]] - best, 1e-13 * first)
        paths += land.path(play, r.color, r.name)
        curves += clock.curve(play, excess, r.color, per_step=1 / per)
    title = _("The excess loss J − J*")
    x_axis = clock.axis(_("passes over the data") if settings.clock == "passes" else "")
    excess_panel = Panel(
        curves,
        style.layout(title, x_axis, log_axis("", (3e-14 * first, 30 * first))),
        title,
        weight=1.15,
    )

    word = _("pass {count}") if settings.clock == "passes" else _("step {count}")
    labels = [word.format(count=f"{tick:,g}") for tick in ticks]
    # The picture of the data follows the runner with the most rows to light up.
    lit = max(range(len(runners)), key=lambda i: (entered[i] == "mini", entered[i] == "sgd"))
    parts = surroundings(model, land, tools=False)
    # Running out of steps is the table's news, not a fault.
    found = {f.kind: f for r in runners for f in r.fit.findings if f.kind != "step_limit"}
    return Scene(
        [
            land.panel(paths, legend=True),
            excess_panel,
            batch_panel(model, runners[lit], plays[lit]),
        ],
        Timeline(f"race by {settings.clock}", labels, ticks.tolist(), pace(len(ticks))),
        notices=notices(model.with_settings(solver=worst(entered, runners)), list(found.values())),
        facts={
            name: {"steps": r.fit.trace.n_steps, "jitter": late_excess(r, best)}
            for name, r in zip(entered, runners, strict=True)
        },
        sheets=[standings(runners, best)],
        **parts,
    )


def late_excess(runner: Runner, best: float) -> float:
    """The mean excess loss over the last tenth of a run, which evens out a stochastic one."""
    loss = runner.fit.trace.loss
    return float(loss[-1 - len(loss) // 10 :].mean() - best)


def worst(entered: list[str], runners: list[Runner]) -> str:
    """The solver that a remedy for divergence should be meant for."""
    diverged = [
        name for name, r in zip(entered, runners, strict=True) if r.fit.trace.stop == "diverged"
    ]
    return "newton" if diverged[-1:] == ["newton"] else "gd"


def batch_panel(model: Model, runner: Runner, play: Playback) -> Panel:
    """One runner's fit, with rings on the rows that its last step looked at."""
    panel, rule = small(fit_panel(model, model.in_user_units(play.theta))), runner.fit.rule
    traces = [trace for trace in panel.traces if trace["name"] != _("misclassified")]
    title = _("The fit: {runner}").format(runner=runner.name)
    points = [
        trace for trace in traces if "customdata" in trace and isinstance(trace["x"], np.ndarray)
    ]
    if isinstance(rule, StochasticDescent) and points:
        rows, numbers = (
            model.data.rows[model.training],
            np.concatenate([t["customdata"] for t in points]),
        )
        places = np.vstack([np.column_stack([t["x"], t["y"]]) for t in points])
        lit = np.zeros((len(play.steps), model.data.rows.max() + 1), dtype=bool)
        for frame in np.flatnonzero(play.steps):
            lit[frame, rows[rule.rows(len(rows), int(play.steps[frame]) - 1)]] = True
        traces.append(ringed(places, lit[:, numbers], "", runner.color))
        title = _("The fit: {runner}. Rings mark this step's rows").format(runner=runner.name)
    return replace(panel, traces=traces, layout=style.retitled(panel.layout, title))


def standings(runners: list[Runner], best: float) -> Sheet:
    """How each run ended."""
    heads = [
        _("optimizer"),
        _("steps"),
        _("passes"),
        _("final loss"),
        _("excess loss"),
        _("why it stopped"),
    ]
    rows = [
        [
            r.name,
            t.n_steps,
            round(t.n_steps / r.steps_per_pass, 1),
            t.loss[-1],
            plain(t.loss[-1] - best, 2),
            _(STOPS[t.stop]),
        ]
        for r in reversed(runners)
        for t in [r.fit.trace]
    ]
    return Sheet(
        _("The race"),
        heads,
        rows,
        _("A Newton step counts as one pass, though it also forms the Hessian."),
    )
