"""The views of /glm."""

from dataclasses import replace
from functools import partial

from algorithms.findings import Finding
from chalkfit.data.dataset import Dataset
from chalkfit.i18n import _
from chalkfit.scenes.descent import descent_scene
from chalkfit.scenes.glms import predicted
from chalkfit.scenes.glms.family import family_scene
from chalkfit.scenes.glms.posterior import posterior_scene
from chalkfit.scenes.model import Model, family_id
from chalkfit.scenes.scene import Notice, Remedy, Scene
from chalkfit.settings.pages import GLMSettings


def scene(data: Dataset, settings: GLMSettings) -> Scene:
    """The view that the settings ask for."""
    if settings.view == "family":
        return family_scene("poisson" if settings.family == "auto" else settings.family)
    if settings.view == "posterior":
        return posterior_scene(settings.rates)
    # A plane leaves no room for a distribution on its side.
    one = not data.classes and settings.picture == "two"
    model = Model(data, replace(settings, picture="one") if one else settings)
    built = descent_scene(model, partial(predicted.distributions, model))
    notices = built.notices
    if family_id(data, settings) == "poisson" and (data.y % 1).any():
        fractions = Finding(
            "not_counts",
            "The target is not a whole number in rows {rows}. The fitted mean still makes sense, "
            "but the Poisson distribution does not.",
            rows=data.rows[data.y % 1 != 0].tolist(),
        )
        notices = [
            *notices,
            Notice(fractions, [Remedy(_("Use the Gaussian"), {"family": "gaussian"})]),
        ]
    return replace(built, captions=[*built.captions, *predicted.caption(model)], notices=notices)
