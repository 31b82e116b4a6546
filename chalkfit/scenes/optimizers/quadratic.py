"""Newton's method on the landscape, with the quadratic model that each step trusts."""

from dataclasses import replace

import numpy as np

from algorithms.arrays import Array
from algorithms.glm.minimize import minimize
from algorithms.glm.newton import Newton, solve
from algorithms.glm.objective import Point
from chalkfit.i18n import _
from chalkfit.scenes import marks, style, worked_step
from chalkfit.scenes.descent import fit_panel, small, surroundings
from chalkfit.scenes.landscape import Landscape
from chalkfit.scenes.model import Model
from chalkfit.scenes.playback import Playback
from chalkfit.scenes.regions import moving
from chalkfit.scenes.remedies import notices
from chalkfit.scenes.results import run_facts
from chalkfit.scenes.scene import Scene

from .digits import digits_panel, digits_sheet


@np.errstate(all="ignore")
def model_contours(land: Landscape, here: Point) -> tuple[Array, Array]:
    """The bottom of the local quadratic, and its contours out to the one through `here`.

    With more than two weights they are shadows of ellipsoids, as the path is a shadow too.
    """
    plane = list(land.model.plane)
    bottom = land.place((here.theta - solve(here.hessian, here.gradient))[None])
    shape = np.linalg.pinv(here.hessian, hermitian=True)[np.ix_(plane, plane)]
    radius = np.sqrt(np.vdot(here.gradient, solve(here.hessian, here.gradient)))
    return bottom, marks.joined(
        marks.ellipse(bottom[0], shape, share * radius) for share in (1, 2 / 3, 1 / 3)
    )


def quadratic_scene(model: Model) -> Scene:
    """A Newton run, with the count of correct digits."""
    model = model.with_settings(solver="newton")
    model.require_optimum()
    fit, J = model.fit(), model.objective
    play, land = Playback.of(fit.trace), Landscape(model, fit.trace.theta[-1])
    bottoms, contours = zip(
        *(model_contours(land, J.at(theta)) for theta in play.theta), strict=True
    )
    over = [
        marks.line(*moving(contours), style.GREEN, 2, _("the quadratic model here")),
        marks.rings(*moving(bottoms), style.GREEN, 15, _("its lowest point")),
        *land.path(play),
    ]
    panels = [
        land.panel(over, legend=True),
        small(fit_panel(model, model.in_user_units(play.theta), land.best)),
    ]
    sheets = []
    errors: Array = np.empty(0)
    if land.has_optimum:
        exact = minimize(land.anchor, Newton(), 2, 0).end.theta  # two more steps fill all digits
        errors = model.problem.distances(play.theta, exact)
        errors /= np.linalg.norm(exact) or 1
        panels.append(digits_panel(errors))
        sheets.append(digits_sheet(errors, _("The error is ‖θ − θ*‖ / ‖θ*‖.")))
    timeline = play.timeline(fit)
    return Scene(
        panels,
        replace(timeline, name="quadratic", opening=0, seconds=[1.5] * len(timeline.labels)),
        worked_step.formulas(model, fit, play),
        notices=notices(model, fit.findings),
        facts=run_facts(fit, land) | {"errors": errors.tolist()},
        sheets=sheets,
        **surroundings(model, land, tools=False),
    )
