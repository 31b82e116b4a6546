"""Each sentence that states a result is checked on data where it is true and where it is not."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy.stats import multivariate_normal

import chalkfit
from chalkfit.controls.kinds import Context, applying
from chalkfit.drawing.frames import in_frame
from chalkfit.drawing.scene import Gesture
from chalkfit.i18n import in_language, worded
from chalkfit.i18n.formatting import distinct_names, short, whole_percent
from chalkfit.player.terms import mark_terms
from chalkfit.topics.catalog import TOPICS, view_of
from chalkfit.topics.multiclass.typed_code import from_text
from devtools.scenes import address_at, every_view, result_of, scene_of, settings_at


def all_text(link):
    """Return a page's narration, captions and notices as one string."""
    scene = scene_of(link)
    return " ".join(
        [*scene.narration, *scene.captions, *(worded(n.finding) for n in scene.notices)]
    )


def marks(scene, panel, term, frame):
    return [in_frame(t, frame) for t in scene.panels[panel].traces if t.get("legendgroup") == term]


@pytest.mark.parametrize("link", every_view())
def test_each_frame_has_at_most_two_sentences_and_the_notes_hold_the_one_on_show(link):
    told, (page, view) = scene_of(link).narration, link.split("?view=")
    assert len({*told}) > 1
    assert max(len(re.findall(r"[.?]( |$)", text)) for text in told) <= 2
    assert told[1] in chalkfit.view(f"{link}&step=1").notes
    assert re.search(r"\(1\).*\(3\).*fail", " ".join(TOPICS[page].derivations[view]))


@pytest.mark.parametrize(
    ("words", "where", "not_where"),
    [
        ("overshot", "linear?rate=0.8", "linear?rate=0.1"),
        ("zigzags", "linear?rate=0.68", "linear?rate=0.1"),
        ("far shorter", "linear?rate=0.000001", "linear"),
        ("bounces across", "logistic?rate=20", "logistic?steps=10"),
        ("no bottom", "logistic?view=sweep&data=separable", "logistic?view=sweep"),
        ("misled", "linear?solver=sgd", "linear?solver=sgd&batch=64&rate=0.8&decay=0"),
        ("of 35 training", "linear?test=0.3", "linear"),
        ("cannot bring back", "naive-bayes?alpha=0&row=11", "naive-bayes?row=11"),
        ("moves slowly", "linear", "linear?standardize=1&rate=0.5"),
        ("no point is misclassified", "logistic?data=separable", "logistic?data=blobs"),
        ("This is the optimum", "logistic?data=blobs", "logistic?data=separable"),
        ("This is the optimum", "linear", "linear?steps=10"),
        (
            "carried the weights uphill",
            "linear?solver=momentum",
            "linear?solver=momentum&rate=5",
        ),
        ("always do better", "logistic?view=hand&data=separable", "logistic?view=hand"),
        (
            "grow for ever",
            "logistic?view=sweep&sweep=l2&data=separable",
            "linear?view=sweep&sweep=l2",
        ),
        ("end above the loss", "optimizers?rate=20", "optimizers"),
        ("diverged: .*“batch”", "optimizers?data=houses&rate=3", "optimizers?data=houses"),
        ("no nearer", "optimizers?view=tangents&curve=overshoot", "optimizers?view=tangents"),
        ("can bend", "gda?covariance=per_class", "gda"),
        ("stop at m = 100", "erm?view=resamples&edits=remove_3", "erm?view=resamples"),
        (
            "changes nothing here",
            "naive-bayes?view=smoothing&data=blobs",
            "naive-bayes?view=smoothing",
        ),
        (
            "priors are tied",
            "naive-bayes?view=text&alpha=0&message=meeting prize",
            "naive-bayes?view=text",
        ),
        (
            "knows no word",
            "naive-bayes?view=text&message=免费领取",
            "naive-bayes?view=text&data=mail-zh&message=免费领取",
        ),
        ("no row 999", "multiclass?row=999", "multiclass?row=9"),
        ("no row 999", "multiclass?view=break&row=999", "multiclass?view=break"),
        ("cannot rank", "multiclass?view=compare", "multiclass?view=compare&noise=2"),
        ("learns that poorly", "multiclass?view=encode", "multiclass?view=encode&code=ovo"),
        (
            "0 adds ½",
            "multiclass?view=design&paper=1&classes=3&code=edited&matrix=p0n_p0n_npp",
            "multiclass?view=design",
        ),
    ],
)
def test_a_story_is_told_only_where_it_happens(words, where, not_where):
    assert re.search(words, all_text(where))
    assert not re.search(words, all_text(not_where))


