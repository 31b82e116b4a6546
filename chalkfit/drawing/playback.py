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
    """At most `most` of the numbers below `count`: the first, the last, and densest early on."""
    if count <= most:
        return np.arange(count)
    dense = most // 3
    extra = np.geomspace(1, count - most + 1, most - dense) - 1
    return np.arange(most) + np.r_[np.zeros(dense), extra.round()].astype(int)


def pace(count: int) -> list[float]:
    """The first steps of a run are its largest, so they get the most time."""
    usual = min(5 / count, 1.1)
    return [max(usual, 0.7 * 0.82**i) for i in range(count)]


@dataclass(frozen=True, eq=False)
class Playback:
    """A trace, as frames. `kept` and `path` are places in the trace's kept steps."""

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
        """Frames at given steps. A run that has ended stays where it is."""
        kept = np.searchsorted(trace.steps, steps, side="right") - 1
        return cls(trace, kept[needed], np.union1d(thinned(len(trace.steps), PATH_POINTS), kept))

    @property
    def steps(self) -> Indices:
        """Each frame's true step."""
        return self.trace.steps[self.kept]

    @property
    def theta(self) -> Array:
        """Each frame's weights."""
        return self.trace.theta[self.kept]

    @property
    def counts(self) -> Indices:
        """How much of the path each frame shows."""
        return np.searchsorted(self.path, self.kept) + 1

    def timeline(self, fit: Fit) -> Timeline:
        """Frames labeled with their true step, and the last also with why it is the last."""
        total = self.trace.n_steps
        labels = [_("step {step:,} of {total:,}").format(step=t, total=total) for t in self.steps]
        labels[-1] += f": {_(STOPS[self.trace.stop])}" * bool(self.steps[-1] == total)
        if fit.rule is None:
            labels = [_("the exact solution") if t else _("the start") for t in self.steps]
        return Timeline("steps", labels, self.steps.tolist(), pace(len(labels)))
