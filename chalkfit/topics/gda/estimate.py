"""GDA's estimation, stage by stage."""

from functools import partial
from typing import Any

import numpy as np
from scipy.special import softmax

from algorithms import GDA
from algorithms.arrays import Array
from algorithms.diagnostics.separation import as_classes
from algorithms.findings import Finding
from algorithms.glm.problem import Fit
from algorithms.scaling import with_ones
from chalkfit.controls.data import NOISE
from chalkfit.drawing import marks, style, tex
from chalkfit.drawing.marks import xy
from chalkfit.drawing.point_tools import point_tools
from chalkfit.drawing.scene import Notice, Panel, Scene, Timeline, Trace, during
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import plain, sentences, short, subscript
from chalkfit.models.frames import Frames
from chalkfit.models.gda import FittedGDA
from chalkfit.models.result_table import ResultTable
from chalkfit.topics.declaration import View

from . import pictures
from .pictures import Picture
from .settings import GDASettings
from .shared import controls, fit_gda, singularities

ROWS, PRIOR, MEANS, SPREAD, DENSITIES, POSTERIOR, BOUNDARY = STAGES = range(7)


def scene(fitted: FittedGDA, settings: GDASettings, _frames: Frames) -> Scene:
    """Prior, means, covariance, densities, posterior, boundary."""
    picture, rival = Picture.of(fitted, settings), fitted.rival
    window, notices = picture.window, singularities(fitted)
    joint = pictures.scores_over(window, picture.gda.predict_joint_log_proba)

    def shown(traces: list[Trace], first: int, last: int = BOUNDARY) -> list[Trace]:
        return during(traces, [first <= stage <= last for stage in STAGES])

    cut = pictures.boundary(window, joint, pictures.height(picture))
    edges = [marks.for_term("boundary", marks.line(*xy(cut), style.INK, 3, _("GDA")))]
    dashed: list[Trace] = []
    if rival:
        edge, dashed = rival_lines(picture, rival)
        edges.append(edge)
    if rival and rival.trace.stop != "converged":
        caveat = Finding(
            "comparison",
            "About the logistic regression shown for comparison: {finding}",
            finding=rival.findings[0],
        )
        notices.append(Notice(caveat))
    layers = [
        *shown(pictures.shading(window, joint), POSTERIOR),
        *shown(pictures.densities(picture), DENSITIES, DENSITIES if window.flat else BOUNDARY),
        *shown(pictures.spreads(picture), SPREAD),
        *pictures.points(picture),
        *shown(pictures.means(picture), MEANS),
        *shown(edges, BOUNDARY),
    ]
    solid, along = pictures.posteriors_along(picture), pictures.line_axis(picture)
    posterior = Panel(
        [*shown(solid, POSTERIOR), *shown(dashed, BOUNDARY), *until(POSTERIOR, along["range"], 1)],
        style.layout(_("The posterior p(y | x)"), along, style.axis("", (-0.04, 1.04)), True),
        _(
            "Each class's posterior along a line through the data, by GDA and by logistic "
            "regression."
        ),
        weight=1.6,
    )
    names = [
        _("the data"),
        _("the prior"),
        _("the means"),
        _("the covariance"),
        _("the densities"),
        _("the posterior"),
        _("the boundary"),
    ]
    return Scene(
        [pictures.main_panel(picture, layers, title(picture)), prior_panel(picture), posterior],
        Timeline.stages("estimation", [f"{i + 1}. {name}" for i, name in enumerate(names)]),
        formulas(picture, rival),
        pictures.captions(picture),
        split=0.58,
        notices=notices,
        automatic={"prior": fitted.gda.priors_[-1]},
        tables=sheets(picture, rival),
        facts={"prior": fitted.gda.priors_.tolist()},
        narration=narration(picture),
        **point_tools(window, settings),
    )


