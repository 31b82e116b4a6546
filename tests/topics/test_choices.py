"""A choice holds across a page's views, and an edit changes nothing else."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from chalkfit.settings.address import Frame
from chalkfit.topics.multiclass.typed_code import from_text
from devtools.scenes import address_at, facts_of, result_of, scene_of


@pytest.mark.parametrize("data", ["bumps", "bumps&seed=3&noise=2", "houses&features=2"])
def test_folds_opens_at_the_degree_that_the_sweep_chose(data):
    curves = result_of(f"validation?data={data}").fitted
    facts = facts_of(f"validation?view=folds&data={data}")
    assert facts["degree"] == np.argmin(curves.validation) + 1
    assert facts["validation_error"] == pytest.approx(curves.validation.min())


def test_compare_takes_the_degree():
    curves = result_of("validation?data=moons").fitted
    chosen = facts_of("validation?view=compare&data=moons")["error_logistic"]
    straight = facts_of("validation?view=compare&data=moons&degree=1")["error_logistic"]
    assert chosen == pytest.approx(curves.validation.min())
    assert chosen < straight


def test_the_prior_of_a_frame_goes_on_to_the_other_views():
    swept = replace(address_at("gda?view=bayes"), frame=Frame("phi", 0.9))
    for view in ("estimate", "draw"):
        fit = result_of(swept.changed(view=view).settings).fitted.at(-1)
        assert_allclose(fit.gda.priors_, [0.1, 0.9])
    assert (
        facts_of("gda?view=duel&prior=0.99")["gda_error"] > facts_of("gda?view=duel")["gda_error"]
    )


def test_break_it_keeps_typed_answers():
    link = "multiclass?view=break&paper=1&code=zhou&answers="
    assert "“C1” wins." in scene_of(link + "-+%2B+-+%2B+%2B").captions
    assert "“C2” wins." in scene_of(link + "%2B+-+-+%2B+-").captions


def test_a_code_typed_in_0_and_1_is_binary():
    assert from_text("1 0 0\n0 1 0\n0 0 1") == from_text("+ - -\n- + -\n- - +")
    assert from_text("1 0 -1\n-1 1 0\n0 -1 1") == from_text("+ 0 -\n- + 0\n0 - +")


@pytest.mark.parametrize("rare", [0.05, 0.1, 0.2])
def test_an_edit_under_imbalance_changes_no_other_row(rare):
    link = f"logistic?view=imbalance&rare={rare}"
    before = result_of(link).fitted.data
    for row in before.rows[before.y == 0][:12].tolist() + before.rows[before.y == 1][:2].tolist():
        after = result_of(f"{link}&edits=remove_{row}").fitted.data
        assert {*before.rows} ^ {*after.rows} == {row}


@pytest.mark.parametrize(
    "link", ["linear?view=hand", "linear?view=likelihood", "logistic?view=hand"]
)
def test_a_view_that_cannot_take_a_choice_says_so(link):
    assert "straight model" in " ".join(scene_of(f"{link}&degree=3").captions)
    assert "straight model" not in " ".join(scene_of(link).captions)
