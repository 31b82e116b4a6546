"""The views of /logistic."""

from dataclasses import replace

from chalkfit.data.dataset import Dataset
from chalkfit.i18n import _
from chalkfit.scenes.descent import descent_scene
from chalkfit.scenes.fits.by_hand import hand_scene
from chalkfit.scenes.fits.sweeps import sweep_scene
from chalkfit.scenes.fits.threshold import threshold_scene
from chalkfit.scenes.fits.thresholded import least_squares_rival
from chalkfit.scenes.model import Model
from chalkfit.scenes.scene import Scene
from chalkfit.settings.pages import LogisticSettings


def scene(data: Dataset, settings: LogisticSettings) -> Scene:
    """The view that the settings ask for."""
    model = Model(data, settings)
    if settings.view == "sweep":
        return sweep_scene(model, settings.sweep)
    if settings.view == "hand":
        return hand_scene(model, settings.hand, settings.sharpness)
    rival, errors = least_squares_rival(model) if settings.versus else ([], {})
    if settings.view == "threshold":
        built = threshold_scene(model, rival)
    else:
        built = descent_scene(model, lambda _weights: rival)
    if not errors:
        return built
    caption = _("Training errors at 0.5: {rival} by least squares, {own} by logistic regression.")
    return replace(
        built, captions=[caption.format(**errors), *built.captions], facts=built.facts | errors
    )
