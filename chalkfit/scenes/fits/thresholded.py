"""Classifying by least squares: regress y in {0, 1}, and cut at one half."""

import numpy as np

from algorithms.glm.families import Gaussian
from algorithms.glm.problem import Problem
from chalkfit.i18n import _
from chalkfit.scenes import marks, regions, style
from chalkfit.scenes.classification import crossings
from chalkfit.scenes.model import Model
from chalkfit.scenes.scene import Trace


def least_squares_rival(model: Model) -> tuple[list[Trace], dict[str, int]]:
    """Its line and boundary for the main picture, and both models' training errors."""
    window, X, y = model.window, model.data.X[model.training], model.data.y[model.training]
    line = Problem(Gaussian(), model.problem.X, y, model.names).exact_weights
    line = line - np.eye(len(line))[0] / 2  # now its boundary, like the logistic one, is at 0
    both = np.array([line, model.best_fit().weights])
    wrong = ((model.eta(X, both) > 0) != y).sum(axis=1)
    if window.flat:
        grid = window.over_grid(60, lambda rows: model.eta(rows, line[None])[0])
        shape = regions.level_line(window, grid)
    else:
        across = window.along(160)
        h = model.eta(window.lift(across), line[None])[0]
        cuts = [np.array([[x, -1], [x, 2]]) for x in crossings(across, h)]
        shape = marks.joined([np.column_stack([across, h + 0.5]), *cuts])
    return [marks.line(*marks.xy(shape), style.VIOLET, 2.5, _("least squares"), "dash")], {
        "rival": int(wrong[0]),
        "own": int(wrong[1]),
    }
