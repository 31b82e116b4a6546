"""The view that applies Bayes' rule to two Poisson classes. The posterior is a sigmoid."""

from collections.abc import Iterator

import numpy as np
from scipy.special import expit

from algorithms.glm.families import Poisson
from chalkfit.controls.kinds import Context, Group, coordinates
from chalkfit.data.window import padded
from chalkfit.drawing import marks, style
from chalkfit.drawing.scene import Moving, Scene, Timeline
from chalkfit.drawing.tex import number, signed, slot
from chalkfit.drawing.trends import Quantity, Trends
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import from_log, plain, probability
from chalkfit.models.fitted import Fitted
from chalkfit.models.frames import Frames
from chalkfit.models.result_table import ResultTable
from chalkfit.topics.declaration import View, never, no_fit

from .settings import GLMSettings


def scene(_fitted: Fitted, settings: GLMSettings, _frames: Frames) -> Scene:
    """Draw one frame for each count x. The two classes have equal priors."""
    rates = settings.rates
    x = np.arange(np.ceil(max(rates) + 3.2 * np.sqrt(max(rates))) + 1)
    logs = Poisson().log_density(np.log(rates)[:, None], x)
    p0, p1 = np.exp(logs)
    bayes = np.exp(logs[1] - np.logaddexp(*logs))
    slope = np.log(rates[1] / rates[0])
    intercept = rates[0] - rates[1]
    across = np.linspace(-0.6, x[-1] + 0.6, 200)
    curve = marks.line(across, expit(intercept + slope * across), style.RED, 3, _("sigmoid"))
    traces = [
        marks.area(
            Moving(marks.boxes(x[:, None] - 0.5, x[:, None] + 0.5, 0, 1)[0], False),
            marks.boxes([0], 0, -1, 2)[1],
            style.FAINT,
        ),
        marks.area(
            *marks.boxes(x - 0.4, x, 0, p0), style.color(0), f"p(x | y = 0), λ₀ = {plain(rates[0])}"
        ),
        marks.area(
            *marks.boxes(x, x + 0.4, 0, p1), style.color(1), f"p(x | y = 1), λ₁ = {plain(rates[1])}"
        ),
        marks.for_term("sigmoid", curve),
        marks.for_term("posterior", marks.dots(x, bayes, style.INK, 10, name=_("Bayes' rule"))),
    ]
    x_axis = style.axis(_("the count x"), (across[0], across[-1]), showgrid=False)
    title = _("Two Poisson classes, and the posterior p(y = 1 | x)")
    odds_title = _("The log-odds are a straight line")
    log_odds = logs[1] - logs[0]
    rule = r"p(y=1\mid x)=\dfrac{p(x\mid y=1)}{p(x\mid y=0)+p(x\mid y=1)}"
    sigmoid = expit(intercept + slope * x)
    formulas = [
        [
            rf"{rule}=\dfrac{{{number(b, 4)}}}{{{number(a, 4)}+{number(b, 4)}}}={number(post, 4)}",
            r"\sigma\left(x\ln\frac{\lambda_1}{\lambda_0}+\lambda_0-\lambda_1\right)="
            rf"\sigma({slot(int(k))}\times{number(slope, 4)}{signed(intercept, 4)})"
            rf"={number(expit(intercept + slope * k), 4)}",
        ]
        for k, a, b, post in zip(x, p0, p1, bayes, strict=True)
    ]
    rows = np.column_stack([x, p0, p1, bayes, sigmoid]).tolist()
    header = ["x", "p(x | y = 0)", "p(x | y = 1)", _("Bayes' rule"), _("sigmoid")]
    odds_axis = style.axis(_("log-odds"), padded(log_odds.min(), log_odds.max()))
    labels = [f"x = {k:.0f}" for k in x]
    return Scene(
        [
            style.chart(title, traces, x_axis, style.axis(_("probability"), (0, 1.04)), True),
            style.chart(odds_title, marks.curve_with_dot(x, log_odds), x_axis, odds_axis),
        ],
        Timeline.sweep("count", labels, x, round(sum(rates) / 2), 10),
        formulas,
        [_("The two classes have equal priors.")],
        narration=list(map(describe_count, x, log_odds, bayes)),
        facts={"slope": slope, "intercept": intercept, "gap": np.abs(bayes - sigmoid).max()},
        in_play=Trends(labels, Quantity(_("the posterior of class 1"), bayes, probability)),
        split=0.64,
        tables=[ResultTable(_("The posterior"), header, rows)],
    )


def describe_count(count: float, log_odds: float, posterior: float) -> str:
    """Return the sentence that says which class a count is evidence for."""
    template = _(
        "A count of {count:.0f} is {ratio} times as likely in class {k} as in the other, so Bayes' "
        "rule puts the posterior of class 1 at {posterior}. That dot lies on the sigmoid."
    )
    if abs(log_odds) < 1e-9:
        template = _(
            "A count of {count:.0f} is as likely in one class as in the other: no evidence."
        )
    return template.format(
        count=count,
        ratio=from_log(abs(log_odds), 3),
        k=int(log_odds > 0),
        posterior=probability(posterior),
    )


def two_rates(now: Context) -> Iterator[Group]:
    """Yield the controls for the rate of each class."""
    yield coordinates(now, "rates", [_("Rate λ₀"), _("Rate λ₁")], now.settings.rates)


FACTS = {
    "slope": N_("θ₁ of the sigmoid"),
    "intercept": N_("θ₀ of the sigmoid"),
    "gap": N_("the largest difference between Bayes' rule and the sigmoid"),
}

VIEW = View("posterior", N_("Poisson classes"), (two_rates,), no_fit, scene, never, facts=FACTS)
