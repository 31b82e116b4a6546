"""The view that sweeps η for one family, and draws its distribution and log-partition."""

from collections.abc import Iterator

import numpy as np

from algorithms.arrays import Array
from algorithms.glm.families import FAMILIES, Multinomial
from chalkfit.controls.kinds import Context, Control
from chalkfit.controls.models import family_choice
from chalkfit.data.dataset import NO_DATA, Dataset
from chalkfit.data.window import padded
from chalkfit.drawing import marks, style, tex
from chalkfit.drawing.per_frame import frame_facts
from chalkfit.drawing.scene import Moving, Panel, Scene, Timeline, Trace
from chalkfit.drawing.trends import Quantity, Trends
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import plain
from chalkfit.models.fitted import Fitted
from chalkfit.models.frames import Frames
from chalkfit.models.glm.notation import FamilyNotation, family_notation
from chalkfit.models.glm.specification import family_id
from chalkfit.models.result_table import ResultTable
from chalkfit.topics.declaration import View, no_fit

from .settings import GLMSettings

#: For the multinomial, eta_1 sweeps while the other two scores stay. The last is the reference.
OTHER_SCORES = (1.0, 0.0)


def family_follows_data(settings: GLMSettings) -> bool:
    """Return whether the data decides the family, as it does in the view "Fit it"."""
    return settings.family == "auto" and settings.data.id != GLMSettings.data.id


def shown_family(data: Dataset, settings: GLMSettings) -> str:
    """Return the id of the family to draw. The page's own example is Poisson."""
    if family_follows_data(settings):
        return family_id(data, settings)
    return settings.family.replace("auto", "poisson")


def family_control(now: Context) -> Iterator[Control]:
    """Yield the control that chooses the family."""
    data = now.data if family_follows_data(now.settings) else NO_DATA
    yield family_choice(now.settings, shown_family(data, now.settings))


def scene(fitted: Fitted, settings: GLMSettings, _frames: Frames) -> Scene:
    """Draw one frame for each η, and open at η = 1."""
    name = shown_family(fitted.data, settings)
    family = FAMILIES[name]
    notation = family_notation(name)
    eta = notation.etas
    is_softmax = isinstance(family, Multinomial)
    if is_softmax:
        scores = np.column_stack([eta, np.tile(OTHER_SCORES, (len(eta), 1))])
        a = family.log_partition(scores)
        p = family.mean(scores)
        mean, variance = p[:, 0], family.variance(scores)[:, 0, 0]
    else:
        a = family.log_partition(eta)
        mean = family.mean(eta)
        variance = family.variance(eta)
        p = np.exp(family.log_density(eta[:, None], notation.outcomes))
    letter = "η₁" if is_softmax else "η"
    ends = eta[[0, -1]]

    def side_panel(title: str, values: Array, color: str, term: str, more: list[Trace]) -> Panel:
        x_axis = style.axis(letter, (ends[0], ends[1]))
        y_axis = style.axis("", padded(values.min(), values.max()))
        traces = [*more, *marks.curve_with_dot(eta, values, color, term=term)]
        return style.chart(title, traces, x_axis, y_axis)

    tangent = marks.line(
        ends, Moving(a[:, None] + mean[:, None] * (ends - eta[:, None])), style.RED, 2
    )

    template = _(
        "At η = {eta} the distribution has a mean of {mean} and a variance of {variance}. The red "
        "tangent of the log-partition has that same slope, {mean}."
    )
    if is_softmax:
        template = _(
            "At η₁ = {eta} the first class has a probability of {mean}. The red tangent of the "
            "log-partition has that same slope."
        )
    is_integer = eta % 1 == 0
    opening = int(np.searchsorted(eta, 1))
    table = np.column_stack([eta, a, mean, variance])[is_integer].tolist()
    labels = [f"{letter} = {plain(v)}" for v in eta]
    return Scene(
        [
            distribution_panel(notation, p, None if is_softmax else mean),
            side_panel(
                _("The log-partition a(η), with its tangent"), a, style.BLUE, "partition", [tangent]
            ),
            side_panel(_("Its slope is the mean of T(y)"), mean, style.RED, "mean", []),
        ],
        Timeline.sweep(f"eta of {name}", labels, eta, opening),
        formulas(notation, mean, variance, is_softmax),
        [_("η₂ stays at 1, and η₃ at 0 as the reference class.")] if is_softmax else [],
        narration=[
            template.format(eta=plain(e), mean=plain(mu, 3), variance=plain(v, 3))
            for e, mu, v in zip(eta, mean, variance, strict=True)
        ],
        in_play=Trends(
            labels, Quantity(_("the mean"), mean), Quantity(_("the variance"), variance)
        ),
        facts=frame_facts(eta=eta, mean=mean, variance=variance, slope=np.gradient(a, eta)),
        tables=[ResultTable(_(notation.name), [letter, "a", "a′", "a″"], table)],
    )


