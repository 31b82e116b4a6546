"""The view of one optimizer at work: the fit, the landscape and the loss, moving together."""

from collections.abc import Callable, Sequence
from dataclasses import replace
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
from .results import run_facts, weights_sheet
from .scene import Panel, Scene, Trace
from .style import short, subscript
from .surface import surface_panel


def fit_panel(
    model: Model,
    weights: Array,
    best: Array | None = None,
    cut: float | Array = 0,
    extra: Sequence[Trace] = (),
) -> Panel:
    """The picture that suits this target and these features, under each frame's weights.

    `best` is the optimum, `cut` the log-odds of the threshold, and `extra` goes under the points.
    """
    flat = model.window.flat
    if not model.data.classes:
        if model.shows_scores:
            return regression.predicted_panel(model, weights)
        return (
            plane_panel(model, weights)
            if flat
            else regression.line_panel(model, weights, best, extra)
        )
    if model.shows_scores:
        return classification.score_panel(
            model, weights, weights[-1] if best is None else best, cut
        )
    if flat:
        return classification.boundary_panel(model, weights, cut, extra)
    if weights.ndim == 3:
        return classification.curves_panel(model, weights)
    return classification.sigmoid_panel(model, weights, cut, extra)


def small(panel: Panel) -> Panel:
    """A main picture, fit to stand at the side."""
    frame = panel.layout | {"showlegend": False, "margin": panel.layout["margin"] | {"t": 26}}
    return replace(panel, layout=frame, weight=1.15)


def surroundings(model: Model, land: Landscape | None = None, tools: bool = True) -> dict[str, Any]:
    """A scene's tools, handlers and captions, for a `fit_panel` and perhaps a landscape."""
    window, data = model.window, model.data
    editable = not model.shows_scores and (bool(data.classes) or not window.flat)
    parts = point_tools(window, model.settings, editable)
    parts["tools"] *= tools  # they act on the main picture, which is not always the data
    parts["captions"] = window.captions(sliced=not model.shows_scores)
    if len(data.classes) == 2:
        parts["captions"].insert(0, _("y = 1 is “{name}”.").format(name=data.classes[1]))
    if land and not window.whole:
        named = ", ".join(
            f"x{subscript(j + 1)}: {short(name, 16)}" for j, name in enumerate(data.names[:3])
        )
        parts["captions"].append(f"{named}.")
    if model.held_out is not None:
        parts["captions"].append(_("Hollow points are held out for testing."))
    if land:
        parts["handlers"] |= land.handlers()
        parts["captions"] += land.captions()
    return parts


def descent_scene(
    model: Model, decorate: Callable[[Array], Sequence[Trace]] = lambda _weights: ()
) -> Scene:
    """One run, step by step. `decorate` adds traces to the main picture, given the weights."""
    fit = model.fit()
    play, land = Playback.of(fit.trace), Landscape(model, fit.trace.theta[-1])
    weights = model.in_user_units(play.theta)
    terrain = land.panel(land.path(play))
    return Scene(
        [
            fit_panel(model, weights, land.best, extra=decorate(weights)),
            surface_panel(land, play, terrain) if model.settings.surface else terrain,
            loss_panel(land, play),
        ],
        play.timeline(fit),
        worked_step.formulas(model, fit, play),
        notices=notices(model, fit.findings),
        sheets=[weights_sheet(model, fit, land)],
        facts=run_facts(fit, land),
        **surroundings(model, land),
    )
