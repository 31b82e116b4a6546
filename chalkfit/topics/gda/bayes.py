"""Bayes' rule at a probe, term by term, while the prior sweeps."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit, softmax

from algorithms.arrays import Array
from chalkfit.controls.data import NOISE, probe
from chalkfit.data.dataset import Dataset
from chalkfit.drawing import marks, regions, style, tex
from chalkfit.drawing.point_tools import point_tools
from chalkfit.drawing.probe import probe_handler, probe_mark, probe_place, probe_tool
from chalkfit.drawing.scene import Moving, Panel, Scene, Staged, Timeline
from chalkfit.drawing.style import literal
from chalkfit.drawing.trends import Quantity, Trends
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import comma_separated, from_log, plain, probability, sentences, short
from chalkfit.models.fitted import Sweep
from chalkfit.models.frames import Frames
from chalkfit.models.gda import FittedGDA, with_last_prior
from chalkfit.models.result_table import ResultTable, of_log
from chalkfit.topics.declaration import View

from . import pictures
from .pictures import Picture
from .settings import GDASettings
from .shared import controls, fit_gda, singularities


def swept_priors(fitted: Array, chosen: float) -> Array:
    """The last class's prior runs from 0.02 to 0.98, and through the fitted and the chosen one."""
    lasts = np.union1d(np.arange(1, 50) / 50, [fitted[-1], chosen])
    return np.array([with_last_prior(fitted, last) for last in lasts])


@dataclass(frozen=True, eq=False)
class PriorSweep(Sweep[FittedGDA]):
    """The same Gaussians under each prior."""

    #: The frames with the prior that the data gives, and with the one that the user chose.
    estimated: int
    chosen: int


def fit(data: Dataset, settings: GDASettings) -> PriorSweep:
    """Only the priors change from frame to frame."""
    fitted, fits = fit_gda("", data, settings.with_values(prior=None)), []
    subject, own = _("GDA with this frame's prior, {value}"), fitted.gda.priors_
    chosen = settings.prior or own[-1]
    for priors in (swept := swept_priors(own, chosen)):
        one = fitted if priors[-1] == own[-1] else fitted.with_priors(priors)
        fits.append(replace(one, subject=subject.format(value=prior_label(data, priors[-1]))))
    return PriorSweep(data, fits, *np.searchsorted(swept[:, -1], [own[-1], chosen]).tolist())


def prior_label(data: Dataset, prior: float) -> str:
    """The last class's prior, in words."""
    return f"p({short(data.classes[-1], 14)}) = {plain(prior, 3)}"


def scene(sweep: PriorSweep, settings: GDASettings, frames: Frames) -> Scene:
    """It opens at the chosen prior, or else at the one that the data gives."""
    own = sweep.estimated
    picture = Picture.of(sweep.at(own), settings)._replace(roomy=True)
    gda, data, window = picture[:3]
    priors, place = (
        np.array([one.gda.priors_ for one in sweep.fits]),
        probe_place(window, settings.probe),
    )
    shifts = np.log(priors / gda.priors_)
    case = window.lift(place)
    joint = gda.predict_joint_log_proba(case)[0] + shifts
    density, posterior = joint[0] - np.log(priors[0]), softmax(joint, axis=1)

    if window.flat:
        grid = window.over_grid(56, gda.predict_joint_log_proba)
        layers = regions.class_regions(
            window, [grid + shift for shift in shifts[frames.among(priors[:, -1])]], 2
        ) + pictures.spreads(picture)
    else:
        scores, x = pictures.scores_over(window, gda.predict_joint_log_proba), window.along(200)
        layers = [
            marks.line(x, Moving(np.outer(np.exp(shifts[:, k]), bell)), style.color(look))
            for k, (bell, look) in enumerate(
                zip(pictures.bells(picture, x).T, data.styles, strict=True)
            )
        ]
        tall = pictures.height(picture)
        cuts = regions.moving([pictures.boundary(window, scores + s, tall) for s in shifts])
        layers.append(marks.for_term("boundary", marks.line(*cuts)))
    layers += [*pictures.points(picture), probe_mark(place)]

    t, rows = pictures.through_means(picture)
    along = softmax(gda.predict_joint_log_proba(rows) + shifts[:, None], axis=2)
    curves = [
        marks.line(t, Moving(along[..., k]), style.color(look), 3)
        for k, look in enumerate(data.styles)
    ]
    title = _("The posterior p(y | x)")
    sigmoid = style.chart(title, curves, pictures.line_axis(picture), style.axis("", (-0.04, 1.04)))
    formulas = [
        terms(p, density, j, post) for p, j, post in zip(priors, joint, posterior, strict=True)
    ]
    facts = {
        "prior": Staged(priors[:, -1].tolist()),
        "posterior": Staged(posterior[:, -1].tolist()),
    }
    if gda.covariance == "shared" and len(data.classes) == 2:
        scores = gda.intercept_[0] + case[0] @ gda.coef_[0] + shifts[:, 1] - shifts[:, 0]
        facts |= {
            "sigmoid": Staged(expit(scores).tolist()),
            "gap": np.abs(expit(scores) - posterior[:, 1]).max(),
        }
        for pieces, score in zip(formulas, scores, strict=True):
            pieces.append(
                tex.lines(
                    rf"\theta^\top x={tex.number(score, 4)}",
                    rf"\sigma(\theta^\top x)={tex.number(expit(score), 4)}",
                )
            )
    labels = [prior_label(data, p) for p in priors[:, -1]]
    labels[own] += ": " + _("from the data")
    parts = point_tools(window, settings, first=[probe_tool()])
    parts["handlers"]["probe"] = probe_handler(window)

    def sheets(frame: int) -> list[ResultTable]:
        columns = priors[frame], map(of_log, density), map(of_log, joint[frame]), posterior[frame]
        heads = [_("class"), "p(y)", "p(x | y)", "p(x | y) p(y)", "p(y | x)"]
        note = _("For this frame: {label}.").format(label=labels[frame])
        return [
            ResultTable(
                _("At the probe"), heads, list(zip(data.classes, *columns, strict=True)), note
            )
        ]

    main = pictures.main_panel(picture, layers, _("Bayes' rule at the probe"))
    invitation = _("Move the probe, and sweep the prior") * window.whole
    return Scene(
        [replace(main, invitation=invitation), bars_panel(picture, posterior), sigmoid],
        Timeline.sweep("prior", labels, priors[:, -1], sweep.chosen),
        formulas,
        pictures.captions(picture),
        split=0.58,
        notices=singularities(sweep.at(own)),
        tables=sheets,
        facts=facts,
        narration=narration(picture, place, density, priors, posterior),
        in_play=Trends(
            [prior_label(data, p) for p in priors[:, -1]],
            Quantity(_("its posterior at the probe"), posterior[:, -1], probability),
        ),
        **parts,
    )


