"""The pictures of a fit say what the mathematics says."""

import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.special import expit

from chalkfit.data.builtin.catalog import built_in
from chalkfit.data.preparing.pipeline import prepared
from chalkfit.data.uploads.upload import Upload
from chalkfit.drawing.frames import in_frame
from chalkfit.drawing.glm.landscape import Landscape
from chalkfit.drawing.playback import thinned
from chalkfit.drawing.tex import SLOT
from chalkfit.models.glm.specification import Specification
from chalkfit.player.packing import pack, traces_in_frame
from chalkfit.remedies import helpful
from devtools.scenes import scene_of, settings_at


def model_at(address):
    settings = settings_at(address)
    return Specification(prepared(built_in(settings.data), settings), settings)


def named(panel, name, frame=-1):
    [trace] = [in_frame(t, frame) for t in panel.traces if t["name"] == name]
    return np.column_stack([trace["x"], trace["y"]])


def halfway(track, frame):
    """What the player draws between this frame and the next."""
    now, then = (np.asarray(values) for values in track.frames[frame : frame + 2])
    glides = track.glide[frame] if isinstance(track.glide, list) else track.glide
    return (now + then) / 2 if glides and len(now) == len(then) else now


@pytest.mark.parametrize(
    ("link", "panel"),
    [("optimizers?runners=gd_momentum_sgd", 2), ("logistic?data=blobs&features=0&start=3_1", 0),
     ("logistic?data=blobs&features=0&solver=newton", 0)],
)  # fmt: skip
def test_between_two_frames_the_boundary_is_where_the_curve_is_one_half(link, panel):
    traces = {trace["name"]: trace for trace in scene_of(link).panels[panel].traces}
    curve, boundary = traces["h(x)"], traces["boundary"]["x"]
    frames = range(len(boundary.frames) - 1)
    heights = [
        np.interp(halfway(boundary, i)[:1], curve["x"], halfway(curve["y"], i)) for i in frames
    ]
    assert_allclose(np.concatenate(heights), 0.5, atol=0.02)
    gliding = [not np.array_equal(halfway(curve["y"], i), curve["y"].frames[i]) for i in frames]
    assert np.mean(gliding) > 0.5


def upload_of(**columns):
    return Upload.of_frame(pd.DataFrame(columns))


@pytest.mark.parametrize("query", ["degree=2&test=0.2", "degree=3&test=0.2&split=2", "test=0.3"])
def test_the_test_loss_stays_on_its_chart(query):
    panel = scene_of(f"linear?{query}").panels[2]
    axis, test = panel.layout["yaxis"], named(panel, "test")[:, 1]
    heights = np.log10(test) if axis.get("type") == "log" else test
    assert axis["range"][0] <= heights.min() <= heights.max() <= axis["range"][1]


def test_the_arrow_does_not_reach_past_the_optimum():
    scene = scene_of("logistic?data=blobs&features=0")
    data = model_at("logistic?data=blobs&features=0").data
    z = (data.X - data.X.mean()) / data.X.std()
    optimum = sm.Logit(data.y, sm.add_constant(z)).fit(disp=0).params
    [arrow] = [t for t in scene.panels[1].traces if t.get("legendgroup") == "gradient"]
    for x, y in zip(arrow["x"].frames, arrow["y"].frames, strict=True):
        tail, tip = np.column_stack([x, y])[:2]
        assert np.linalg.norm(tip - tail) <= np.linalg.norm(optimum - tail) + 1e-6


@pytest.mark.parametrize("first", [0, 1990, 1_700_000_000])
def test_the_printed_hypothesis_gives_the_fit_on_a_column_far_from_zero(first):
    steps = np.arange(30.0)
    y = 0.37 * steps + np.random.default_rng(0).normal(size=30)
    scene = scene_of("linear?solver=exact", upload_of(time=first + steps * 1.5, y=y))
    intercept, sign, slope = SLOT.findall(scene.formulas[-1][1].replace("−", "-"))[:3]
    printed = float(intercept) + float(sign + slope) * (first + steps * 1.5)
    assert_allclose(printed, np.polyval(np.polyfit(steps, y, 1), steps), atol=0.01 * np.ptp(y))


