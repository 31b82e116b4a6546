import csv
import io
import runpy

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from chalkfit.data import DataError
from chalkfit.data.catalog import built_in
from chalkfit.data.preparing import prepare
from chalkfit.data.upload import Upload
from chalkfit.export import script, statistics, tables
from chalkfit.export.models import train
from chalkfit.export.recipes import recipe_for
from devtools.scenes import scene_of, settings_at

ODD = ["=1+1", "<b>x</b>", '"""); import os #', "@好瓜"]
MODELS = [
    "linear",
    "linear?data=diabetes&solver=exact&l2=0.1",
    "linear?data=wave&degree=3&test=0.3&solver=newton",
    "logistic",
    "logistic?data=blobs&l2=0.1&solver=momentum",
    "logistic?features=0_4&view=threshold",
    "glm?view=fit",
    "glm?view=fit&data=wine&l2=0.01&solver=newton",
    "optimizers",
    "erm",
    "gda",
    "gda?covariance=per_class",
    "gda?covariance=diagonal",
    "naive-bayes",
    "naive-bayes?view=text&data=mail-zh",
    "multiclass",
    "multiclass?code=ovo",
    "multiclass?code=ovr&base=gda",
]


def trained_at(address, source=None):
    settings = settings_at(address)
    data = prepare(source or built_in(settings), settings, settings.need)
    return data, settings, train(data, settings)


def odd_source():
    rng = np.random.default_rng(0)
    columns = [
        rng.normal(size=60),
        rng.choice(["-a", "NA", "01"], 60),
        rng.normal(size=60),
        rng.choice(["=y", "+n"], 60),
    ]
    return Upload.read(
        "odd.csv",
        pd.DataFrame(dict(zip(ODD, columns, strict=True))).to_csv(index=False).encode(),
        {},
    ).source


@pytest.mark.parametrize(
    ("address", "peer"),
    [
        ("linear?data=diabetes&features=0_2_3_8&solver=exact", sm.OLS),
        ("logistic?features=0_4_5&solver=newton", sm.Logit),
        ("logistic", sm.Logit),
        ("glm?view=fit&solver=newton", sm.Poisson),
        ("glm?view=fit&data=wine&solver=newton", sm.MNLogit),
    ],
)
def test_the_weights_table_agrees_with_statsmodels(address, peer):
    data, _, trained = trained_at(address)
    model = peer(data.y, sm.add_constant(data.X))
    fit = model.fit() if peer is sm.OLS else model.fit(disp=0)
    expected = [np.ravel(v.T) for v in (fit.params, fit.bse, fit.tvalues, fit.pvalues)]
    expected += [*np.reshape(fit.conf_int(), (-1, 2)).T] + [np.exp(expected[0])] * (
        peer is not sm.OLS
    )
    found = [row[1:] for row in statistics.weights_table(trained).rows]
    assert_allclose(found, np.column_stack(expected), rtol=1e-4)


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("linear?l2=0.1", "penalty"),
        ("logistic?data=separable", "separation"),
        ("linear?steps=10", "not reached"),
        ("linear?features=0_2&solver=exact", "collinear"),
    ],
)
def test_standard_errors_are_withheld_with_the_reason(address, reason):
    sheet = statistics.weights_table(trained_at(address)[2])
    assert reason in sheet.note
    assert list(sheet.header) == ["term", "weight"]


@pytest.mark.parametrize("address", MODELS)
def test_every_model_beats_the_constant_on_held_out_rows(address):
    data, settings, _ = trained_at(address)
    _, _, _, test, constant = statistics.evaluation(data, settings)[0].rows[0]
    assert test > constant if data.classes else test < constant


@pytest.mark.parametrize(
    "address", [*MODELS, "linear?solver=sgd&steps=50", "odd:logistic", "odd:naive-bayes"]
)
def test_the_script_repeats_the_fit(address, tmp_path, monkeypatch):
    data, settings, trained = trained_at(
        address.removeprefix("odd:"), odd_source() if "odd:" in address else None
    )
    recipe = recipe_for(data, settings, trained)
    monkeypatch.chdir(tmp_path)
    (tmp_path / script.DATA_FILE).write_bytes(tables.as_csv(recipe.table))
    (tmp_path / "fit.py").write_text(recipe.script, "utf-8")
    ran = runpy.run_path("fit.py")
    rows = trained.run[0].training if trained.run else ran.get("training", slice(None))
    outputs = trained.outputs(data.X, data.frame)[rows]
    if address == "erm":
        assert ran["errors"].min() == np.mean(outputs.argmax(axis=1) != data.y)
    elif data.classes and trained.has_probabilities:
        assert_allclose(ran["model"].predict_proba(ran["X"]), outputs, atol=1e-9)
    else:
        assert_allclose(ran["model"].predict(ran["X"]), trained.predict(data.X, data.frame)[rows])
    if address not in ("erm", "multiclass", "linear?solver=sgd&steps=50"):
        assert ran["difference"] < 1e-4


def test_downloads_open_in_a_spreadsheet_with_text_as_text():
    data, _, trained = trained_at("logistic", odd_source())
    frames = (
        tables.own_predictions(data, trained),
        tables.trace_frame(trained),
        tables.sheet_frame(statistics.weights_table(trained)),
    )
    for content in map(tables.as_csv, frames):
        assert content.startswith(b"\xef\xbb\xbf")
        cells = [
            cell for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for cell in row
        ]
        assert "'=1+1" in cells
        for cell in cells:
            if cell.startswith(("=", "+", "-", "@")):
                float(cell)


def test_new_rows_are_matched_by_name_and_unusable_ones_say_why():
    data, _, trained = trained_at("logistic?features=0_5&solver=newton")
    given = pd.DataFrame(
        {
            "sugar (%)": [data.X[0, 2], 9, np.nan],
            "color": [data.frame.color.iloc[0], "blue", "dark"],
        }
    )
    table = tables.predictions(data, trained, given)
    assert table["P(good)"][0] == pytest.approx(trained.outputs(data.X, data.frame)[0, 1])
    assert table["P(good)"][1:].isna().all()
    assert ["“color”" in table.note[1], "“sugar (%)”" in table.note[2]] == [True, True]
    with pytest.raises(DataError, match="lacks the columns “color”"):
        tables.predictions(data, trained, given[["sugar (%)"]])


@pytest.mark.parametrize("events", ["bernoulli", "multinomial"])
def test_the_tabs_report_on_the_spam_filter_in_the_picture(events):
    address = f"naive-bayes?view=text&events={events}&message=win a free lunch tomorrow"
    (data, settings, trained), facts = trained_at(address), scene_of(address).facts
    typed = pd.DataFrame({"message": [settings.message]})
    assert trained.outputs(None, typed)[0, -1] == pytest.approx(facts["posterior"], rel=1e-9)
    assert statistics.evaluation(data, settings)[0].rows[0][3] == facts["accuracy"]
