"""Classification by least squares, for comparison: regress y in {0, 1}, and cut at 0.5."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from chalkfit.drawing import marks, regions, style
from chalkfit.drawing.scene import Scene, Trace
from chalkfit.i18n import N_, _
from chalkfit.models.glm.specification import Specification

LEAST_SQUARES_FACTS = {
    "least_squares_errors": N_("the training errors of least squares, when it is compared"),
    "logistic_errors": N_("those of logistic regression, in that comparison"),
}


def with_least_squares(spec: Specification, draw: Callable[[list[Trace]], Scene]) -> Scene:
    """Call `draw` with the least-squares line, and add both models' errors to its scene."""
    window, X, y = spec.window, spec.data.X[spec.training], spec.data.y[spec.training]
    line = spec.least_squares[None]
    predicted = np.r_[spec.eta(X, line) > 0.5, spec.eta(X, spec.best.fit.weights[None]) > 0]
    wrong = (predicted != y).sum(axis=1)
    if window.has_two_axes:
        grid = window.over_grid(60, lambda rows: spec.eta(rows, line)[0] - 0.5)
        shape = regions.level_line(window, grid)
    else:
        across = window.along(160)
        h = spec.eta(window.rows_at(across), line)[0] - 0.5
        cuts = [np.array([[x, -1], [x, 2]]) for x in regions.crossings(across, h)]
        shape = marks.joined([np.column_stack([across, h + 0.5]), *cuts])
    drawn_scene = draw(
        [marks.line(*marks.xy(shape), style.VIOLET, 2.5, _("least squares"), "dash")]
    )
    errors = {"least_squares_errors": int(wrong[0]), "logistic_errors": int(wrong[1])}
    caption = _("Training errors at 0.5: {rival} by least squares, {own} by logistic regression.")
    caption = caption.format(rival=wrong[0], own=wrong[1])
    return replace(
        drawn_scene, captions=[caption, *drawn_scene.captions], facts=drawn_scene.facts | errors
    )