@pytest.mark.parametrize("unit", [1e-28, 1, 1e20, 1e28])
def test_the_player_gets_the_loss_in_any_units(unit):
    x = np.arange(20.0) / 7
    y = unit * (3 * x + np.sin(9 * x))
    panel = json.loads(pack(scene_of("linear", upload_of(x=x, y=y))))["panels"][2]
    [curve] = [t for t in traces_in_frame(panel, 1) if t["name"] == "training"]
    assert curve["y"][0] == pytest.approx(np.mean(y**2) / 2, rel=1e-6, abs=0)


def test_the_drawn_line_and_the_table_are_least_squares():
    data, scene = model_at("linear").data, scene_of("linear")
    expected = sm.OLS(data.y, sm.add_constant(data.X)).fit().params
    x, y = named(scene.panels[0], "h(x)").T
    assert_allclose(y, expected[0] + expected[1] * x, rtol=1e-6)
    assert_allclose(
        [row[1:] for row in scene.tables[0].rows[:2]], np.c_[expected, expected], rtol=1e-5
    )


def test_the_boundary_bands_and_rings_are_those_of_the_logistic_fit():
    data, panel = model_at("logistic").data, scene_of("logistic").panels[0]
    peer = sm.Logit(data.y, sm.add_constant(data.X)).fit(disp=0)

    def probability(points):
        return expit(peer.params[0] + points @ peer.params[1:])

    assert_allclose(probability(named(panel, "boundary")), 0.5, atol=1e-5)
    edges = [in_frame(trace, -1) for trace in panel.traces[:6]]
    levels = [probability(np.c_[edge["x"], edge["y"]][:2]).mean() for edge in edges]
    assert_allclose(levels, [0.5, 0.3, 0.1, 0.5, 0.7, 0.9], atol=1e-5)
    assert_allclose(named(panel, "misclassified"), data.X[(peer.predict() > 0.5) != data.y])


@pytest.mark.parametrize(
    "address",
    ["linear", "linear?features=2", "linear?features=0_1&l2=0.3", "logistic", "logistic?l2=0.1"],
)
def test_the_loss_is_level_along_each_contour(address):
    model = model_at(address)
    land, best = Landscape(model, None), model.problem.optimum
    for contour in land.contours[2:]:
        thetas = np.tile(best.theta, (len(contour["x"]), 1))
        thetas[:, model.plane] = np.c_[contour["x"], contour["y"]]
        excess = np.array([model.objective.at(theta).loss for theta in thetas]) - best.loss
        assert_allclose(excess, excess.mean(), rtol=0.02)


@pytest.mark.parametrize("solver", ["gd", "sgd", "momentum"])
@pytest.mark.parametrize("frame", [1, 2, 7, 60])
def test_the_worked_step_adds_up(solver, frame):
    formula = scene_of(f"linear?solver={solver}&rate=0.1").formulas[frame][0]
    v = np.array([float(text.replace("−", "-")) for text in SLOT.findall(formula)])
    extra = v[5] * v[6:8] if solver == "momentum" else 0
    assert_allclose(v[:2] - v[2] * v[3:5] + extra, v[-2:], rtol=2e-4)


@pytest.mark.parametrize("change", ["rate=0.8", "solver=newton", "l2=1", "solver=sgd"])
def test_axes_stay_while_a_model_control_changes(change):
    def ranges(scene):
        return [[p.layout[a]["range"] for a in ("xaxis", "yaxis")] for p in scene.panels[:2]]

    assert_allclose(ranges(scene_of(f"linear?{change}")), ranges(scene_of("linear")))


