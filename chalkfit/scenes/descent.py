"""The view of one optimizer at work: the fit, the landscape and the loss, moving together."""

from typing import Any

from algorithms.arrays import Array
from chalkfit.i18n import _

from . import classification, regression, worked_step
from .landscape import Landscape
from .loss_curve import loss_panel
from .model import Model
from .plane import plane_panel
from .playback import Playback
from .point_tools import point_tools
from .remedies import notices
from .results import weights_sheet
from .scene import Panel, Scene


def fit_panel(model: Model, weights: Array, best: Array | None = None) -> Panel:
    """The picture that suits this target and these features, under each frame's weights."""
    flat = model.window.flat
    if not model.data.classes:
        if model.shows_scores:
            return regression.predicted_panel(model, weights)
        return plane_panel(model, weights) if flat else regression.line_panel(model, weights, best)
    if flat:
        return classification.boundary_panel(model, weights)
    if weights.ndim == 3:
        return classification.curves_panel(model, weights)
    return classification.sigmoid_panel(model, weights)


def surroundings(model: Model, land: Landscape | None = None) -> dict[str, Any]:
    """A scene's tools, handlers and captions, for a `fit_panel` and perhaps a landscape."""
    window, data = model.window, model.data
    editable = not model.shows_scores and (bool(data.classes) or not window.flat)
    parts = point_tools(window, model.settings, editable)
    parts["captions"] = window.captions(sliced=not model.shows_scores)
    if len(data.classes) == 2:
        parts["captions"].insert(0, _("y = 1 is “{name}”.").format(name=data.classes[1]))
    if land:
        parts["handlers"] |= land.handlers()
        parts["captions"] += land.captions()
    return parts


def descent_scene(model: Model) -> Scene:
    """One run, step by step."""
    fit = model.fit()
    play, land = Playback.of(fit.trace), Landscape(model, fit.trace.theta[-1])
    best = model.in_user_units(land.anchor.theta[None])[0] if land.has_optimum else None
    return Scene(
        [
            fit_panel(model, model.in_user_units(play.theta), best),
            land.panel(land.path(play)),
            loss_panel(land, play),
        ],
        play.timeline(fit),
        worked_step.formulas(model, fit, play),
        notices=notices(model, fit.findings),
        sheets=[weights_sheet(model, fit, land)],
        **surroundings(model, land),
    )
