"""The view of locally weighted regression. A query moves along x, and gets its own line."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from algorithms.arrays import Array
from algorithms.glm.local import LocalLine
from chalkfit import limits
from chalkfit.controls.data import NOISE, data_controls
from chalkfit.data.dataset import Dataset
from chalkfit.data.window import Window, span_of
from chalkfit.drawing import marks, style, tex
from chalkfit.drawing.per_frame import frame_facts, frame_point
from chalkfit.drawing.point_tools import point_tools, rounded
from chalkfit.drawing.points import can_edit, feature_axis, left_out, row_marks
from chalkfit.drawing.regions import moving
from chalkfit.drawing.scene import Moving, Notice, Panel, Remedy, Scene, Timeline, Tool, Trace
from chalkfit.drawing.trends import Quantity, Trends
from chalkfit.i18n import N_, _
from chalkfit.i18n.formatting import plain, sentences
from chalkfit.models.fitted import Sweep
from chalkfit.models.frames import Frames
from chalkfit.models.local import FittedLocal
from chalkfit.models.result_table import ResultTable
from chalkfit.topics.declaration import View

from .settings import LinearSettings

QUERIES = 81
#: The dial's stops, as shares of the feature's range. The fourth is "auto".
BANDWIDTHS = (0.005, 0.01, 0.03, 0.06, 0.1, 0.2, 0.5, 1, 10)
#: A point's halo takes one of a few sizes, by its weight.
LEVELS = (0.04, 0.15, 0.3, 0.5, 0.7, 0.9, 1.1)


@dataclass(frozen=True, eq=False)
class QuerySweep(Sweep[FittedLocal]):
    """The local fit at each place of the query."""

    #: The frame of the user's own query.
    opening: int
    #: How many rows there were, before any sampling.
    total: int


def bandwidths(data: Dataset) -> list[float]:
    """Return the values of τ that the dial offers for this feature."""
    [feature] = data.features
    span = float(np.clip((feature.high - feature.low) or 1, 1e-25, 1e28))
    return [float(f"{share * span:.2g}") for share in BANDWIDTHS]


def fit(data: Dataset, s: LinearSettings) -> QuerySweep:
    """Fit a line at each query, on the one feature in the picture."""
    data, total = data.only(Window.on(data, s.axes, 1).axes), len(data.y)
    if total > limits.LOCAL_ROWS:
        data = data.subset(np.random.default_rng(0).permutation(total) < limits.LOCAL_ROWS)
    places = Window(data, (0,)).along(QUERIES + 2)[1:-1]
    query = places[QUERIES * 2 // 3] if s.query is None else s.query
    places = np.union1d(places, [query])
    fitted = FittedLocal.of(data, s.tau or bandwidths(data)[3])
    return QuerySweep(
        data, [*map(fitted.asked, places.tolist())], int(places.searchsorted(query)), total
    )


def scene(sweep: QuerySweep, s: LinearSettings, _frames: Frames) -> Scene:
    """Draw one frame for each query, and open at the user's own query."""
    data = sweep.data
    window = Window(sweep.data, (0,))
    tau = sweep.at(0).model.tau
    q = np.array([one.query for one in sweep.fits])
    lines = [one.line for one in sweep.fits]
    h, slopes = np.array([[line.prediction, *line.slopes] for line in lines]).T
    scene_fields = point_tools(window, s, first=[Tool("query", _("Query"))])
    scene_fields["handlers"]["query"] = lambda _now, g: {"query": rounded(g.x, window.spans[0])}
    template = _("A random {used:,} of the {total:,} rows are used.")
    sampled = (
        [template.format(used=len(data.y), total=sweep.total)] if len(data.y) < sweep.total else []
    )
    opening_line = lines[sweep.opening]
    counts = [line.effective_rows for line in lines]
    wider = Remedy(_("Widen τ"), {"tau": min(float(f"{opening_line.gap * tau:.2g}"), 1e30)})
    distance = distance_from_line(data, q, h)
    header = [_("query"), "h(x)", _("slope"), _("effective rows")]
    table = np.column_stack([q, h, slopes, counts])

    def tables(frame: int) -> list[ResultTable]:
        shown = sorted({*range(0, len(q), 10), frame})
        return [ResultTable(_("Local fits"), header, table[shown].tolist())]

    return Scene(
        [curve_panel(window, tau, q, h, slopes), bell_panel(window, tau, q)],
        Timeline.sweep(
            f"query {s.query}", [f"{header[0]} = {plain(x, 3)}" for x in q], q, sweep.opening, 9
        ),
        [formulas(tau, *row) for row in table[:, :3]],
        [_("τ is in the feature's own units."), *sampled, *left_out(window)],
        split=0.66,
        notices=[Notice(finding, [wider]) for finding in opening_line.findings],
        tables=tables,
        automatic={"tau": bandwidths(data)[3]},
        stops={"tau": [None, *bandwidths(data)]},
        facts={"tau": tau}
        | frame_facts(query=q, prediction=h, slope=slopes, effective_rows=counts),
        narration=[describe_query(x, line, distance) for x, line in zip(q, lines, strict=True)],
        in_play=Trends([f"x = {plain(x, 3)}" for x in q], Quantity(_("the prediction"), h)),
        **scene_fields,
    )


