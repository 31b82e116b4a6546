"""Bayes' rule at a probe, term by term, while the prior sweeps."""

import numpy as np
from scipy.special import expit, softmax

from algorithms.arrays import Array
from chalkfit.i18n import _
from chalkfit.scenes import marks, regions, style, tex
from chalkfit.scenes.point_tools import point_tools
from chalkfit.scenes.probe import probe_handler, probe_mark, probe_place, probe_tool
from chalkfit.scenes.scene import Moving, Panel, Scene, Sheet, Timeline
from chalkfit.scenes.style import from_log, literal, plain

from . import pictures
from .estimation import MOST_CLASSES, captions
from .study import Study


def swept_priors(fitted: Array) -> Array:
    """The last class's prior runs from 0.02 to 0.98, and the others share the rest as before."""
    last = np.union1d(np.arange(1, 50) / 50, fitted[-1:])
    return np.column_stack([np.outer(1 - last, fitted[:-1] / fitted[:-1].sum()), last])


def bayes_scene(study: Study) -> Scene:
    """It opens at the prior that the data gives."""
    gda, window, data = study.gda, study.window, study.data
    priors, place = swept_priors(gda.priors_), probe_place(window, study.settings.probe)
    shifts, opening = (
        np.log(priors / gda.priors_),
        int(np.searchsorted(priors[:, -1], gda.priors_[-1])),
    )
    probe = window.lift(place)
    joint = gda.predict_joint_log_proba(probe)[0] + shifts
    density, posterior = joint[0] - np.log(priors[0]), softmax(joint, axis=1)

    if window.flat:
        grid = window.over_grid(56, gda.predict_joint_log_proba)
        layers = regions.class_regions(
            window, [grid + shift for shift in shifts], 2
        ) + pictures.spreads(study)
    else:
        scores, x = pictures.scores_over(window, gda.predict_joint_log_proba), window.along(200)
        layers = [
            marks.line(x, Moving(np.outer(np.exp(shifts[:, k]), bell)), style.color(look))
            for k, (bell, look) in enumerate(
                zip(pictures.bells(study, x).T, data.styles, strict=True)
            )
        ]
        layers.append(
            marks.line(*regions.moving([pictures.boundary(window, scores + s) for s in shifts]))
        )
    layers += [*pictures.points(study), probe_mark(place)]

    t, rows = pictures.through_means(study)
    along = softmax(gda.predict_joint_log_proba(rows) + shifts[:, None], axis=2)
    curves = [
        marks.line(t, Moving(along[..., k]), style.color(look), 3)
        for k, look in enumerate(data.styles)
    ]
    title = _("The posterior p(y | x)")
    sigmoid = Panel(
        curves, style.layout(title, pictures.line_axis(study), style.axis("", (-0.04, 1.04))), title
    )

    formulas = [
        terms(p, density, j, post) for p, j, post in zip(priors, joint, posterior, strict=True)
    ]
    facts = {"posterior": posterior[opening, -1]}
    if gda.covariance == "shared" and len(data.classes) == 2:
        scores = gda.intercept_[0] + probe[0] @ gda.coef_[0] + shifts[:, 1] - shifts[:, 0]
        facts |= {
            "sigmoid": expit(scores[opening]),
            "gap": np.abs(expit(scores) - posterior[:, 1]).max(),
        }
        for pieces, score in zip(formulas, scores, strict=True):
            pieces.append(
                tex.lines(
                    rf"\theta^\top x={tex.number(score, 4)}",
                    rf"\sigma(\theta^\top x)={tex.number(expit(score), 4)}",
                )
            )
    labels = [f"p({style.short(data.classes[-1], 14)}) = {plain(p, 3)}" for p in priors[:, -1]]
    labels[opening] += ": " + _("from the data")
    parts = point_tools(window, study.settings, first=[probe_tool()])
    parts["handlers"]["probe"] = probe_handler(window)
    table = list(
        zip(
            data.classes,
            gda.priors_,
            map(from_log, density),
            map(from_log, joint[opening]),
            posterior[opening],
            strict=True,
        )
    )
    return Scene(
        [
            pictures.main_panel(study, layers, _("Move the probe, and sweep the prior")),
            bars_panel(study, posterior),
            sigmoid,
        ],
        Timeline.sweep("prior", labels, priors[:, -1], opening),
        formulas,
        captions(study),
        split=0.58,
        notices=study.notices(compared=False),
        sheets=[
            Sheet(
                _("At the probe"),
                [_("class"), "p(y)", "p(x | y)", "p(x | y) p(y)", "p(y | x)"],
                table,
            )
        ],
        facts=facts,
        **parts,
    )


def terms(priors: Array, density: Array, joint: Array, posterior: Array) -> list[str]:
    """The likeliest classes' products, and one of them divided by the sum of all."""
    shown = np.sort(np.argsort(-density)[:MOST_CLASSES])
    products = [
        rf"p(x\mid y={k})\,\varphi_{{{k}}}={tex.slot(from_log(density[k]))}"
        rf"\times{tex.number(priors[k], 3)}={tex.slot(from_log(joint[k]))}"
        for k in shown
    ]
    k = 1 if len(priors) == 2 else density.argmax()
    own, total = (tex.slot(from_log(log)) for log in (joint[k], np.logaddexp.reduce(joint)))
    share = rf"\dfrac{{{own}}}{{{total}}}"
    return [tex.lines(*products), rf"p(y={k}\mid x)={share}={tex.number(posterior[k], 4)}"]


def bars_panel(study: Study, posterior: Array) -> Panel:
    """Each class's posterior at the probe."""
    data, traces = study.data, []
    for k, look in enumerate(data.styles):
        x, y = marks.boxes(k - 0.35, k + 0.35, 0, posterior[:, k : k + 1])
        traces.append(marks.area(x[0], Moving(y), style.color(look)))
    names = style.ticks(range(len(data.classes)), [literal(name, 12) for name in data.classes])
    title = _("The posterior at the probe")
    x_axis = style.axis("", (-0.6, len(data.classes) - 0.4), showgrid=False, **names)
    return Panel(traces, style.layout(title, x_axis, style.axis("", (0, 1.02))), title, weight=0.85)
