"""GDA's estimation, stage by stage."""

from typing import Any

import numpy as np

from chalkfit.i18n import _
from chalkfit.scenes import marks, style, tex
from chalkfit.scenes.marks import xy
from chalkfit.scenes.point_tools import point_tools
from chalkfit.scenes.scene import Panel, Scene, Sheet, Timeline, Trace
from chalkfit.scenes.staging import during
from chalkfit.scenes.style import subscript

from . import pictures
from .study import Study

DATA, PRIOR, MEANS, COVARIANCE, DENSITIES, POSTERIOR, BOUNDARY = STAGES = range(7)
#: A formula has room for this many classes. The tables have them all.
MOST_CLASSES = 3


def estimation_scene(study: Study) -> Scene:
    """Prior, means, covariance, densities, posterior, boundary."""
    window = study.window
    joint = pictures.scores_over(window, study.gda.predict_joint_log_proba)

    def shown(traces: list[Trace], first: int, last: int = BOUNDARY) -> list[Trace]:
        return during(traces, [first <= stage <= last for stage in STAGES])

    edges = [
        marks.line(*xy(pictures.boundary(window, joint)), color=style.INK, width=3, name=_("GDA"))
    ]
    if study.logistic:
        rival = pictures.boundary(window, pictures.scores_over(window, study.logistic_scores))
        edges.append(
            marks.line(*xy(rival), color=style.RED, name=_("logistic regression"), dash="dash")
        )
    layers = [
        *shown(pictures.shading(window, joint), POSTERIOR),
        *shown(pictures.densities(study), DENSITIES, DENSITIES if window.flat else BOUNDARY),
        *shown(pictures.spreads(study), COVARIANCE),
        *pictures.points(study),
        *shown(pictures.means(study), MEANS),
        *shown(edges, BOUNDARY),
    ]
    solid, dashed = pictures.posteriors_along(study)
    along = pictures.line_axis(study)
    posterior = Panel(
        [*shown(solid, POSTERIOR), *shown(dashed, BOUNDARY), *until(POSTERIOR, along["range"], 1)],
        style.layout(
            _("The posterior p(y | x)"),
            along,
            style.axis("", (-0.04, 1.04)),
            True,
        ),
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
        [pictures.main_panel(study, layers, title(study)), prior_panel(study), posterior],
        Timeline.stages("estimation", [f"{i + 1}. {name}" for i, name in enumerate(names)]),
        formulas(study),
        captions(study),
        split=0.58,
        notices=study.notices(),
        sheets=sheets(study),
        **point_tools(window, study.settings),
    )


def until(first: int, across: Any, top: float) -> list[Trace]:
    """What a side panel says while its stage is still to come."""
    label = _("comes at step {step}").format(step=first + 1)
    words = marks.words([np.mean(across)], [0.65 * top], [label], style.MUTED, 14)
    return during([words], [stage < first for stage in STAGES])


def title(study: Study) -> str:
    """What the main picture draws."""
    if study.window.flat:
        return _("One Gaussian per class, with ellipses at 1 and 2 standard deviations")
    return _("One Gaussian per class, weighted by its prior")


def captions(study: Study) -> list[str]:
    """Which class each index stands for, and what the picture leaves out."""
    named = [f"{k} = {style.short(name, 16)}" for k, name in enumerate(study.data.classes[:6])]
    said = [_("Classes: {names}.").format(names=", ".join(named)), *study.window.captions()]
    if not study.window.whole:
        said.append(_("The Gaussians drawn are those of the shown features alone."))
    return said


def prior_panel(study: Study) -> Panel:
    """Each class's share of the rows."""
    data, priors = study.data, study.gda.priors_
    bar = {
        "type": "bar", "x": np.arange(len(priors)), "y": priors, "hoverinfo": "y",
        "marker": {"color": [style.color(k) for k in data.styles]},
        "text": [style.plain(p, 3) for p in priors], "textposition": "outside",
        "constraintext": "none",
    }  # fmt: skip
    names = style.ticks(range(len(priors)), [style.literal(name, 12) for name in data.classes])
    frame = style.layout(
        _("The prior φ = p(y)"),
        style.axis("", (-0.6, len(priors) - 0.4), showgrid=False, **names),
        style.axis("", (0, 1.35 * priors.max())),
    )
    frame["margin"]["b"] = 28
    return Panel(
        during([bar], [stage >= PRIOR for stage in STAGES])
        + until(PRIOR, frame["xaxis"]["range"], 1.35 * priors.max()),
        frame,
        _("Each class's share of the rows."),
    )


def formulas(study: Study) -> list[list[str]]:
    """Each stage's estimate, with this data's numbers."""
    gda, m = study.gda, len(study.data.y)
    counts, K, n = np.bincount(study.data.index), len(gda.priors_), len(study.data.features)
    some, ddof = range(min(K, MOST_CLASSES)), study.settings.ddof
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
            rf"\varphi_{k}=\dfrac{{m_{k}}}m="
            rf"\dfrac{{{counts[k]}}}{{{m}}}={tex.number(gda.priors_[k], 4)}"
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
        boundary_formulas(study),
    ]


def boundary_formulas(study: Study) -> list[str]:
    """Where there is one, GDA's implied theta beside logistic regression's."""
    gda = study.gda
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
    if study.logistic:
        name = tex.text(_("logistic regression"))
        found.append(rf"{name}:\;\theta={tex.vector(study.logistic.weights, 4)}")
    return found


def sheets(study: Study) -> list[Sheet]:
    """The estimates, and the weights that they imply."""
    data, gda = study.data, study.gda
    rows = [[_("prior φ"), *gda.priors_]]
    rows += [[f"μ: {name}", *means] for name, means in zip(data.names, gda.means_.T, strict=True)]
    found = [Sheet(_("Estimates"), ["", *data.classes], rows)]
    shared = gda.covariance == "shared"
    for name, sigma in zip(data.classes[: 1 if shared else 6], gda.covariances_, strict=False):
        table = [[term, *row] for term, row in zip(data.names, sigma[:, :60].tolist(), strict=True)]
        found.append(Sheet("Σ" if shared else f"Σ: {name}", ["", *data.names[:60]], table))
    if shared and len(data.classes) == 2 and study.logistic:
        terms = [f"θ{subscript(j)}: {name}" for j, name in enumerate([_("intercept"), *data.names])]
        both = zip(terms, np.r_[gda.intercept_, gda.coef_[0]], study.logistic.weights, strict=True)
        found.append(
            Sheet(_("Weights"), [_("term"), _("GDA"), _("logistic regression")], list(both))
        )
    return found