def narration(picture: Picture) -> list[str]:
    """One for each stage."""
    gda, data = picture.gda, picture.data
    m, k = len(data.y), len(data.classes) - 1
    wrong = int((gda.predict_joint_log_proba(data.X).argmax(axis=1) != data.index).sum())
    prior = _("The prior of a class is its share of the rows: {count:,} of {m:,} for “{name}”.")
    if picture.has_user_prior:
        prior = _("The prior would be each class's share of the rows, but the dial has set it.")
    spread = _(
        "Each class gets its own covariance, which says how its rows scatter about its mean."
    )
    edge = _("The boundary is where the posteriors tie, and can bend, as the covariances differ.")
    if gda.covariance == "shared":
        spread = _(
            "One covariance, pooled over the classes, says how rows scatter about their mean."
        )
        edge = _(
            "The boundary is where the posteriors tie, and a shared covariance keeps it straight."
        )
    told = [
        _("GDA describes each of the {classes} classes by itself, and only then compares them."),
        prior,
        _("Each large marker is the mean of its class: the average of its rows."),
        spread,
        _("A mean and a covariance make a Gaussian density: how likely each place is in a class."),
        _("Bayes' rule weighs each density by its prior, and so gives every place a posterior."),
        sentences(edge, _("Misclassified: {wrong:,} of {m:,} rows.")),
    ]
    facts = {"count": int((data.index == k).sum()), "name": short(data.classes[k], 24), "m": m}
    return [said.format(classes=k + 1, wrong=wrong, **facts) for said in told]


def rival_lines(picture: Picture, rival: Fit) -> tuple[Trace, list[Trace]]:
    """Logistic regression's boundary, and its posteriors along the line through the means."""

    def scores(X: Array) -> Array:
        return as_classes(with_ones(X) @ rival.weights)

    name, (t, rows) = _("logistic regression"), pictures.through_means(picture)
    window = picture.window
    edge = pictures.boundary(window, pictures.scores_over(window, scores), pictures.height(picture))
    path = marks.joined(np.column_stack([t, curve]) for curve in softmax(scores(rows), axis=1).T)
    return marks.line(*xy(edge), style.RED, name=name, dash="dash"), [
        marks.line(*xy(path), style.INK, 1.5, name, "dash")
    ]


def until(first: int, across: Any, top: float) -> list[Trace]:
    """What a side panel says while its stage is still to come."""
    label = _("comes at step {step}").format(step=first + 1)
    words = marks.words([np.mean(across)], [0.65 * top], [label], style.MUTED, 14)
    return during([words], [stage < first for stage in STAGES])


def title(picture: Picture) -> str:
    """What the main picture draws."""
    if picture.window.flat:
        return _("One Gaussian per class, with ellipses at 1 and 2 standard deviations")
    return _("One Gaussian per class, weighted by its prior")


def prior_panel(picture: Picture) -> Panel:
    """Each class's share of the rows."""
    data, priors = picture.data, picture.gda.priors_
    at = np.arange(len(priors))
    bars = [
        marks.area(*marks.boxes([k - 0.4], k + 0.4, 0, priors[k]), style.color(look))
        for k, look in enumerate(data.styles)
    ]
    bars = [marks.for_term("prior", bar) for bar in bars]
    bars.append(marks.words(at, priors, [plain(p, 3) for p in priors], at="top center"))
    names = style.ticks(range(len(priors)), [style.literal(name, 12) for name in data.classes])
    frame = style.layout(
        _("The prior φ = p(y)"),
        style.axis("", (-0.6, len(priors) - 0.4), showgrid=False, **names),
        style.axis("", (0, 1.2), tickvals=[0, 0.5, 1]),
    )
    frame["margin"]["b"] = 28
    return Panel(
        during(bars, [stage >= PRIOR for stage in STAGES])
        + until(PRIOR, frame["xaxis"]["range"], 1.2),
        frame,
        _("Each class's share of the rows."),
    )


