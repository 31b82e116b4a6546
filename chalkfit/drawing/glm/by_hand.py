"""The view in which the user drags a line or a boundary, and then plays to the optimum."""

from dataclasses import replace

import numpy as np

from algorithms.arrays import Array
from chalkfit.data.window import Span, span_of
from chalkfit.drawing import marks, style, tex
from chalkfit.drawing.point_tools import rounded
from chalkfit.drawing.scene import Gesture, Moving, Notice, Panel, Scene, Staged, Timeline, optional
from chalkfit.drawing.trends import Quantity, Trends
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import plain
from chalkfit.models.glm.fitted import FittedGLM
from chalkfit.models.glm.specification import Specification
from chalkfit.models.result_table import ResultTable
from chalkfit.settings.declaring import Changes
from chalkfit.settings.models import FitSettings

from .descent import fit_panel, tools_and_captions
from .landscape import Landscape
from .worked_step import outcome

FRAMES = 31
HAND_FACTS = {
    "loss": N_("the loss J of the fit by hand"),
    "least_loss": N_("the loss of the best fit"),
}


class Handles:
    """The two handles with which the user sets a fit.

    They move up and down for a line, sideways for a sigmoid, and in any direction for a boundary.
    """

    def __init__(self, spec: Specification) -> None:
        self.spec = spec
        window, data = spec.window, spec.data
        self.lock = "" if window.has_two_axes else "y" if data.classes else "x"
        up = window.spans[1] if window.has_two_axes else span_of(data.target, data.y)
        self.spans: list[Span] = [window.spans[0], up]
        low, high = np.array(self.spans).T
        heights = (0.7, 0.4) if window.has_two_axes else (0.5, 0.6)
        self.default_places = low + np.column_stack([(0.25, 0.75), heights]) * (high - low)
        if self.lock == "y":
            self.default_places[:, 1] = self.spec.family.mean(np.array([0.0, 2.0]))
        #: Which coordinates the user can change, indexed [handle, axis].
        self.movable = np.array([[self.lock != "x", self.lock != "y"]] * 2)

    def handles(self, hand: tuple[float, ...]) -> Array:
        """Return the (x, y) of both handles, given the setting `hand`."""
        places = self.default_places.copy()
        if len(hand) == self.movable.sum():
            places[self.movable] = hand
        return places

    def values(self, places: Array) -> tuple[float, ...]:
        """Return the value of the setting `hand` that puts the handles at these places."""
        coordinates = np.argwhere(self.movable)
        return tuple(rounded(float(places[i, j]), self.spans[j]) for i, j in coordinates)

    def weights(self, places: Array, sharpness: float) -> Array:
        """Return the weights of the model that passes through the handles."""
        (x0, y0), (x1, y1) = places
        if self.lock:
            start, end = (y0, y1) if self.lock == "x" else (0, 2)
            slope = (end - start) / ((x1 - x0) or 1e-3 * np.ptp(self.spans[0]))
            return np.array([start - slope * x0, slope])
        normal = np.array([y0 - y1, x1 - x0])
        normal *= sharpness / (np.linalg.norm(normal * self.spec.data.X.std(axis=0)) or 1)
        weights = np.r_[-normal @ places[0], normal]
        return min(weights, -weights, key=self.loss)  # give each class the side that fits better

    def loss(self, weights: Array) -> float:
        """Return the loss J of weights in the user's units."""
        return self.spec.objective.at(self.spec.problem.scaling.from_user @ weights).loss

    def drag(self, settings: FitSettings, gesture: Gesture) -> Changes:
        """Return the changes that move one handle to a gesture's place."""
        places = self.handles(settings.hand)
        places[gesture.mark] = gesture.x, gesture.y
        return {"hand": self.values(places)}


def unused_choices(settings: FitSettings) -> list[str]:
    """Return captions about the chosen settings that a view of a straight fit ignores."""
    model, captions = settings.model, []
    if model.degree > 1 or model.l2 or model.test:
        captions.append(_("This view fits a straight model to all rows, with no penalty."))
    if not model.intercept:
        captions.append(_("This view always fits an intercept."))
    return captions


