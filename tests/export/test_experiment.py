"""The files in tests/files/version-* were written in those formats, and are never changed."""

import base64
import json
import runpy
import zlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import chalkfit
from chalkfit.data import DataError
from chalkfit.export.experiment import Experiment, load, save
from chalkfit.settings.address import Address, Frame
from chalkfit.settings.link_version1 import upgraded
from devtools.scenes import result_of, scene_of, settings_at
from tests.scenes import lacking
from tests.strategies import PAGES, some_settings

FIRST = Path(__file__).parents[1] / "files" / "version-1"
SAVED = json.loads((FIRST / "experiment.json").read_text("utf-8"))


@pytest.mark.parametrize("page", PAGES.values())
@settings(max_examples=30)
@given(st.data())
def test_any_settings_survive_a_saved_file(page, data):
    chosen = Address(
        data.draw(some_settings(page)).with_values(data=page.data.id), Frame("step", 3)
    )
    assert load(save(Experiment(chosen))) == Experiment(chosen)


def test_a_version_1_experiment_opens_whole():
    chosen, upload = load((FIRST / "experiment.json").read_bytes())
    assert list(upload.source.table.frame) == ["面积", "价格"]
    # The least-squares line through (1, 3), (2, 5), (3, 7) and the added (4, 13).
    weights = [row[1] for row in scene_of(chosen.settings, upload).tables[0].rows[:2]]
    assert weights == pytest.approx([-1, 3.2])
    assert load(save(Experiment(chosen, upload))).upload.content == upload.content


GUESSES = json.loads((FIRST / "guesses.json").read_text("utf-8"))


@pytest.mark.parametrize("name", GUESSES)
def test_a_version_1_experiment_keeps_the_guesses_that_have_since_improved(name):
    was, content = GUESSES[name], (FIRST.parent / "field" / name).read_bytes()
    packed = base64.b64encode(zlib.compress(content)).decode()
    file = {"name": name, "options": {}, "content": packed}
    saved = SAVED | {"page": "optimizers", "settings": was["settings"], "file": file}
    opened = load(json.dumps(saved).encode())
    for address, upload in (opened, load(save(opened))):
        data = result_of(address.settings, upload).data
        assert [data.target.name, data.names, len(data.y)] == [
            was[key] for key in ("target", "terms", "rows")
        ]
        assert_allclose([*data.X.sum(0), data.y.sum()], was["sums"])


def test_a_version_2_experiment_keeps_its_types_gaps_and_levels():
    # Without its row of units and its two marked gaps, gain = 11 + 2 dose - 10 [size is low].
    weights = chalkfit.view(file=FIRST.parent / "version-2" / "experiment.json").weights["weight"]
    assert weights.to_dict() == pytest.approx({"intercept": 11, "dose": 2, "size = low": -10})


def test_version_1_links_give_the_same_results():
    for address, loss in json.loads((FIRST / "links.json").read_text("utf-8")).items():
        assert scene_of(address).facts["loss"] == pytest.approx(loss, rel=1e-9)


def test_what_a_version_1_link_leaves_out_keeps_its_meaning():
    for page, defaults in json.loads((FIRST / "defaults.json").read_text("utf-8")).items():
        defaults = {name: defaults[name] for name in upgraded(page, defaults)}
        now, declared = settings_at(page).values, PAGES[page].declarations()
        assert {name: declared[name].kind.write(now[name]) for name in defaults} == defaults


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"version": 3}, "newer Chalkfit"),
        ({"page": "nowhere"}, "damaged"),
        ({"settings": []}, "damaged"),
        ({"settings": SAVED["settings"] | {"steps": "999999999"}}, "steps=999999999"),
        ({"file": SAVED["file"] | {"content": "AAAA"}}, "damaged"),
        ({"file": SAVED["file"] | {"options": {"first_row": "x"}}}, "damaged"),
        ({"file": SAVED["file"] | {"options": {}}}, "damaged"),
    ],
)
def test_a_damaged_or_newer_file_gets_a_message(change, reason):
    with pytest.raises(DataError, match=reason):
        load(json.dumps(SAVED | change).encode())