def formulas(picture: Picture, rival: Fit | None) -> list[list[str]]:
    """Each stage's estimate, with this data's numbers."""
    gda, m = picture.gda, len(picture.data.y)
    counts, K, n = np.bincount(picture.data.index), len(gda.priors_), len(picture.data.features)
    some, ddof = range(min(K, pictures.MOST_CLASSES)), gda.ddof
    scatter = r"(x_i-\mu_{y_i})(x_i-\mu_{y_i})^\top"
    if gda.covariance == "shared":
        divisor = rf"{m}-{K}" if ddof else m
        sigma = [
            rf"\Sigma=\dfrac1{{{divisor}}}\sum_i{scatter}={tex.matrix(gda.covariances_[0], 4)}"
        ]
    else:
        only = r"\operatorname{diag}" * (gda.covariance == "diagonal")
        sigma = [rf"\Sigma_k=\dfrac1{{m_k{'-1' * ddof}}}{only}\sum_{{y_i=k}}{scatter}"]
        sigma += [rf"\Sigma_{k}={tex.matrix(gda.covariances_[k], 4)}" for k in some[:2]]
    own = r"\Sigma" if gda.covariance == "shared" else r"\Sigma_k"
    return [
        [rf"m={m}", rf"n={n}", rf"K={K}"],
        [
            rf"\varphi_{k}="
            + rf"\dfrac{{m_{k}}}m=\dfrac{{{counts[k]}}}{{{m}}}=" * (not picture.has_user_prior)
            + tex.number(gda.priors_[k], 4)
            for k in some
        ],
        [
            rf"\mu_{k}=\dfrac1{{{counts[k]}}}\sum_{{y_i={k}}}x_i={tex.vector(gda.means_[k], 4)}"
            for k in some
        ],
        sigma,
        [
            rf"p(x\mid y=k)=\dfrac1{{(2\pi)^{{{n}/2}}\,|{own}|^{{1/2}}}}\exp\left(-"
            rf"\tfrac12(x-\mu_k)^\top {own}^{{-1}}(x-\mu_k)\right)"
        ],
        [r"p(y=k\mid x)=\dfrac{p(x\mid y=k)\,\varphi_k}{\sum_j p(x\mid y=j)\,\varphi_j}"],
        boundary_formulas(gda, rival),
    ]


def boundary_formulas(gda: GDA, rival: Fit | None) -> list[str]:
    """Where there is one, GDA's implied theta beside logistic regression's."""
    if gda.covariance != "shared":
        return [
            tex.text(_("Each class has its own covariance, so the log-odds are quadratic in x."))
        ]
    if len(gda.priors_) > 2:
        return [
            r"p(y\mid x)=\operatorname{softmax}(\theta^\top x)",
            r"\theta_k=\Sigma^{-1}(\mu_k-\bar\mu)",
        ]
    theta = tex.vector(np.r_[gda.intercept_, gda.coef_[0]], 4)
    found = [
        tex.lines(r"p(y=1\mid x)=\sigma(\theta^\top x)", r"\theta_{1:n}=\Sigma^{-1}(\mu_1-\mu_0)"),
        rf"{tex.text(_('GDA'))}:\;\theta={theta}",
    ]
    if rival:
        name = tex.text(_("logistic regression"))
        found.append(rf"{name}:\;\theta={tex.vector(rival.weights, 4)}")
    return found


def sheets(picture: Picture, rival: Fit | None) -> list[ResultTable]:
    """The estimates, and the weights that they imply."""
    data, gda = picture.data, picture.gda
    rows = [[_("prior φ"), *gda.priors_]]
    rows += [[f"μ: {name}", *means] for name, means in zip(data.names, gda.means_.T, strict=True)]
    found = [ResultTable(_("Estimates"), ["", *data.classes], rows)]
    shared = gda.covariance == "shared"
    for name, sigma in zip(data.classes[: 1 if shared else 6], gda.covariances_, strict=False):
        table = [[term, *row] for term, row in zip(data.names, sigma[:, :60].tolist(), strict=True)]
        found.append(ResultTable("Σ" if shared else f"Σ: {name}", ["", *data.names[:60]], table))
    if shared and len(data.classes) == 2 and rival:
        terms = [f"θ{subscript(j)}: {name}" for j, name in enumerate([_("intercept"), *data.names])]
        both = zip(terms, np.r_[gda.intercept_, gda.coef_[0]], rival.weights, strict=True)
        found.append(
            ResultTable(
                _("The weights of the boundary"),
                [_("term"), _("GDA"), _("logistic regression")],
                list(both),
            )
        )
    return found


FIT = partial(fit_gda, N_("GDA with all its stages done, as in the last frame"))

FACTS = {
    "prior_<class>": N_("a class's prior; classes count from 0"),
}

VIEW = View("estimate", N_("Estimate"), controls(), FIT, scene, dials=("prior", NOISE), facts=FACTS)