def hand_scene(
    fitted: FittedGLM, settings: FitSettings, chosen: tuple[float, ...], sharpness: float = 1
) -> Scene:
    """Return the scene that moves from the user's fit to the optimum, which starts hidden."""
    spec, goal = fitted.spec.parent or fitted.spec, fitted.run.fit.weights
    hand = Handles(spec)
    places = hand.handles(chosen)
    own = hand.weights(places, sharpness)
    weights = own + np.linspace(0, 1, FRAMES)[:, None] * (goal - own)
    thetas = weights @ spec.problem.scaling.from_user.T
    # The landscape has room for the line that the view opens with. It stays still after that.
    first = hand.weights(hand.default_places, sharpness) @ spec.problem.scaling.from_user.T
    nearby = None if spec.data.classes else first[None]
    landscape = Landscape(spec, fitted.run.trace.theta[-1], nearby)
    losses = np.array([hand.loss(w) for w in weights])

    picture = fit_panel(spec, weights)
    handles = marks.dots(*marks.xy(places), style.GREEN, 18, "square", _("your handles"))
    handles |= {"customdata": [0, 1], "meta": {"drag": "handle", "reach": 18, "lock": hand.lock}}
    x, y = marks.xy(landscape.place(thetas))
    here = marks.for_term("weights", marks.moving_dot(x, y, style.RED, 13))
    title = _("The loss J(θ), and where you are")
    contours = optional("landscape", lambda: landscape.panel([here], title=title))

    name = spec.optimum_name if spec.has_optimum else _("a good fit")
    labels = [f"J = {plain(loss)}" for loss in losses]
    labels[0], labels[-1] = _("your fit") + f": {labels[0]}", f"{name}: {labels[-1]}"
    parts = tools_and_captions(spec)
    parts["handlers"]["handle"] = hand.drag
    parts["captions"] += landscape.captions() + unused_choices(settings)
    terms = [_("intercept"), *spec.names, _("loss J")]
    rows = list(zip(terms, [*own, losses[0]], [*goal, losses[-1]], strict=True))
    formulas = [
        [outcome(spec, w, loss), "J^*=" + tex.number(losses[-1])]
        for w, loss in zip(weights, losses, strict=True)
    ]
    table = ResultTable(_("The first and the last frame"), [_("term"), _("your fit"), name], rows)
    timeline_name = f"hand at {[*map(float, (*chosen, sharpness))]}"
    return Scene(
        [replace(picture, traces=[*picture.traces, handles]), contours, bars_panel(losses, name)],
        Timeline.sweep(timeline_name, labels, range(FRAMES), 0, 2.5),
        formulas,
        narration=narration(losses, spec.has_optimum),
        in_play=Trends(
            [_("your fit"), *[_("part of the way")] * (FRAMES - 2), _("the last frame")],
            Quantity(_("the loss"), losses),
        ),
        notices=[Notice(finding) for finding in spec.best.fit.findings],
        tables=[table],
        facts={"loss": losses[0], "least_loss": losses[-1]},
        **parts,
    )


def narration(losses: Array, has_optimum: bool) -> list[str]:
    """Return a sentence for each frame, from the user's own fit to the best one."""
    own = _(
        "Your fit has a loss of {loss}, and {best} is possible. Drag the green handles to lower "
        "it, or press Play to slide there."
    )
    if has_optimum and losses[0] <= 1.01 * losses[-1]:
        own = _("Your fit has a loss of {loss}, within 1% of the least possible, {best}.")
    between = _("Part of the way to the best fit, the loss is {loss}, from your {first}.")
    end = _("This is the optimum, with a loss of {loss}: no other weights have a lower one.")
    if not has_optimum:
        end = _("This fit has a loss of {loss}. Larger weights would always do better still.")
    return [
        sentence.format(loss=plain(loss), first=plain(losses[0]), best=plain(losses[-1]))
        for sentence, loss in zip([own, *[between] * (FRAMES - 2), end], losses, strict=True)
    ]


def bars_panel(losses: Array, name: str) -> Panel:
    """Draw the current loss and the least loss as two bars."""
    shares = losses[:, None] / (losses.max() or 1)
    x, y = marks.boxes(0, shares, 0.65, 1.35)
    labels = Staged([[f" J = {plain(loss)}"] for loss in losses])
    traces = [
        marks.for_term("loss", marks.area(Moving(x), y[0], style.RED)),
        marks.area(*marks.boxes(0, shares[-1], -0.35, 0.35), style.MUTED),
        marks.words(Moving(shares), [1], labels, at="middle right"),
        marks.words(shares[-1], [0], labels.frames[-1], at="middle right"),
    ]
    names = style.axis("", (-0.6, 1.6), showgrid=False, **style.ticks([0, 1], [name, _("now")]))
    return style.chart(_("The loss"), traces, style.bare((0, 1.4)), names)