@pytest.mark.parametrize("content", [b"", b"[1]", b"\xff", b"[" * 100_000], ids=range(4))
def test_other_files_are_not_experiments(content):
    with pytest.raises(DataError, match="not a Chalkfit experiment"):
        load(content)


RELEASED = FIRST / "released"
LINKS = json.loads((RELEASED / "links.json").read_text("utf-8"))
EXPERIMENTS = json.loads((RELEASED / "experiments.json").read_text("utf-8"))


@pytest.mark.parametrize("link", LINKS)
def test_a_released_link_of_every_view_gives_its_numbers(link):
    assert lacking(chalkfit.view(link), LINKS[link]) == []


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_a_released_experiment_gives_its_numbers(name):
    shown, saved = chalkfit.view(file=RELEASED / name), EXPERIMENTS[name]
    assert [shown.target, shown.features, shown.rows] == [
        saved[k] for k in ("target", "features", "rows")
    ]
    assert lacking(shown, saved["numbers"]) == []


@pytest.mark.parametrize(
    "folder", sorted((FIRST / "scripts").iterdir()), ids=lambda path: path.name
)
def test_a_released_script_gives_its_numbers(folder, monkeypatch):
    monkeypatch.chdir(folder)
    ran = runpy.run_path("script.txt")
    model, expected = ran["model"], json.loads(Path("expected.json").read_text())
    found = getattr(model, "predict_proba", model.predict)(ran["X"][:5])
    assert_allclose(found, expected, rtol=1e-9)


SECOND = FIRST.parent / "version-2"
AS_SAVED = json.loads((SECOND / "released.json").read_text("utf-8"))


@pytest.mark.parametrize("name", AS_SAVED)
def test_a_version_2_experiment_keeps_what_the_reader_now_corrects_and_says_so(name):
    was, opened = AS_SAVED[name], load((SECOND / "released" / name).read_bytes())
    for address, upload in (opened, load(save(opened))):
        data = result_of(address.settings, upload).data
        found = {"id": upload.id, "target": data.target.name, "terms": data.names}
        assert found | {"rows": len(data.y)} == {key: was[key] for key in (*found, "rows")}
        assert_allclose([*data.X.sum(0), data.y.sum()], was["sums"])
    notices = scene_of(opened.address.settings, opened.upload).notices
    said = "merged_cells" if name == "merged.json" else "read_as_saved"  # its column is not used
    assert said in [notice.finding.kind for notice in notices]


@pytest.mark.parametrize(
    ("link", "fact", "value"),
    [
        ("validation?v=1&view=folds", "validation_error", 0.158420171),
        ("validation?v=1&view=folds&sweep=l2", "validation_error", 0.158420171),
        ("validation?v=1&view=folds&data=houses", "validation_error", 182.461317),
        ("validation?v=1&view=compare&data=blobs&noise=2", "error_bayes", 0.355),
        ("multiclass?v=1&view=break&paper=1&answers=%2B+-", "fixed", 28),
        ("validation?v=1&view=compare&data=moons&degree=4", "error_logistic", 0.15),
        ("gda?v=1&view=fisher&prior=0.9", "accuracy", 0.8875),
    ],
)
def test_a_version_1_link_keeps_the_defaults_that_version_2_changed(link, fact, value):
    assert chalkfit.view(link).facts[fact] == pytest.approx(value)


@pytest.mark.parametrize("name", AS_SAVED)
def test_a_released_link_knows_its_file_though_the_reader_now_corrects_it(name):
    [path] = (FIRST.parent / "untidy").glob(name.replace(".json", ".*"))
    for id, is_other in ((AS_SAVED[name]["id"], False), ("upload-0123456789ab", True)):
        notes = chalkfit.view(f"optimizers?v=1&steps=5&data={id}", path).notes
        assert any("made for another file" in note for note in notes) == is_other
