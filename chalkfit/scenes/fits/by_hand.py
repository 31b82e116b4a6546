"""Fit it yourself: drag the line or boundary, read the loss, then play to the optimum."""

from dataclasses import replace

import numpy as np

from algorithms.arrays import Array
from chalkfit.i18n import _
from chalkfit.scenes import marks, style, tex
from chalkfit.scenes.descent import fit_panel, surroundings
from chalkfit.scenes.landscape import Landscape
from chalkfit.scenes.model import Model
from chalkfit.scenes.point_tools import rounded
from chalkfit.scenes.scene import Changes, Gesture, Moving, Notice, Panel, Scene, Sheet, Timeline
from chalkfit.scenes.style import Span, plain
from chalkfit.scenes.window import span_of
from chalkfit.scenes.worked_step import outcome
from chalkfit.settings.pages import HandsOnSettings

FRAMES = 31


class Hand:
    """Two handles. For a line they move up and down, for a sigmoid sideways, else freely."""

    def __init__(self, model: Model) -> None:
        self.model = model.as_drawn(2 if model.data.classes and model.window.flat else 1)
        window, data = self.model.window, self.model.data
        self.lock = "" if window.flat else "y" if data.classes else "x"
        up = window.spans[1] if window.flat else span_of(data.target, data.y)
        self.spans: list[Span] = [window.spans[0], up]
        low, high = np.array(self.spans).T
        heights = (0.7, 0.4) if window.flat else (0.5, 0.6)
        self.home = low + np.column_stack([(0.25, 0.75), heights]) * (high - low)
        if self.lock == "y":
            self.home[:, 1] = self.model.family.mean(np.array([0.0, 2.0]))
        #: The coordinates that the user sets.
        self.free = np.array([[self.lock != "x", self.lock != "y"]] * 2)

    def handles(self, hand: tuple[float, ...]) -> Array:
        """Both handles' (x, y)."""
        places = self.home.copy()
        if len(hand) == self.free.sum():
            places[self.free] = hand
        return places

    def values(self, places: Array) -> tuple[float, ...]:
        """The setting that puts the handles there."""
        return tuple(rounded(float(places[i, j]), self.spans[j]) for i, j in np.argwhere(self.free))

    def weights(self, places: Array, sharpness: float) -> Array:
        """The model that passes through the handles."""
        (x0, y0), (x1, y1) = places
        if self.lock:
            start, end = (y0, y1) if self.lock == "x" else (0, 2)
            slope = (end - start) / ((x1 - x0) or 1e-3 * np.ptp(self.spans[0]))
            return np.array([start - slope * x0, slope])
        normal = np.array([y0 - y1, x1 - x0])
        normal *= sharpness / (np.linalg.norm(normal * self.model.data.X.std(axis=0)) or 1)
        weights = np.r_[-normal @ places[0], normal]
        return min(weights, -weights, key=self.loss)  # the sides are colored the better way

    def loss(self, weights: Array) -> float:
        """J, for weights in the user's units."""
        return self.model.objective.at(self.model.problem.scaling.from_user @ weights).loss

    def drag(self, now: HandsOnSettings, gesture: Gesture) -> Changes:
        """Move one handle."""
        places = self.handles(now.hand)
        places[gesture.mark] = gesture.x, gesture.y
        return {"hand": self.values(places)}


def hand_scene(whole: Model, chosen: tuple[float, ...], sharpness: float = 1) -> Scene:
    """The user's fit, sliding to the optimum. The optimum is not drawn on the data until then."""
    hand = Hand(whole)
    model, places = hand.model, hand.handles(chosen)
    fit, yours = model.best_fit(), hand.weights(places, sharpness)
    land = Landscape(model, fit.trace.theta[-1])
    goal = model.in_user_units(land.anchor.theta[None])[0]
    weights = yours + np.linspace(0, 1, FRAMES)[:, None] * (goal - yours)
    losses = np.array([hand.loss(w) for w in weights])

    picture = fit_panel(model, weights)
    meta = {"drag": "handle", "reach": 18, "lock": hand.lock}
    grips = marks.dots(
        *marks.xy(places), style.GREEN, 18, "square", _("drag these"), customdata=[0, 1], meta=meta
    )
    x, y = marks.xy(land.place(weights @ model.problem.scaling.from_user.T))
    terrain = land.panel(
        [marks.dots(Moving(x[:, None]), Moving(y[:, None]), style.RED, 13)],
        title=_("The loss J(θ), and where you are"),
    )

    name = model.optimum_name if land.has_optimum else _("a good fit")
    labels = [f"J = {plain(loss)}" for loss in losses]
    labels[0], labels[-1] = _("your fit") + f": {labels[0]}", f"{name}: {labels[-1]}"
    parts = surroundings(model)
    parts["handlers"]["handle"] = hand.drag
    parts["captions"] += [
        _("Play slides your fit to the best one."),
        *land.captions(),
        *only_drawn(whole, model),
    ]
    rows = [
        *zip([_("intercept"), *model.names], yours, goal, strict=True),
        (_("loss J"), losses[0], losses[-1]),
    ]
    return Scene(
        [
            replace(picture, traces=[*picture.traces, grips]),
            replace(terrain, click=""),
            bars_panel(losses, name),
        ],
        Timeline.sweep(f"hand at {chosen} {sharpness}", labels, range(FRAMES), 0, 2.5),
        [
            [outcome(model, w, loss), "J^*=" + tex.number(losses[-1])]
            for w, loss in zip(weights, losses, strict=True)
        ],
        notices=[Notice(finding) for finding in fit.findings],
        sheets=[Sheet(_("Weights"), [_("term"), _("your fit"), name], rows)],
        **parts,
    )


def only_drawn(whole: Model, model: Model) -> list[str]:
    """Say so, if this view's model is smaller than the page's."""
    return [_("This view fits only the features that it draws.")] * (
        len(model.names) < len(whole.data.names)
    )


def bars_panel(losses: Array, name: str) -> Panel:
    """The loss now, beside the least that is possible."""
    x, y = marks.boxes(0, losses[:, None], 0.65, 1.35)
    traces = [
        marks.area(Moving(x), y[0], style.RED),
        marks.area(*marks.boxes(0, losses[-1:], -0.35, 0.35), style.MUTED),
    ]
    names = style.axis("", (-0.6, 1.6), showgrid=False, **style.ticks([0, 1], [name, _("now")]))
    title = _("The loss")
    return Panel(
        traces, style.layout(title, style.axis("J", (0, 1.08 * losses.max() or 1)), names), title
    )