def test_a_steps_numbers_its_arrow_and_its_halos_are_those_of_a_step_by_hand():
    result = result_of("linear?rate=0.1")
    X, y, scene = np.c_[np.ones(50), result.data.X], result.data.y, result.scene
    theta = 0.1 * X.T @ y / 50
    miss = X @ theta - y
    assert f"to {np.mean(miss**2) / 2:.4g}." in scene.narration[1]
    assert f"too low for {(miss < 0).sum()} of 50" in scene.narration[1]
    [arrow], [halos] = marks(scene, 1, "gradient", 1), marks(scene, 0, "gradient", 1)
    along, down = np.diff([arrow["x"][:2], arrow["y"][:2]]).ravel(), -X.T @ miss
    assert along / np.hypot(*along) == pytest.approx(down / np.hypot(*down))
    assert {*halos["y"]} == {*y[np.argsort(abs(miss) * np.hypot(*X.T))[-3:]]}


def test_a_diverging_loss_stays_in_its_panel():
    result = result_of("linear?rate=0.8")
    top = 10 ** result.scene.panels[2].layout["yaxis"]["range"][1]
    assert 1e6 < result.fitted.runs[0].loss.max() < top


def test_along_one_feature_the_bells_are_the_formulas_and_cross_at_the_boundary():
    result = result_of("gda?view=bayes&picture=one")
    scene, (X, y) = result.scene, (result.data.X, result.data.y)
    frame, means = scene.timeline.opening, [X[y == k].mean(axis=0) for k in (0, 1)]
    sigma = np.cov((X - np.array(means)[y.astype(int)]).T, bias=True)
    bells = [in_frame(trace, frame) for trace in scene.panels[0].traces[:2]]
    places = np.c_[bells[0]["x"], np.full(200, X[:, 1].mean())]
    for k, bell in enumerate(bells):
        expected = np.mean(y == k) * multivariate_normal(means[k], sigma).pdf(places)
        assert bell["y"] == pytest.approx(expected)
    cut = marks(scene, 0, "boundary", frame)[0]["x"][0]
    heights = [np.interp(cut, bell["x"], bell["y"]) for bell in bells]
    assert heights[0] == pytest.approx(heights[1], rel=0.01)
    assert "= 0.9378" in scene.narration[frame]


def test_another_axis_does_not_keep_the_probes_number():
    assert address_at("gda?data=penguins&probe=45_17").changed(axes=(0, 5)).settings.probe == ()


def test_the_colors_change_at_the_threshold():
    traces = [in_frame(t, 79) for t in scene_of("logistic?view=threshold").panels[0].traces[:7]]
    edge = np.sort(traces[6]["y"])
    for lightest in (traces[0], traces[3]):
        assert np.sort(lightest["y"][:2]) == pytest.approx(edge)
    assert "rings are on training rows" in all_text("logistic?view=threshold&test=0.3")


def test_the_spam_filter_shows_a_repeated_words_working_and_no_false_certainty():
    scene = scene_of("naive-bayes?view=text&message=" + "free " * 12)
    cells = " ".join(" ".join(in_frame(t, -1).get("text", ())) for t in scene.panels[0].traces)
    assert re.search(r"\(\(\d+\+1\)/\d+\)¹² = ", cells)
    small = re.search(r"<b>([\d.]+e−\d+)</b> <b>. spam", cells)[1]
    assert f"<b>1 − {small}</b>" in cells


def test_the_winner_is_named_only_after_the_last_column():
    scene = scene_of("multiclass")
    assert ["”" in text and "wins" in text for text in scene.narration] == [False] * 7 + [True]
    assert "wins" not in " ".join(scene.captions)


def test_a_code_without_distance_promises_nothing():
    link = "multiclass?view=design&paper=1&classes=3&code=edited&matrix=pn_pn_np"
    assert "lfloor" not in scene_of(link).formulas[0][1]
    with pytest.raises(ValueError, match="Row 2 of the code has 1 entries"):
        scene_of(link.replace("pn_np", "p_np"))


@pytest.mark.parametrize(
    "typed", ["＋ －\n－ ＋\n＋ ０", "[[1, -1], [-1, 1], [1, 0]]", "+ –; — +; + 0"]
)
def test_codes_are_read_as_people_type_them(typed):
    assert from_text(typed)["matrix"] == ("pn", "np", "p0")


@pytest.mark.parametrize("typed", ["[-1, 1, 1]", "－ ＋ ＋", "-1e-3 2E1 .5"])
def test_answers_are_too(typed):
    settings = settings_at("multiclass?paper=1&code=ovo&classes=3").changed(answers=typed)
    assert scene_of(settings).facts["votes"] == [1, 2, 0]


