"""Choices, constants, hints, slips, text slides, detailed marks and impossible goals."""

import numpy as np
import pytest

from chalkfit.courses import files
from chalkfit.courses.built_in import built_in
from chalkfit.courses.checking import check
from chalkfit.courses.course import Course, Lesson
from chalkfit.courses.facts import Facts
from chalkfit.courses.goal_search import goal_warning
from chalkfit.courses.handout import whole_course
from chalkfit.courses.marking import mark
from chalkfit.courses.schema import as_toml, parse
from chalkfit.data import DataError
from chalkfit.topics.catalog import compute
from devtools.scenes import facts_of, result_of
from tests.courses.test_marking import handed

HEAD = 'format = "chalkfit-course"\nversion = 1\ntitle = "Week 1"\n'
COURSE = parse(f"""{HEAD}
[[lesson]]
id = "welcome"
text = "Today: **descent**."

[[lesson]]
id = "guess"
address = "linear?v=1&rate=0.9&step=0"
question = "What will the loss do?"
choices = ["Fall", "Rise"]
correct = 2
hint = "Compare the rate with 2/L."
answer = "SECRET: the rate is too high."

[[lesson]]
id = "half"
question = "What is the mean of 2 and 3?"
expect = 2.5
slips = [[5, "SECRET: divide by m."]]
""")


def test_the_new_fields_survive_saving():
    assert parse(as_toml(check(COURSE))) == COURSE
    assert [lesson.id for lesson in COURSE.exercises] == ["guess", "half"]


def test_students_get_the_hint_and_nothing_that_gives_an_answer():
    copy = as_toml(check(files.without_answers(COURSE)))
    assert "Compare the rate" in copy
    assert [word for word in ("SECRET", "correct", "2.5") if word in copy] == []
    assert "SECRET" not in whole_course(COURSE)


def test_marks_say_what_was_given_what_was_expected_and_why():
    given = [
        handed("a", guess=2, half="2,5"), handed("b", guess="1", half=5),
        handed("c", guess=1, half=-2.5), handed("d", half=12345),
    ]  # fmt: skip
    marks = mark(COURSE, given)
    table = marks.table.set_index("student")
    assert table[["total", "left blank"]].to_numpy().tolist() == [[2, 0], [0, 0], [0, 0], [0, 1]]
    assert table.loc["b", "guess: given":].tolist() == [
        "1: Fall", "2: Rise", "SECRET: the rate is too high.", "5", "2.5", "SECRET: divide by m.",
    ]  # fmt: skip
    assert table["half: feedback"].tolist()[2:] == [
        "It has the wrong sign.", "It is too high. An error of 2% is allowed.",
    ]  # fmt: skip
    assert marks.summary.rows[0] == ("guess", 1, 2, 1, "2 × 1: Fall")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ('choices = ["a", "b"]\ncorrect = 3', "from 1 to 2"),
        ('choices = ["a"]\ncorrect = 1', "two choices"),
        ('expect = "__import__(1)"', "not a formula"),
        ('address = "linear"\nexpect = "2 * wieght_1"', "wieght_1"),
        ('address = "linear"\ncontrols = ["rat"]', "“rate”"),
        ('address = "linear"\nquestion_shows = ["picture"]', "picture"),
    ],
)
def test_a_mistake_in_a_question_is_named(fields, message):
    with pytest.raises(DataError, match=message):
        check(parse(f'{HEAD}[[lesson]]\nid = "a"\n{fields}'))


def test_the_estimates_of_gda_are_facts():
    data, facts = result_of("gda?data=blobs").data, facts_of("gda?data=blobs")
    means = np.array([data.X[data.index == k].mean(axis=0) for k in (0, 1)])
    assert [facts[f"mean_{k}_{j}"] for k, j in np.ndindex(2, 2)] == pytest.approx(means.ravel())
    pooled = np.cov((data.X - means[data.index]).T, ddof=0)
    assert facts["covariance_0_0_1"] == pytest.approx(pooled[0, 1])


@pytest.mark.parametrize(
    ("goal", "kind"),
    [
        ([["loss", "<", 80]], "goal_unmet"),  # least squares has 82.8
        ([["loss", "<", 90]], "goal_met"),
        ([["steps", "<", 500]], "goal_diverges"),
        ([["steps", "<", 500], ["stop", "=", "converged"]], None),
    ],
)
def test_a_goal_that_cannot_be_met_or_needs_no_work_gets_a_warning(goal, kind):
    lesson = Lesson("a", "linear", goal=goal, free=["rate"])
    warning = goal_warning(Facts(Course("", [lesson]), lesson, compute))
    assert (warning and warning.kind) == kind


@pytest.mark.parametrize("name", ["zhou", "cs229"])
def test_no_typed_answer_of_the_homework_stands_on_its_page(name):
    typed = [lesson for lesson in built_in(name).exercises if lesson.expect]
    assert typed
    assert all(len(lesson.shown_while_asking) == 1 and lesson.hint for lesson in typed)