def formulas(tau: float, query: float, h: float, slope: float) -> list[str]:
    """Return the formulas for a row's weight and for the line at this query."""
    gap = rf"(x_i{tex.signed(-query, 3)})^2"
    line = rf"{tex.number(h - slope * query, 4)}{tex.signed(slope, 4)}\,x={tex.number(h, 4)}"
    return [
        rf"w_i=\exp\left(-\dfrac{{{gap}}}{{2\cdot{tex.number(tau, 3)}^2}}\right)",
        f"h(x)={line}",
    ]


def distance_from_line(data: Dataset, q: Array, h: Array) -> float:
    """Return the curve's largest distance from the ordinary line, as a share of y's range."""
    x, y = data.X[:, 0], data.y
    slope = np.mean((x - x.mean()) * (y - y.mean())) / (x.var() or 1)
    gaps = np.abs(h - y.mean() - slope * (q - x.mean()))[(x.min() <= q) & (q <= x.max())]
    return float(gaps.max(initial=0) / (np.ptp(y) or 1))


def describe_query(query: float, line: LocalLine, distance: float) -> str:
    """Say how many rows have much weight, and how the curve compares with the ordinary line."""
    m, rows = len(line.shares), line.effective_rows
    result = _(
        "At the query {query}, the weighted rows count as {rows} of {total:,}, and their line "
        "predicts {h}."
    )
    comment = _("The larger a point's halo, the more weight it has in that line.")
    if line.findings:
        comment = _("No row is within 3τ, so that is a guess from the nearest ones.")
    elif distance < 0.01:
        comment = _("At this bandwidth the whole curve is nearly the ordinary line.")
    elif rows < 4:
        comment = _("So the line rests on very few rows, and any noise in them moves it.")
    numbers = {"query": plain(query, 3), "rows": plain(rows, 3), "h": plain(line.prediction)}
    return sentences(result.format(total=m, **numbers), comment)


def row_weights(x: Array, q: Array, tau: float) -> Array:
    """Return the weight of each x for each query, indexed [query, x]."""
    return np.exp(-(((x - q[:, None]) / tau) ** 2) / 2)


def halos(places: Array, weights: Array) -> list[Trace]:
    """Draw a halo around each point. Its area grows with the point's weight."""
    shade = style.tint(style.GREEN, 0.3)
    traces = []
    for low, high in pairwise(LEVELS):
        chosen = moving([places[(low <= w) & (w < high)] for w in weights])
        size = (60 + (900 if len(places) <= 250 else 200) * (low + high) / 2) ** 0.5
        traces.append(marks.for_term("closeness", marks.dots(*chosen, shade, size)))
    return traces


def curve_panel(window: Window, tau: float, q: Array, h: Array, slopes: Array) -> Panel:
    """Draw the points, the line of each frame's query, and the curve of all predictions."""
    data = window.data
    left, right = window.spans[0]
    places = np.column_stack([window.places[:, 0], data.y[window.drawn]])
    low, high = span_of(data.target, data.y)
    reach = np.clip(2 * tau, (right - left) / 10, right - left) * np.array([-1, 1])
    place = frame_point(q, np.clip(h, low, high), glide=True)
    handle = marks.dots(*place, style.INK, 20, "circle-cross-open", _("query"))
    handle |= {"customdata": [0], "meta": {"drag": "query", "reach": 18, "lock": "y"}}
    handle["marker"]["line"]["width"] = 2.5
    ends = Moving(q[:, None] + reach), Moving(h[:, None] + np.outer(slopes, reach))
    traces = [
        *halos(places, row_weights(places[:, 0], q, tau)),
        marks.for_term("hypothesis", marks.line(q, h, style.RED, 2.5, "h(x)")),
        *row_marks(window, *marks.xy(places), can_edit(window)),
        marks.line(*ends, style.VIOLET, 4, _("this query's line")),
        marks.for_term("query", handle),
    ]
    axes = feature_axis(window), style.axis(style.literal(data.target.title), (low, high))
    invitation = _("A new line for every query. Drag the query")
    return style.chart(_("A new line for every query"), traces, *axes, True, invitation=invitation)


def bell_panel(window: Window, tau: float, q: Array) -> Panel:
    """Draw the weight that a row would have at each place."""
    left, right = window.spans[0]
    offsets = min(4.5 * tau, right - left) * np.linspace(-1, 1, 61)
    bell = row_weights(offsets, np.zeros(1), tau)[0]
    x = window.places[:250, 0]
    traces = [
        marks.for_term("closeness", marks.line(Moving(q[:, None] + offsets), bell, style.GREEN)),
        marks.dots(x, Moving(row_weights(x, q, tau)), style.BLUE, 7),
    ]
    return style.chart(
        _("Each row's weight"), traces, feature_axis(window), style.axis("w", (-0.04, 1.06))
    )


FACTS = {
    "tau": N_("the bandwidth τ"),
    "query": N_("this frame's query"),
    "prediction": N_("the prediction there"),
    "slope": N_("the slope of its line"),
    "effective_rows": N_("how many rows its weights amount to"),
}

VIEW = View(
    "local", N_("Local"), (data_controls(1), "query"), fit, scene, dials=("tau", NOISE), facts=FACTS
)
