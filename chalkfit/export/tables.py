"""Tables to download, as CSV that a spreadsheet opens rightly."""

import re

import numpy as np
import pandas as pd

from chalkfit.data.preparing.new_cases import Cases, encode_cases, targets_in
from chalkfit.data.reading.values.dates import written
from chalkfit.i18n import _
from chalkfit.models.fitted import Fitted
from chalkfit.models.result_table import ResultTable
from chalkfit.models.scores import score_of_cases

#: Text that a spreadsheet would run as a formula. A plain signed number is harmless.
FORMULA = re.compile(r"""[\s"]*[=+\-@＝＋－＠]""")
NUMBER = re.compile(r" *([-+][\d. ]*\d([eE][-+]?\d+)? ?%?|-) *")
#: Where a spreadsheet may begin a new cell, whichever separator its country uses.
SEPARATORS = re.compile(r"([,;\t\r\n])")


def escape_formula(cell: object) -> object:
    """An apostrophe keeps text from being a formula, also after a separator inside it."""
    if not isinstance(cell, str):
        return cell
    parts = SEPARATORS.split(cell)
    parts[::2] = [
        f"'{p}" if FORMULA.match(p) and not NUMBER.fullmatch(p) else p for p in parts[::2]
    ]
    return "".join(parts)


def as_csv(frame: pd.DataFrame) -> bytes:
    """UTF-8 with the mark that tells Excel so."""
    columns = [
        c if c.dtype.kind in "fiub" else c.astype(object).map(escape_formula)
        for _name, c in frame.items()
    ]
    safe = pd.concat(columns, axis=1).set_axis(
        [escape_formula(name) for name in frame.columns], axis=1
    )
    return safe.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")


def answers(fitted: Fitted, cases: Cases) -> pd.DataFrame:
    """The model's answer for each case, or why it has none."""
    classes, (values, probabilities) = fitted.data.classes, fitted.predict(cases)
    named = np.array(classes, dtype=object)[values.astype(int)] if classes else values
    table = pd.DataFrame({_("prediction"): named})
    if probabilities is not None:
        table[[f"P({label})" for label in classes]] = probabilities
    if any(cases.remarks):
        table = table[~cases.faulty].reindex(table.index)
        table[_("note")] = cases.remarks
    return table


def beside(given: pd.DataFrame, ours: pd.DataFrame) -> pd.DataFrame:
    """The given cells as they are, then our columns. One of theirs with such a name is marked."""
    marked = {name: _("{name} (given)").format(name=name) for name in ours}
    return pd.concat([given.rename(columns=marked), ours.set_axis(given.index)], axis=1)


def predictions(fitted: Fitted, given: pd.DataFrame) -> pd.DataFrame:
    """New rows, with the model's answers."""
    return beside(given, answers(fitted, encode_cases(fitted.data, given)))


def score_on(fitted: Fitted, given: pd.DataFrame) -> ResultTable | None:
    """How well it predicts new rows, if they come with their targets."""
    data = fitted.data
    if (truth := targets_in(data, given)) is None:
        return None
    cases = encode_cases(data, given)
    usable = ~cases.faulty & ~np.isnan(truth)
    return (
        score_of_cases(data, fitted.training, truth, usable, fitted.predict(cases))
        if usable.any()
        else None
    )


def own_predictions(fitted: Fitted) -> pd.DataFrame:
    """The model's own rows: their numbers, ids, features and true targets, and its answers."""
    data, given = fitted.data, fitted.data.frame.copy()
    for name, form in data.forms.items():
        if form.type.type == "date" and name in given and given[name].dtype == float:
            given[name] = (form.origin + given[name]).map(written, na_action="ignore")
    if data.identifiers is not None:
        ids = data.identifiers.drop(columns=[*data.forms], errors="ignore").reindex(data.rows)
        given = pd.concat([ids.convert_dtypes(), given], axis=1)
    truth = np.array(data.classes, dtype=object)[data.index] if data.classes else data.y
    given.insert(0, _("row"), data.rows, allow_duplicates=True)
    given.insert(given.shape[1], data.target.name, truth, allow_duplicates=True)
    ours = answers(fitted, Cases(data.X, data.frame, np.zeros(len(data.y), bool), []))
    if fitted.test is not None:
        ours[_("held out")] = fitted.test
    return beside(given, ours)


def every_step(fitted: Fitted) -> pd.DataFrame:
    """Each kept step of each run in the picture, with its weights in the user's units."""
    heads, parts = [_("run"), _("step"), _("loss"), "‖∇J‖"], []
    for name, steps, loss, slope, weights in fitted.runs:
        terms, values = zip(*weights, strict=True)
        part = pd.DataFrame(dict(enumerate([name, steps, loss, slope, *values])))
        parts.append(
            part.set_axis([*heads, *(f"θ: {t}" if t in heads else t for t in terms)], axis=1)
        )
    return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame(columns=heads)