@pytest.mark.parametrize(
    ("address", "kind"),
    [
        ("linear?rate=0.8", "diverged"),
        ("linear?features=2&rate=auto", "step_limit"),
        ("linear?features=0_1_3&solver=exact", "collinear"),
        ("logistic?data=separable&solver=newton", "separation"),
        ("logistic?rate=100", "step_limit"),
        ("logistic?data=blobs&solver=newton&damped=0&start=3_3", "diverged"),
    ],
)
def test_each_remedy_cures_its_finding(address, kind):
    [notice] = scene_of(address).notices
    assert notice.finding.kind == kind
    offered = list(helpful(notice, settings_at(address), None))
    assert offered
    for remedy in offered:
        assert scene_of(settings_at(address).changed(**remedy.changes)).notices == []


def test_what_a_picture_leaves_out_is_said():
    said = " ".join(scene_of("logistic?data=cancer&features=0_1_4&picture=one").captions)
    assert all(word in said for word in ("slice", "standardized", "mean smoothness: 0.0964"))
    assert "1,000 of 2,000 rows are drawn" in " ".join(scene_of("linear?size=2000").captions)


@pytest.mark.parametrize("count", [1, 100, 101, 150, 100_001])
def test_thinning_keeps_the_ends_and_is_densest_at_the_start(count):
    kept = thinned(count, 100)
    assert (kept[0], kept[-1], len(kept)) == (0, count - 1, min(count, 100))
    assert (np.diff(kept) >= 1).all()
    assert (np.diff(kept[:30]) == 1).all()


def test_scaling_is_learned_from_the_training_rows_alone():
    model = model_at("linear?data=wave&degree=3&test=0.3")
    x = model.data.X[~model.held_out, 0]
    assert len(x) == 14
    assert_allclose(model.problem.scaling.center, [np.mean(x**p) for p in (1, 2, 3)])
    assert model.names == ["x", "x²", "x³"]


def test_a_high_degree_overfits():
    def losses(degree):
        panel = scene_of(f"linear?data=wave&degree={degree}&test=0.3&solver=exact").panels[2]
        return [named(panel, name)[-1, 1] for name in ("training", "test")]

    (train_3, test_3), (train_11, test_11) = losses(3), losses(11)
    assert train_11 < train_3
    assert test_11 > 3 * test_3


def test_a_curved_boundary_is_where_the_probability_is_one_half():
    address = "logistic?data=circles&degree=2&solver=newton&l2=0.01"
    model, edge = model_at(address), named(scene_of(address).panels[0], "boundary")
    assert len(edge) > 20
    eta = model.eta(edge[~np.isnan(edge[:, 0])], model.best.fit.weights[None])
    assert_allclose(eta, 0, atol=0.02)


def test_ascent_shows_the_true_log_likelihood():
    data = model_at("optimizers").data
    formula = scene_of("optimizers?view=stopping&ascent=1").formulas[-1][1]
    peer = sm.Logit(data.y, sm.add_constant(data.X)).fit(disp=0)
    assert float(SLOT.findall(formula)[0].replace("−", "-")) == pytest.approx(peer.llf, rel=1e-4)


def test_a_negative_count_is_refused_by_its_row_in_the_file():
    upload = Upload.read("c.csv", b"title\n\nx,y\n1,2\n2,-1\n3,5\n", {})
    with pytest.raises(ValueError, match="in rows 5"):
        scene_of("glm?view=fit&family=poisson", upload)


def test_the_sweep_runs_all_its_steps_past_the_limit():
    assert scene_of("linear?view=sweep").facts["share_left"].frames[-1] == pytest.approx(
        1.2**400, rel=0.01
    )


def test_collinear_columns_leave_no_distance_to_go():
    rows = [f"{x},{2 * x},{3 * x + x % 3 + 0.5}" for x in range(-4, 5)]
    upload = Upload.read("c.csv", "\n".join(["a,b,y", *rows]).encode(), {})
    scene = scene_of("optimizers?view=stopping&epsilon=1e-7&standardize=0", upload)
    assert scene.facts["gradient"]["left"] < 1e-6


def test_the_picture_opens_on_the_features_that_tell_the_classes_apart():
    main = scene_of("logistic?data=gaussian&features=3_5_0&picture=one").panels[0]
    assert main.layout["xaxis"]["title"]["text"] == "x₁"