def narration(
    picture: Picture, place: Array, density: Array, priors: Array, posteriors: Array
) -> list[str]:
    """Where the probe is, which class its density favors, and whether the prior overrules that."""
    data, likeliest = picture.data, int(density.argmax())
    at = zip(picture.window.axes, place, strict=True)
    where = comma_separated(f"“{short(data.names[j], 16)}” = {plain(value)}" for j, value in at)
    found = _("At the probe ({where}), “{likeliest}” has the highest density.")
    if np.isclose(density, density.max(), 0, 1e-9).sum() > 1:
        tied = _("At the probe ({where}) the highest densities are equal, so the prior decides.")
        return [tied.format(where=where)] * len(priors)
    agrees = _("With a prior of {prior}, its posterior is {posterior}.")
    overrules = _("But a prior of {prior} tips it to “{winner}”, with a posterior of {posterior}.")
    return [
        sentences(found, agrees if k == likeliest else overrules).format(
            where=where, likeliest=short(data.classes[likeliest], 16), prior=plain(prior[k], 3),
            winner=short(data.classes[k], 16), posterior=probability(posterior[k]),
        )
        for k, prior, posterior in zip(posteriors.argmax(axis=1), priors, posteriors, strict=True)
    ]  # fmt: skip


def terms(priors: Array, density: Array, joint: Array, posterior: Array) -> list[str]:
    """The likeliest classes' products, and one of them divided by the sum of all."""
    shown = np.sort(np.argsort(-density)[: pictures.MOST_CLASSES])
    products = [
        rf"p(x\mid y={k})\,\varphi_{{{k}}}={tex.slot(from_log(density[k]))}"
        rf"\times{tex.number(priors[k], 3)}={tex.slot(from_log(joint[k]))}"
        for k in shown
    ]
    k = 1 if len(priors) == 2 else density.argmax()
    own, total = (tex.slot(from_log(log)) for log in (joint[k], np.logaddexp.reduce(joint)))
    share = rf"\dfrac{{{own}}}{{{total}}}"
    return [tex.lines(*products), rf"p(y={k}\mid x)={share}={tex.number(posterior[k], 4)}"]


def bars_panel(picture: Picture, posterior: Array) -> Panel:
    """Each class's posterior at the probe."""
    data, traces = picture.data, []
    for k, look in enumerate(data.styles):
        x, y = marks.boxes(k - 0.35, k + 0.35, 0, posterior[:, k : k + 1])
        traces.append(marks.for_term("posterior", marks.area(x[0], Moving(y), style.color(look))))
    names = style.ticks(range(len(data.classes)), [literal(name, 12) for name in data.classes])
    title = _("The posterior at the probe")
    x_axis = style.axis("", (-0.6, len(data.classes) - 0.4), showgrid=False, **names)
    return style.chart(title, traces, x_axis, style.axis("", (0, 1.02)), weight=0.85)


FACTS = {
    "prior": N_("the last class's prior in this frame"),
    "posterior": N_("its posterior at the probe, in this frame"),
    "sigmoid": N_("σ(θᵀx) there, for two classes that share a covariance"),
    "gap": N_("the largest difference between Bayes' rule and the sigmoid"),
}

VIEW = View(
    "bayes",
    N_("Bayes' rule"),
    controls(probe),
    fit,
    scene,
    sweeps="phi",
    dials=[NOISE],
    facts=FACTS,
)
