"""The view that generates data: it picks a class by the prior, and then x from its Gaussian."""

from functools import partial

import numpy as np

from chalkfit.controls.data import NOISE
from chalkfit.drawing import tex
from chalkfit.drawing.playback import pace, thinned
from chalkfit.drawing.points import class_dots, left_out
from chalkfit.drawing.scene import Growing, Scene, Timeline
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import plain, short
from chalkfit.models.frames import Frames
from chalkfit.models.gda import FittedGDA
from chalkfit.models.result_table import ResultTable
from chalkfit.topics.declaration import View

from . import pictures
from .controls import controls
from .fitting import fit_gda, singularity_notices
from .pictures import Picture
from .settings import GDASettings

COUNT = 300


def scene(fitted: FittedGDA, settings: GDASettings, _frames: Frames) -> Scene:
    """Draw the new points one by one, beside the real data."""
    picture = Picture.of(fitted, settings)._replace(sliced=False)
    gda, data, window = picture[:3]
    rng = np.random.default_rng(settings.resample)
    means, covariances = picture.marginals()
    y = rng.choice(len(means), COUNT, p=gda.priors_)
    noise = rng.normal(size=(COUNT, means.shape[1], 1))
    x = means[y] + (np.linalg.cholesky(covariances)[y] @ noise)[..., 0]
    if not window.has_two_axes:
        x = np.column_stack([x, -pictures.height(picture) * (0.04 + 0.13 * y / (len(means) - 1))])
    shown = thinned(COUNT, 70)
    layers = pictures.spreads(picture) if window.has_two_axes else pictures.densities(picture)
    real = pictures.main_panel(
        picture, layers + pictures.points(picture, False), _("The real data")
    )
    for k, (name, style_index) in enumerate(zip(data.classes, data.styles, strict=True)):
        counts = np.cumsum(y == k)[shown]
        across, up = (Growing(np.r_[values, np.nan], counts, glide=False) for values in x[y == k].T)
        layers.append(class_dots(across, up, style_index, name))
    labels = [_("new point {count} of {total}").format(count=i + 1, total=COUNT) for i in shown]
    formulas = [
        [
            rf"y\sim\varphi:\;y={tex.slot(y[i])}",
            rf"x\sim\mathcal N(\mu_y,\Sigma_y):\;x={tex.vector(x[i, : means.shape[1]], 4)}",
        ]
        for i in shown
    ]
    template = _(
        "For point {count} the model picked the class “{name}”, whose prior is {prior}, and then "
        "a place from that class's Gaussian."
    )
    done = _(
        "All {count} points were drawn from the model. Compare them with the real data, to see how "
        "well the model describes it."
    )
    drawn_shares = np.bincount(y, minlength=len(means)) / COUNT
    rows = list(zip(data.classes, gda.priors_, drawn_shares, strict=True))
    header = [_("class"), _("prior φ"), _("drawn")]
    narration = [
        template.format(
            count=i + 1, name=short(data.classes[k], 24), prior=plain(gda.priors_[k], 3)
        )
        for i, k in zip(shown, y[shown], strict=True)
    ]
    narration[-1] = done.format(count=COUNT)
    return Scene(
        [pictures.main_panel(picture, layers, _("Points drawn from the fitted model")), real],
        Timeline("drawing", labels, shown.tolist(), pace(len(shown))),
        formulas,
        left_out(window, sliced=False) + pictures.chosen_prior(picture),
        automatic={"prior": gda.priors_[-1]},
        split=0.5,
        narration=narration,
        in_play=_(
            "For each new point the model picks a class by the priors, and then a place from that "
            "class's Gaussian."
        ),
        notices=singularity_notices(fitted),
        tables=[ResultTable(_("Shares of the classes, once all are drawn"), header, rows)],
    )


FIT = partial(fit_gda, N_("the GDA that the new points are drawn from"))

VIEW = View("draw", N_("Generate"), controls("resample"), FIT, scene, dials=("prior", NOISE))