def test_compare_is_entered_on_data_that_ranks_the_strategies():
    facts = scene_of(address_at("multiclass").changed(view="compare").settings).facts["accuracy"]
    assert min(facts.values()) < max(facts.values()) < 1


def test_labels_that_share_a_beginning_stay_apart():
    levels = [f"Satisfaction level: {word}" for word in ("high", "low", "middling")]
    assert [short(name, 12) for name in distinct_names(levels)] == ["…high", "…low", "…middling"]
    assert [short(name, 12) for name in distinct_names(["Adelie penguin", "Gentoo"])] == [
        "Adelie peng…",
        "Gentoo",
    ]
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"a": rng.normal(size=60) + [0, 5, 9] * 20, "y": levels * 20})
    for page in ("gda", "naive-bayes", "multiclass"):
        assert "Satisfaction le…" not in chalkfit.view(page, table)._repr_html_()


def test_the_family_on_show_is_the_one_that_was_fitted():
    assert scene_of("glm?data=grades").tables[0].title == "Multinomial"
    assert scene_of("glm").tables[0].title == "Poisson"


def test_edits_outlive_a_new_feature_and_undo_outlives_reset():
    start = address_at("logistic?edits=remove_3~remove_4")
    scene, edits = scene_of(start.settings), start.settings.data.edits
    assert start.changed(features=(4, 5, 0)).settings.data.edits == edits
    reset = scene.apply(start, Gesture("reset"))
    assert reset.settings.data.edits == ()
    assert [t.enabled for t in scene_of(reset.settings).tools if t.id == "undo"] == [True]
    assert scene.apply(reset, Gesture("undo")) == start


def test_a_code_designed_on_paper_can_be_broken():
    designed = address_at("multiclass?view=design&paper=1").changed(
        **from_text("+ + + + +\n+ + - - -\n- - + + -\n- - - - +\n+ - + - +")
    )
    assert scene_of(designed.changed(view="break").settings).facts["flips"] == 25


def test_the_spam_filter_opens_on_mail_in_the_readers_language_but_a_link_keeps_its_own():
    with in_language("zh"):
        assert address_at("naive-bayes").changed(view="text").settings.data.id == "mail-zh"
        assert settings_at("naive-bayes?v=1&view=text&lang=zh").data.id == "mail"


def test_symbols_are_marked_and_words_and_subscripts_are_not():
    tex = r"\nabla J+\text{J}+x_{J}+\theta^\top+\thetas"
    found = re.findall(r"term=(\w+)}{(.*?)}}", mark_terms(tex, tuple(TOPICS["linear"].glossary)))
    assert found == [("gradient", r"\nabla J"), ("features", "x"), ("weights", r"\theta")]


def control(link, setting):
    now = Context(settings_at(link), None)
    found = applying(view_of(now.settings).controls, now)
    return next(item for item in found if getattr(item, "setting", "") == setting)


def test_newly_typed_answers_lose_the_old_flips():
    link = "multiclass?paper=1&code=zhou&flips=2"
    assert control(link, "answers").apply(address_at(link), "+ + + + +").settings.flips == ()


def test_a_family_says_which_data_it_would_bring():
    options = control("glm?view=fit", "family").options
    assert (options["bernoulli"], options["gaussian"]) == ("Bernoulli, on Study hours", "Gaussian")


@pytest.mark.parametrize("query", ["", "picture=score&data=blobs", "data=houses", "data=portland"])
def test_the_races_fit_has_the_color_of_the_runner_that_it_names(query):
    landscape, _losses, fit = scene_of(f"optimizers?{query}").panels
    legend = {t["name"]: t["line"]["color"] for t in landscape.traces if t.get("showlegend")}
    lines = {t["line"]["color"] for t in fit.traces if "line" in t}
    assert "mini-batch" in fit.layout["title"]["text"]
    assert legend["mini-batch"] in lines
    assert legend["batch"] not in lines
    *_others, alone = scene_of(f"optimizers?{query}&runners=newton").panels
    assert legend["Newton"] in {t["line"]["color"] for t in alone.traces if "line" in t}


def test_a_bar_says_100_percent_only_where_nothing_is_wrong():
    scene = scene_of("multiclass?view=encode")
    [bars] = [t["text"] for t in scene.panels[-1].traces if "%" in "".join(t.get("text", ""))]
    assert ("99.5%" in scene.narration[1], bars[1]) == (True, "99%")
    assert [bar == "100%" for bar in bars] == ["100.0%" in told for told in scene.narration]
    assert [*map(whole_percent, (0, 0.504, 0.9999, 1))] == ["0%", "50%", "99%", "100%"]
