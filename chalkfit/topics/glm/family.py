"""One family as eta sweeps: its distribution, its log-partition, and that function's slope."""

from collections.abc import Iterator

import numpy as np

from algorithms.arrays import Array
from algorithms.glm.families import FAMILIES, Multinomial
from chalkfit.controls.kinds import Context, Control
from chalkfit.controls.models import family_choice
from chalkfit.data.dataset import NO_DATA, Dataset
from chalkfit.data.window import padded
from chalkfit.drawing import marks, style, tex
from chalkfit.drawing.scene import Moving, Panel, Scene, Staged, Timeline, Trace
from chalkfit.drawing.tex import number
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


def goes_by_the_data(settings: GLMSettings) -> bool:
    """Left to itself, it shows the family that Fit it would use."""
    return settings.family == "auto" and settings.data.id != GLMSettings.data.id


def shown_family(data: Dataset, settings: GLMSettings) -> str:
    """The page's own example is counts."""
    if goes_by_the_data(settings):
        return family_id(data, settings)
    return settings.family.replace("auto", "poisson")


def choice(now: Context) -> Iterator[Control]:
    """The family to draw."""
    data = now.data if goes_by_the_data(now.settings) else NO_DATA
    yield family_choice(now.settings, shown_family(data, now.settings))


def scene(fitted: Fitted, settings: GLMSettings, _frames: Frames) -> Scene:
    """The sweep opens at eta = 1."""
    name = shown_family(fitted.data, settings)
    family, look = FAMILIES[name], family_notation(name)
    eta, many = look.etas, isinstance(family, Multinomial)
    if many:
        scores = np.column_stack([eta, np.tile(OTHER_SCORES, (len(eta), 1))])
        a, p = family.log_partition(scores), family.mean(scores)
        mean, variance = p[:, 0], family.variance(scores)[:, 0, 0]
    else:
        a, mean, variance = family.log_partition(eta), family.mean(eta), family.variance(eta)
        p = np.exp(family.log_density(eta[:, None], look.outcomes))
    letter, ends = "η₁" if many else "η", eta[[0, -1]]

    def side(title: str, values: Array, color: str, term: str, more: list[Trace]) -> Panel:
        axes = (
            style.axis(letter, (ends[0], ends[1])),
            style.axis("", padded(values.min(), values.max())),
        )
        return Panel(
            [*more, *marks.curve_with_dot(eta, values, color, term=term)],
            style.layout(title, *axes),
            title,
        )

    tangent = marks.line(
        ends, Moving(a[:, None] + mean[:, None] * (ends - eta[:, None])), style.RED, 2
    )
    slope = r"\partial a/\partial\eta_1=\varphi_1" if many else r"a'(\eta)=\mathrm E[y]"
    curvature = r"\partial^2a/\partial\eta_1^2" if many else r"a''(\eta)=\mathrm{Var}[y]"
    parts = tex.lines(
        r"p(y;\eta)=b(y)\exp\left(\eta^\top T(y)-a(\eta)\right)\qquad " + rf"\eta={look.natural}",
        rf"b(y)={look.base}\qquad T(y)={look.statistic}\qquad a(\eta)={look.log_partition}",
    )
    recipe = (
        rf"(1)\;y\mid x\sim{tex.text(_(look.name))}(\eta)\qquad(2)\;h(x)=\mathrm E[T(y)\mid "
        rf"x]\qquad"
        r"(3)\;\eta=\theta^\top x\qquad\Longrightarrow\qquad h(x)="
        + look.response.format(r"\theta^\top x")
    )
    said = _(
        "At η = {eta} the distribution has a mean of {mean} and a variance of {variance}. The red "
        "tangent of the log-partition has that same slope, {mean}."
    )
    if many:
        said = _(
            "At η₁ = {eta} the first class has a probability of {mean}. The red tangent of the "
            "log-partition has that same slope."
        )
    whole, one = eta % 1 == 0, int(np.searchsorted(eta, 1))
    table = np.column_stack([eta, a, mean, variance])[whole].tolist()
    return Scene(
        [
            distribution_panel(look, p, None if many else mean),
            side(
                _("The log-partition a(η), with its tangent"), a, style.BLUE, "partition", [tangent]
            ),
            side(_("Its slope is the mean of T(y)"), mean, style.RED, "mean", []),
        ],
        Timeline.sweep(f"eta of {name}", [f"{letter} = {plain(v)}" for v in eta], eta, one),
        [
            [parts, tex.lines(f"{slope}={number(mu, 4)}", f"{curvature}={number(v, 4)}"), recipe]
            for mu, v in zip(mean, variance, strict=True)
        ],
        [_("η₂ stays at 1, and η₃ at 0 as the reference class.")] * many,
        narration=[
            said.format(eta=plain(e), mean=plain(mu, 3), variance=plain(v, 3))
            for e, mu, v in zip(eta, mean, variance, strict=True)
        ],
        in_play=Trends(
            [f"{letter} = {plain(v)}" for v in eta],
            Quantity(_("the mean"), mean),
            Quantity(_("the variance"), variance),
        ),
        facts={
            "eta": Staged(eta.tolist()),
            "mean": Staged(mean.tolist()),
            "variance": Staged(variance.tolist()),
            "slope": Staged(np.gradient(a, eta).tolist()),
        },
        tables=[ResultTable(_(look.name), [letter, "a", "a′", "a″"], table)],
    )


def distribution_panel(look: FamilyNotation, p: Array, mean: Array | None) -> Panel:
    """Bars for a count or a class, and a bell for a measurement."""
    y, top = look.outcomes, 1.12 * p.max()
    fill = style.tint(style.BLUE, 0.55)
    if look.discrete:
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
    (choice,),
    no_fit,
    scene,
    goes_by_the_data,
    draws_data=False,
    facts=FACTS,
)
