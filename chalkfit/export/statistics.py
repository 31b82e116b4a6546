"""How sure the weights are, and how well the model does on rows that it has not seen."""

from typing import Any

import numpy as np
from sklearn import metrics

from algorithms.arrays import Array
from algorithms.glm.problem import Fit
from algorithms.glm.standard_errors import infer
from chalkfit.data.dataset import Dataset
from chalkfit.data.sampling import TEST_SHARE, held_out
from chalkfit.i18n import _
from chalkfit.scenes.glances import error_panel
from chalkfit.scenes.model import Model, family_id
from chalkfit.scenes.notation import family_notation
from chalkfit.scenes.scene import Panel, Sheet
from chalkfit.settings.base import Need

from .models import Trained, train


def withheld(model: Model, fit: Fit) -> str:
    """Why standard errors would mislead here, or nothing."""
    kinds, (m, n) = {finding.kind for finding in fit.findings}, model.objective.X.shape
    if model.objective.l2:
        return _("No standard errors: a penalty biases the weights toward zero.")
    if "separation" in kinds:
        return _("No standard errors: under separation the weights have no finite estimate.")
    if "collinear" in kinds or m <= n:
        return _("No standard errors: the columns are collinear, or too many for the rows.")
    if kinds or not model.problem.is_small:
        return _(
            "No standard errors: the run has not reached the optimum, or the model is too large."
        )
    return ""


def weights_table(trained: Trained) -> Sheet:
    """The weights, with their uncertainty where the theory holds."""
    if trained.run is None:
        return trained.weights()._replace(
            note=_("Standard errors are given for regression models only.")
        )
    model, fit = trained.run
    if reason := withheld(model, fit):
        return trained.weights()._replace(note=reason)
    found, family = infer(model.problem, fit.weights), family_id(model.data, model.settings)
    terms, note = [_("intercept"), *model.names], _("In your units, with 95% intervals.")
    heads = [
        _("term"),
        _("weight"),
        _("standard error"),
        "t" if family == "gaussian" else "z",
        "p",
        _("weight, 2.5%"),
        _("weight, 97.5%"),
    ]
    columns = [np.ravel(values.T) for values in found]
    if family == "multinomial":
        terms = [f"{label}: {term}" for label in model.data.classes[1:] for term in terms]
        note += " " + _("Each class is compared with “{name}”.").format(name=model.data.classes[0])
    if ratio := family_notation(family_id(model.data, model.settings)).ratio:
        heads.append(_(ratio))
        with np.errstate(over="ignore"):
            columns.append(np.exp(columns[0]))
    return Sheet(
        _("Weights"), heads, [list(row) for row in zip(terms, *columns, strict=True)], note
    )


def evaluation(data: Dataset, settings: Any) -> tuple[Sheet, Panel]:
    """Metrics on both parts of a split, beside always answering the same; and the test errors."""
    share = getattr(settings, "test", 0) or TEST_SHARE
    test = held_out(data, share, getattr(settings, "split", 0))
    parts = data.subset(~test), data.subset(test)
    # A model that holds rows out by itself holds out these very ones.
    splits = getattr(settings, "test", 0) or settings.need is Need.TEXT
    trained = train(data if splits else parts[0], settings)
    y = parts[0].y
    constant = np.bincount(parts[0].index) / len(y) if data.classes else y.mean()
    columns = []
    for part in parts:
        usual = np.broadcast_to(constant, (len(part.y), *np.shape(constant)))
        columns += [
            scores(part.y, outputs, trained)
            for outputs in (trained.outputs(part.X, part.frame), usual)
        ]
    heads = ["", _("training"), _("constant, training"), _("test"), _("constant, test")]
    note = _(
        "{model}, trained on {training:,} rows and tested on {test:,}. The constant answer is the "
        "training rows' mean, or their shares of the classes."
    ).format(model=trained.name, training=len(y), test=int(test.sum()))
    sheet = Sheet(
        _("How well it predicts"),
        heads,
        [[name, *(c[name] for c in columns)] for name in columns[0]],
        note,
    )
    return sheet, error_panel(data, parts[1].y, trained.predict(parts[1].X, parts[1].frame))


def scores(y: Array, outputs: Array, trained: Trained) -> dict[str, float]:
    """The metrics that suit the target. One that is undefined for these rows is NaN."""
    if outputs.ndim == 1:
        outputs = np.clip(outputs, -1e100, 1e100)
        return {
            _("root mean squared error"): metrics.root_mean_squared_error(y, outputs),
            _("mean absolute error"): metrics.mean_absolute_error(y, outputs),
            "R²": metrics.r2_score(y, outputs) if np.ptp(y) else np.nan,
        }
    found = {_("accuracy"): metrics.accuracy_score(y, outputs.argmax(axis=1))}
    if trained.has_probabilities:
        found[_("log loss")] = metrics.log_loss(y, outputs, labels=range(outputs.shape[1]))
        if outputs.shape[1] == 2:
            found["AUC"] = metrics.roc_auc_score(y, outputs[:, 1]) if np.ptp(y) else np.nan
    return found
