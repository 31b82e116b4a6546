"""A generative model can make new data: pick a class by the prior, then x from its Gaussian."""

import numpy as np

from chalkfit.i18n import _
from chalkfit.scenes import marks, style, tex
from chalkfit.scenes.playback import pace, thinned
from chalkfit.scenes.scene import Growing, Scene, Sheet, Timeline

from . import pictures
from .study import Study

COUNT = 300


def drawing_scene(study: Study) -> Scene:
    """New points appear one by one, beside the real ones."""
    data, window, rng = study.data, study.window, np.random.default_rng(study.settings.resample)
    means, covariances = study.marginals()
    y = rng.choice(len(means), COUNT, p=study.gda.priors_)
    noise = rng.normal(size=(COUNT, means.shape[1], 1))
    x = means[y] + (np.linalg.cholesky(covariances)[y] @ noise)[..., 0]
    if not window.flat:
        x = np.column_stack([x, -pictures.height(study) * (0.04 + 0.13 * y / (len(means) - 1))])
    shown, layers = (
        thinned(COUNT, 70),
        pictures.spreads(study) if window.flat else pictures.densities(study),
    )
    real = pictures.main_panel(study, layers + pictures.points(study), _("The real data"))
    for k, (name, look) in enumerate(zip(data.classes, data.styles, strict=True)):
        counts = np.cumsum(y == k)[shown]
        across, up = (Growing(np.r_[values, np.nan], counts, glide=False) for values in x[y == k].T)
        layers.append(
            marks.dots(
                across,
                up,
                style.color(look),
                style.size(look, 8),
                style.shape(look),
                style.literal(name, 18),
            )
        )
    labels = [_("new point {count} of {total}").format(count=i + 1, total=COUNT) for i in shown]
    formulas = [
        [
            rf"y\sim\varphi:\;y={tex.slot(y[i])}",
            rf"x\sim\mathcal N(\mu_y,\Sigma_y):\;x={tex.vector(x[i, : means.shape[1]], 4)}",
        ]
        for i in shown
    ]
    rows = list(
        zip(
            data.classes,
            study.gda.priors_,
            np.bincount(y, minlength=len(means)) / COUNT,
            strict=True,
        )
    )
    return Scene(
        [pictures.main_panel(study, layers, _("Points drawn from the fitted model")), real],
        Timeline("drawing", labels, shown.tolist(), pace(len(shown))),
        formulas,
        window.captions(sliced=False),
        split=0.5,
        notices=study.notices(compared=False),
        sheets=[Sheet(_("Shares of the classes"), [_("class"), _("prior φ"), _("drawn")], rows)],
    )
