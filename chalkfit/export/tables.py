"""Tables to download, as CSV that a spreadsheet opens rightly."""

import re

import numpy as np
import pandas as pd

from chalkfit.data.cases import encode_cases
from chalkfit.data.dataset import Dataset
from chalkfit.i18n import _
from chalkfit.scenes.scene import Sheet

from .models import Trained

#: Text that a spreadsheet would run as a formula. A plain signed number is harmless.
FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")


def as_csv(frame: pd.DataFrame) -> bytes:
    """UTF-8 with the mark that tells Excel so. An apostrophe keeps text from being a formula."""

    def tamed(cell: object) -> object:
        risky = isinstance(cell, str) and FORMULA.match(cell) and not NUMBER.fullmatch(cell)
        return f"'{cell}" if risky else cell

    columns = [
        c if c.dtype.kind in "fiub" else c.astype(object).map(tamed) for _name, c in frame.items()
    ]
    safe = pd.concat(columns, axis=1).set_axis([tamed(name) for name in frame.columns], axis=1)
    return safe.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")


def sheet_frame(sheet: Sheet) -> pd.DataFrame:
    """A table of results."""
    return pd.DataFrame(list(sheet.rows), columns=list(sheet.header))


def predictions(data: Dataset, trained: Trained, given: pd.DataFrame) -> pd.DataFrame:
    """The given rows, followed by the model's answer for each."""
    cases = encode_cases(data, given)
    outputs, usable = trained.outputs(cases.X, cases.frame), ~np.array(cases.faults, dtype=bool)
    name = _("predicted {target}").format(target=data.target.name)
    if data.classes:
        answers = pd.DataFrame({name: np.array(data.classes, dtype=object)[outputs.argmax(axis=1)]})
        if trained.has_probabilities:
            answers[[f"P({label})" for label in data.classes]] = outputs
    else:
        answers = pd.DataFrame({name: outputs})
    if not usable.all():
        answers = answers[usable].reindex(answers.index)
        answers[_("note")] = cases.faults
    return pd.concat([given.reset_index(drop=True), answers], axis=1)


def own_predictions(data: Dataset, trained: Trained) -> pd.DataFrame:
    """The data's own rows: their numbers, features, predictions and true targets."""
    table = predictions(data, trained, data.frame)
    table.insert(0, _("row"), data.rows, allow_duplicates=True)
    truth = np.array(data.classes, dtype=object)[data.index] if data.classes else data.y
    table.insert(1 + data.frame.shape[1], data.target.name, truth, allow_duplicates=True)
    return table


def trace_frame(trained: Trained) -> pd.DataFrame:
    """Each kept step of a run, with its weights in the user's units."""
    assert trained.run is not None
    model, trace = trained.run[0], trained.run[1].trace
    terms = [_("intercept"), *model.names]
    if trace.theta.ndim == 3:
        terms = [f"{term} ({label})" for term in terms for label in model.data.classes]
    weights = model.in_user_units(trace.theta).reshape(len(trace.steps), -1)
    values = np.column_stack(
        [trace.steps, trace.loss[trace.steps], trace.gradient_norm[trace.steps], weights]
    )
    return pd.DataFrame(values, columns=[_("step"), _("loss J"), "‖∇J‖", *terms])
