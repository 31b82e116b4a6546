import csv
import io

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from chalkfit.data import DataError
from chalkfit.data.uploads.upload import Upload
from chalkfit.export import tables
from devtools.scenes import address_at, result_of
from tests.scenes import run_script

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


def fit_at(link, upload=None):
    return result_of(link, upload).fit_at(address_at(link))


def odd_upload():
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
    )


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
    trained = fit_at(address)
    data = trained.data
    model = peer(data.y, sm.add_constant(data.X))
    fit = model.fit() if peer is sm.OLS else model.fit(disp=0)
    expected = [np.ravel(v.T) for v in (fit.params, fit.bse, fit.tvalues, fit.pvalues)]
    expected += [*np.reshape(fit.conf_int(), (-1, 2)).T] + [np.exp(expected[0])] * (
        peer is not sm.OLS
    )
    found = [row[1:] for row in trained.weights().rows]
    assert_allclose(found, np.column_stack(expected), rtol=1e-4)


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("linear?l2=0.1", "penalty"),
        ("logistic?data=separable", "separation"),
        ("linear?steps=10", "not reached"),
    ],
)
def test_standard_errors_are_withheld_with_the_reason(address, reason):
    sheet = fit_at(address).weights()
    assert reason in sheet.note
    assert list(sheet.header) == ["term", "weight"]


@pytest.mark.parametrize("address", MODELS)
def test_every_model_beats_the_constant_on_held_out_rows(address):
    fit = fit_at(address)
    _, _, _, test, constant = fit.score.table.rows[0]
    assert test > constant if fit.data.classes else test < constant
    holds_out = "test=" in address or "text" in address
    refit = "cross-validation in 5 folds" if len(fit.data.y) < 100 else "A refit"
    assert ("This very fit" if holds_out else refit) in fit.score.table.note


@pytest.mark.parametrize("address", [*MODELS, "odd:logistic", "odd:naive-bayes"])
def test_the_script_agrees_with_scikit_learn(address, tmp_path, monkeypatch, capsys):
    fit = fit_at(address.removeprefix("odd:"), odd_upload() if "odd:" in address else None)
    ran = run_script(fit, tmp_path, monkeypatch)
    assert_allclose(ran["predicted"], fit.predict(fit.data).values[fit.training], rtol=1e-9)
    ours = fit.weights().frame()
    printed = ran["weights"].iloc[:, :1] if "standard error" in ours else ran["weights"]
    shown = ours.iloc[:, 1 : 1 + printed.shape[1]].to_numpy(float)
    assert_allclose(np.sort(printed, axis=0), np.sort(shown, axis=0), rtol=1e-6, atol=1e-9)
    out = capsys.readouterr().out
    names = ["prior"] if "text" in address else fit.data.names
    assert all(name in out for name in (*names, *[c for c in ours if c in fit.data.classes]))
    assert ran["difference"] < 1e-4 if address not in ("erm", "multiclass") else "peer" not in ran


def test_downloads_open_in_a_spreadsheet_with_text_as_text():
    trained = fit_at("logistic", odd_upload())
    frames = (
        tables.own_predictions(trained),
        tables.every_step(trained),
        trained.weights().frame(),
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
    trained = fit_at("logistic?features=0_5&solver=newton")
    data = trained.data
    given = pd.DataFrame(
        {
            "sugar (%)": [data.X[0, 2], 9, np.nan],
            "color": [data.frame.color.iloc[0], "blue", "dark"],
        }
    )
    table = tables.predictions(trained, given)
    assert table["P(good)"][0] == pytest.approx(
        sm.Logit(data.y, sm.add_constant(data.X)).fit(disp=0).predict()[0]
    )
    assert table["P(good)"][1:].isna().all()
    assert ["“color”" in table.note[1], "“sugar (%)”" in table.note[2]] == [True, True]
    with pytest.raises(DataError, match="lacks the columns “color”"):
        tables.predictions(trained, given[["sugar (%)"]])
