"""A whole fit for each learning rate, or for each strength of the penalty."""

from dataclasses import dataclass, replace

import numpy as np

from algorithms.arrays import Array
from chalkfit.data.dataset import Dataset
from chalkfit.i18n import _
from chalkfit.i18n.formatting import plain
from chalkfit.models.fitted import Sweep
from chalkfit.models.frames import Frames
from chalkfit.models.progress import tracked
from chalkfit.settings.models import FitSettings

from .fitted import FittedGLM
from .running import GLMRun
from .specification import Specification

STEPS = 200

#: Rates as multiples of 2 / L. Least squares diverges above exactly 1, and other losses later.
AROUND_LIMIT = np.r_[
    0.01, 0.02, np.arange(1, 19) / 20, 0.93, 0.95, 0.97, 0.98, 0.99, 1, 1.01, 1.02, 1.04, 1.1
]

BEYOND_LIMIT = 2.0 ** np.arange(-5, 5.1, 1 / 3).round(9)

PENALTIES = 10.0 ** np.arange(-6, 2.1, 0.25)


@dataclass(frozen=True, eq=False)
class GLMSweep(Sweep[FittedGLM]):
    """A GLM for each of `values`, which are multiples of 2 / L or penalties.

    `spec` is the model whose loss landscape is drawn.
    """

    spec: Specification
    values: Array


def descend(spec: Specification, rate: float | None, runs: int, name: str) -> GLMRun:
    """Run gradient descent for all its steps, even if it diverges. `runs` share the work budget."""
    solver = spec.solver("gd", 1 / runs, learning_rate=rate or "auto")
    return spec.run(replace(solver, tol=0, most_growth=1e200), name)


def fit_sweep(data: Dataset, settings: FitSettings, frames: Frames) -> GLMSweep:
    """Fit the sweep that the settings choose."""
    steps = STEPS // 2 if settings.sweep == "l2" else STEPS
    spec = Specification(data, settings.with_values(steps=steps))
    spec.require_optimum()
    return over_penalties(spec, frames) if settings.sweep == "l2" else over_rates(spec, frames)


def over_rates(spec: Specification, frames: Frames) -> GLMSweep:
    """Run a fixed number of steps at each of several rates, below and above 2 / L."""
    all_shares = AROUND_LIMIT if spec.family_id == "gaussian" else BEYOND_LIMIT
    fits, shares = [], all_shares[frames.among(all_shares)]
    rates = shares * (2 / spec.objective.largest_curvature)
    for rate in tracked(rates.tolist(), len(rates)):
        run = descend(spec, rate, len(all_shares), f"α = {plain(rate, 3)}")
        subject = _("the end of this frame's run, at {value}").format(value=run.name)
        fits.append(FittedGLM.of(spec, run, subject, [run]))
    return GLMSweep(spec.data, fits, spec, shares)


def over_penalties(spec: Specification, frames: Frames) -> GLMSweep:
    """Find the optimum for each lambda, and the path of gradient descent toward it."""
    fits, penalties = [], PENALTIES[frames.among(np.log(PENALTIES))]
    for l2 in tracked(penalties.tolist(), len(penalties)):
        penalized = spec.penalized(l2)
        path = descend(penalized, None, 2 * len(PENALTIES), f"λ = {plain(l2, 2)}")
        subject = _("the optimum for this frame's {value}").format(value=path.name)
        fits.append(FittedGLM.of(penalized, penalized.best, subject, [path]))
    return GLMSweep(spec.data, fits, spec.without_penalty, penalties)
