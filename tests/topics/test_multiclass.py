"""The multiclass page: decoding, editing and breaking a code."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from algorithms import ECOC, LogisticRegression
from chalkfit.data.builtin.catalog import built_in
from chalkfit.data.preparing.pipeline import prepared
from chalkfit.data.uploads.upload import Upload
from chalkfit.drawing.scene import Gesture
from chalkfit.models.multiclass import FittedCode
from chalkfit.topics.multiclass.typed_code import from_text
from devtools.scenes import address_at, scene_of, settings_at

VIEWS = ["encode", "decode", "break", "design", "compare"]


def facts(query):
    return scene_of(f"multiclass?{query}").facts


def test_the_worked_examples():
    assert facts("paper=1&code=ovo") == {
        "votes": [3, 1, 1, 1],
        "hamming": [1.5, 3.5, 3.5, 3.5],
        "winner": "A",
    }
    assert facts("paper=1&code=ovr") == {"score": [0.9, 0.8, 0.7, 0.6], "winner": "A"}
    binary, ternary = facts("paper=1&code=zhou"), facts("paper=1&code=ternary")
    assert (binary["hamming"], binary["winner"]) == ([3, 4, 1, 2], "C3")
    assert_allclose(binary["euclidean"], np.sqrt([12, 16, 4, 8]))
    assert (ternary["hamming"], ternary["winner"]) == ([4, 2, 5, 3], "C2")
    assert_allclose(ternary["euclidean"], np.sqrt([16, 4, 20, 10]))


def test_zhous_code_is_said_to_guarantee_nothing():
    scene = scene_of("multiclass?view=design&code=zhou")
    assert scene.facts == {"distance": 2, "corrects": 0, "columns": 5}
    assert scene.captions == ["This code guarantees no correction."]
    assert [notice.finding.kind for notice in scene.notices] == ["equal_columns"]


def test_voting_leaves_ambiguous_regions():
    rest, pairs = facts("code=ovr&shade=1"), facts("code=ovo&shade=1")
    assert min(rest["unclaimed"], rest["contested"]) > 0.05
    assert 0 < pairs["contested"] < 0.01


def test_the_exhaustive_code_corrects_every_single_flip_and_zhous_does_not():
    assert facts("view=break&code=exhaustive") == {"flips": 28, "fixed": 28, "tied": 0, "lost": 0}
    assert facts("view=break&code=zhou") == {"flips": 20, "fixed": 12, "tied": 8, "lost": 0}


def test_a_code_is_only_as_good_as_its_columns():
    found = facts("view=compare&code=zhou")["accuracy"]
    assert found["zhou"] < 0.75
    assert min(found["auto"], found["ovo"], found["softmax"]) > 0.95
    assert list(np.array(facts("view=encode&code=zhou")["accuracy"].frames) < 0.7) == [
        0,
        1,
        0,
        0,
        1,
    ]
    assert facts("view=compare&code=zhou&degree=2")["accuracy"]["zhou"] > 0.95


def test_a_tie_is_shown_with_how_it_was_broken():
    said = scene_of("multiclass?paper=1&code=ovo&classes=3&answers=0.1 -3 0.2").narration[-1]
    assert said.endswith("A tie. The summed margins (A: −2.9, B: 0.1, C: 2.8) break it for “C”.")
    assert (
        "do not break"
        in scene_of("multiclass?paper=1&code=ovo&classes=3&answers=A C B").narration[-1]
    )


@pytest.mark.parametrize("decoding", ["hamming", "euclidean", "loss"])
def test_the_page_decides_as_the_library_does(decoding):
    settings = settings_at(f"multiclass?code=ternary&decoding={decoding}")
    data = prepared(built_in(settings.data), settings)
    page = FittedCode(data, settings)
    model = ECOC(LogisticRegression(l2=0.01), page.code, decoding).fit(data.X, data.index)
    assert (page.decide(page.margins(data.X)).winner == model.predict(data.X)).all()


def test_the_probe_a_bit_and_the_decoding_retrain_nothing(monkeypatch):
    settings = settings_at("multiclass?seed=71")
    scene_of(settings)
    monkeypatch.setattr("chalkfit.models.multiclass.train_columns", None)
    monkeypatch.setattr("algorithms.glm.stacked.optima", None)
    for change in ({"probe": (1, 1)}, {"flips": (2,)}, {"decoding": "loss"}, {"row": 7}):
        assert scene_of(settings.changed(**change)).panels
    with pytest.raises(TypeError):
        scene_of(settings.changed(code="ovo"))


def test_an_invalid_edit_is_explained_kept_and_not_trained():
    address = address_at("multiclass?view=design&code=ovr")
    settings = scene_of(address.settings).apply(address, Gesture("cell", mark=0)).settings
    assert settings.matrix == ("nnnn", "npnn", "nnpn", "nnnp")
    assert [notice.finding.kind for notice in scene_of(settings).notices] == ["one_sided_column"]
    with pytest.raises(ValueError, match="column 1"):
        scene_of(settings.changed(view="decode"))


def test_a_typed_code_reads_as_people_write_it():
    assert from_text("+1, −1, 0\n\n- + 1\n")["matrix"] == ("pn0", "npp")


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("data=digits&code=exhaustive", "needs 511 classifiers"),
        ("code=dense&length=1", "at least 2"),
        ("code=dense&length=8", "only 7 different ways"),
        ("data=iris&code=zhou", "one for each of 3 classes"),
        ("paper=1&code=ovo&answers=A A", "6 columns, but 2 answers"),
        ("paper=1&code=ovo&answers=C A A B D C", "Answer 1, “C”"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_reason(query, reason):
    with pytest.raises(ValueError, match=reason):
        facts(query)


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(("k", "n"), [(3, 1), (30, 3)])
def test_from_three_classes_to_thirty(check, view, k, n):
    rng = np.random.default_rng(0)
    y = np.arange(8 * k) % k
    X = rng.normal(size=(k, n))[y] * 5 + rng.normal(size=(len(y), n))
    lines = [",".join([*map(str, x), f"c{label}"]) for x, label in zip(X, y, strict=True)]
    check(scene_of(f"multiclass?view={view}", Upload.read("k.csv", "\n".join(lines).encode(), {})))
