"""Three rules for when to stop, each of which can be fooled."""

import numpy as np

from algorithms.arrays import Array

from .trace import Trace


def stopping_measures(trace: Trace) -> dict[str, Array]:
    """For each kept step after the start: what each rule compares with its epsilon."""
    steps, moves = trace.steps[1:], (trace.theta - trace.previous)[1:]
    return {
        "weights": np.sqrt((moves**2).sum(axis=tuple(range(1, moves.ndim)))),
        # The size of the change: "previous - loss < epsilon" would call a rising loss converged.
        "loss": np.abs(trace.loss[steps] - trace.loss[steps - 1]),
        "gradient": trace.gradient_norm[steps],
    }


def first_below(measure: Array, epsilon: float) -> int | None:
    """The kept step at which a rule would stop, if it ever does."""
    below = np.flatnonzero(measure < epsilon)
    return int(below[0]) + 1 if len(below) else None
