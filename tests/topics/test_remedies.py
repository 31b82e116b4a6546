"""Every remedy is offered somewhere, and only where it changes the outcome."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import chalkfit
from algorithms.findings import Refusal
from chalkfit.data.uploads.upload import Upload
from chalkfit.remedies import ends_refusal, helpful
from chalkfit.topics.catalog import TOPICS, compute
from devtools.scenes import settings_at

RNG = np.random.default_rng(0)
FRAME = pd.DataFrame({"a": RNG.normal(size=40), "b": RNG.normal(size=40), "y": [*"uv" * 20]})
FILES = {
    "gaps": FRAME.assign(a=FRAME.a.mask(FRAME.index < 15)),
    "flat": FRAME.assign(a=FRAME.a.mask(FRAME.y == "u", 0.1)),
    "paired": FRAME.assign(a=[*"pq" * 20], b=[*"rs" * 20]),
    "crossed": FRAME.assign(y=FRAME.a * FRAME.b + 0.1 * np.sin(FRAME.index)),
    "large": pd.DataFrame(RNG.normal(size=(30_000, 2))).add_prefix("x").assign(y=[*"uv" * 15_000]),
}
#: Each remedy's label, and a place where it helps.
NOTICES = {
    "Add an L2 penalty": "logistic?data=separable&solver=newton",
    "Damp the steps": "logistic?data=blobs&solver=newton&damped=0&start=3_3",
    "Use the automatic rate": "linear?rate=0.8",
    "Let the rate decay": "linear?solver=sgd&rate=0.5&decay=0&standardize=1",
    "Standardize": "linear?features=2&rate=auto",
    "Use Newton's method": "linear?features=2&rate=auto",
    "Allow more steps": "logistic?solver=newton&steps=2",
    "Leave out “{name}”": "linear?features=0_1_3&solver=exact",
    "“{name}” against the rest": "logistic?data=iris&solver=newton&l2=0.1",
    "Fill the gaps": "logistic?solver=newton#gaps",
    "Share one covariance": "gda?covariance=per_class#flat",
    "Use the Gaussian": "glm?view=fit&family=poisson&data=houses&solver=newton",
    "Smooth the counts": "naive-bayes?alpha=0&case=0_1#paired",
    "Add the interaction": "explain?view=residuals#crossed",
    "Poisson regression": "explain?view=residuals&data=sales&size=200",
    "Widen τ": "linear?view=local&tau=0.001",
    "Lower ε": "optimizers?view=stopping&epsilon=0.01",
    "Start nearer": "optimizers?view=tangents&curve=overshoot",
    "Add noise": "multiclass?view=compare",
    "Decode the probe": "multiclass?row=999",
    "Add a column": "multiclass?view=design&paper=1&classes=3&code=edited&matrix=pn_pn_np",
    "Train on {data}": "naive-bayes?view=text&message=免费领取",
}
REFUSALS = {
    "Use the example's answers": "multiclass?paper=1&answers=%2B+-",
    "Correct it in Design": "multiclass?data=iris&classes=3&code=edited&matrix=pn_pn_np",
    "Compare two of the classes": "explain?data=iris",
    "Linear regression": "explain?data=wave&family=poisson",
    "Remove this output": "code?output=damaged",
    "Use 5 folds": "validation?view=folds&folds=loo&degree=1#large",
    "Use one hold-out": "validation?view=folds&folds=loo&degree=1#large",
    "Use degree 1": "validation?view=folds&folds=50&degree=12#large",
}


def opened(place):
    link, _, name = place.partition("#")
    if not name:
        return settings_at(link), None
    upload = Upload.read(name, FILES[name].to_csv(index=False).encode(), {})
    return settings_at(f"{link}&data={upload.id}"), upload


def has_label(remedy, label):
    return re.fullmatch(re.sub(r"{\w+}", ".+", label), remedy.label)


def offered(settings, upload=None):
    notices = compute(settings, upload).scene.notices
    return [(n.finding, remedy) for n in notices for remedy in helpful(n, settings, upload)]


def test_each_remedy_in_the_source_has_a_case_here():
    source = "".join(
        path.read_text("utf-8") for path in Path(chalkfit.__file__).parent.rglob("*.py")
    )
    assert {*re.findall(r'Remedy\(_\("(.+?)"\)', source)} - {"Undo"} <= {*NOTICES, *REFUSALS}


@pytest.mark.parametrize("label", NOTICES)
def test_it_ends_its_notice(label):
    settings, upload = opened(NOTICES[label])
    finding, remedy = next(pair for pair in offered(settings, upload) if has_label(pair[1], label))
    after = compute(settings.changed(**remedy.changes), upload).scene.notices
    assert finding.kind not in [notice.finding.kind for notice in after]


@pytest.mark.parametrize("label", REFUSALS)
def test_it_ends_its_refusal(label):
    settings, upload = opened(REFUSALS[label])
    with pytest.raises(Refusal) as refused:
        compute(settings, upload)
    remedies = TOPICS[settings.page].remedies_for(settings, refused.value.kind)
    [remedy] = [remedy for remedy in remedies if has_label(remedy, label)]
    assert ends_refusal(remedy, settings, upload)
    assert not ends_refusal(remedy._replace(changes={}), settings, upload)


@pytest.mark.parametrize(
    ("link", "useless"),
    [
        ("linear?rate=0.8", "Allow more steps"),
        ("linear?features=2&rate=auto", "Allow more steps"),
        ("optimizers?start=-2_1.9", "Use Newton's method"),
        ("naive-bayes?view=text&message=zzzqqq", "Train on {data}"),
    ],
)
def test_one_that_changes_nothing_is_not_offered(link, useless):
    notices = compute(settings_at(link)).scene.notices
    assert any(has_label(remedy, useless) for notice in notices for remedy in notice.remedies)
    assert not any(has_label(remedy, useless) for _finding, remedy in offered(settings_at(link)))


def test_a_race_that_ends_above_its_start_is_not_mended_by_another_start():
    assert offered(settings_at("optimizers?start=-2_1.9")) == []
