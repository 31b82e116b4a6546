"""Which steps of a run become frames, and how fast they play."""

from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Array, Indices
from algorithms.glm.problem import Fit
from algorithms.glm.trace import Trace
from chalkfit.i18n import N_, _
from chalkfit.models.frames import Frames

from .scene import Timeline

FRAMES = 100
#: A path is drawn through more steps than have frames, so that a zigzag is not smoothed away.
PATH_POINTS = 1_000

STOPS = {
    "converged": N_("converged"),
    "diverged": N_("diverged"),
    "step_limit": N_("step limit"),
    "separation": N_("no optimum"),
}


def thinned(count: int, most: int) -> Indices:
    """Return at most `most` of the numbers below `count`.

    They include the first and the last, and are closest together at the start.
    """
    if count <= most:
        return np.arange(count)
    dense = most // 3
    extra = np.geomspace(1, count - most + 1, most - dense) - 1
    return np.arange(most) + np.r_[np.zeros(dense), extra.round()].astype(int)


def pace(count: int) -> list[float]:
    """Return the seconds of each frame. The first steps are the largest, so they last longest."""
    usual = min(5 / count, 1.1)
    return [max(usual, 0.7 * 0.82**i) for i in range(count)]


@dataclass(frozen=True, eq=False)
class Playback:
    """The frames of one run.

    `kept` has the step of each frame, and `path` has the steps that the path is drawn through. Both
    are indices into `trace.steps`.
    """

    trace: Trace
    kept: Indices
    path: Indices

    @classmethod
    def of(cls, trace: Trace, frames: Frames) -> "Playback":
        """Return the wanted frames of one run."""
        steps = trace.steps[thinned(len(trace.steps), FRAMES)]
        return cls.at(trace, steps, frames.among(steps))

    @classmethod
    def at(cls, trace: Trace, steps: Array | Indices, needed: slice) -> "Playback":
        """Return the frames at the given steps. A run that has ended stays at its last step."""
        kept = np.searchsorted(trace.steps, steps, side="right") - 1
        return cls(trace, kept[needed], np.union1d(thinned(len(trace.steps), PATH_POINTS), kept))

    @property
    def steps(self) -> Indices:
        """The number of the step that each frame shows."""
        return self.trace.steps[self.kept]

    @property
    def theta(self) -> Array:
        """Each frame's weights."""
        return self.trace.theta[self.kept]

    @property
    def counts(self) -> Indices:
        """How many points of the path each frame shows."""
        return np.searchsorted(self.path, self.kept) + 1

    def timeline(self, fit: Fit) -> Timeline:
        """Return the timeline. Each label gives the step, and the last says why the run ended."""
        total = self.trace.n_steps
        labels = [_("step {step:,} of {total:,}").format(step=t, total=total) for t in self.steps]
        if self.steps[-1] == total:
            labels[-1] += f": {_(STOPS[self.trace.stop])}"
        if fit.rule is None:
            labels = [_("the exact solution") if t else _("the start") for t in self.steps]
        return Timeline("steps", labels, self.steps.tolist(), pace(len(labels)))