def formulas(
    notation: FamilyNotation, mean: Array, variance: Array, is_softmax: bool
) -> list[list[str]]:
    """Return each frame's formulas: the family's parts, its moments, and the GLM's assumptions."""
    slope = r"\partial a/\partial\eta_1=\varphi_1" if is_softmax else r"a'(\eta)=\mathrm E[y]"
    curvature = r"\partial^2a/\partial\eta_1^2" if is_softmax else r"a''(\eta)=\mathrm{Var}[y]"
    definition = tex.lines(
        r"p(y;\eta)=b(y)\exp\left(\eta^\top T(y)-a(\eta)\right)\qquad "
        + rf"\eta={notation.natural}",
        rf"b(y)={notation.base}\qquad T(y)={notation.statistic}\qquad "
        rf"a(\eta)={notation.log_partition}",
    )
    recipe = (
        rf"(1)\;y\mid x\sim{tex.text(_(notation.name))}(\eta)\qquad"
        r"(2)\;h(x)=\mathrm E[T(y)\mid x]\qquad"
        r"(3)\;\eta=\theta^\top x\qquad\Longrightarrow\qquad h(x)="
    ) + notation.response.format(r"\theta^\top x")
    return [
        [
            definition,
            tex.lines(f"{slope}={tex.number(mu, 4)}", f"{curvature}={tex.number(v, 4)}"),
            recipe,
        ]
        for mu, v in zip(mean, variance, strict=True)
    ]


def distribution_panel(notation: FamilyNotation, p: Array, mean: Array | None) -> Panel:
    """Draw bars for a discrete distribution, and a curve for a continuous one."""
    y = notation.outcomes
    top = 1.12 * p.max()
    fill = style.tint(style.BLUE, 0.55)
    if notation.discrete:
        x, heights = marks.boxes(y - 0.4, y + 0.4, 0, p)
        traces = [marks.area(x[0], Moving(heights), fill)]
    else:
        traces = [marks.area(np.r_[y[0], y, y[-1]], Moving(np.pad(p, ((0, 0), (1, 1)))), fill)]
    if mean is not None:
        traces.append(
            marks.line(Moving(np.column_stack([mean, mean])), [0, top], style.RED, 3, _("the mean"))
        )
    title = _("The distribution p(y; η)")
    x_axis = style.axis(
        "y", (y[0] - 0.7, y[-1] + 0.7), dtick=1 if len(y) < 5 else 2, showgrid=False
    )
    return style.chart(title, traces, x_axis, style.axis("p(y; η)", (0, top)), True)


FACTS = {
    "eta": N_("this frame's η"),
    "mean": N_("the mean in this frame"),
    "variance": N_("the variance in this frame"),
    "slope": N_("the slope of a(η) in this frame, measured from the curve"),
}

VIEW = View(
    "family",
    N_("The family"),
    (family_control,),
    no_fit,
    scene,
    family_follows_data,
    draws_data=False,
    facts=FACTS,
)
