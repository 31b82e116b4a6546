"""Any state gives the same fit when it is opened again as a link, an experiment or a lesson."""

import random

import numpy as np
import pandas as pd
import pytest

from algorithms.findings import Refusal
from chalkfit.courses import files
from chalkfit.courses.course import Course, Lesson
from chalkfit.courses.editing import insert_lesson, link_of, set_picture
from chalkfit.courses.lesson_data import lesson_experiment
from chalkfit.data.uploads.upload import Upload
from chalkfit.export.experiment import Experiment, load, save
from chalkfit.settings.address import Address
from chalkfit.settings.kinds import Derived, Edit
from chalkfit.topics.catalog import TOPICS, compute
from devtools.scenes import address_at, result_of
from tests.walks import PAGES, walk

RNG = np.random.default_rng(3)
PEOPLE = pd.DataFrame({
    "age": RNG.integers(20, 60, 40), "hours": RNG.normal(38, 6, 40).round(1),
    "town": RNG.choice(["east", "west", "West"], 40), "income": RNG.lognormal(10, 0.4, 40).round(),
    "moved": RNG.choice(["never", "once", "twice"], 40),
})  # fmt: skip
PEOPLE.loc[[3, 8], "hours"] = -999
UPLOAD = Upload.read("people.csv", PEOPLE.to_csv(index=False).encode(), {})
RULES = (
    Derived("log", 3, 0),
    Derived("ratio", 3, 0),
    Derived("above", 0, 40),
    Derived("square", 1, 0),
)


def reopened(address, upload):
    course, lesson = set_picture(Course("Week 1"), Lesson("one", ""), Experiment(address, upload))
    course = files.load(files.save(insert_lesson(course, lesson)))
    return [
        Experiment(address_at(link_of(address)), upload),
        load(save(Experiment(address, upload))),
        lesson_experiment(course, course.lessons[0]),
    ]


def numbers(address, upload):
    result = compute(address.settings, upload)
    data = result.data
    return [data.target.name, data.names, data.X, data.y, result.facts_at(address)]


def assert_all_agree(address, upload=None):
    expected = numbers(address, upload)
    for again in reopened(address, upload):
        np.testing.assert_equal(numbers(*again), expected)


@pytest.mark.parametrize("page", PAGES)
def test_after_any_actions_on_built_in_data(page):
    states = [
        a for _, a, found in walk(page, random.Random(page), 8) if not isinstance(found, Refusal)
    ]
    assert states
    for address in states[::2]:
        assert_all_agree(address)


@pytest.mark.parametrize("page", PAGES)
def test_with_any_choice_of_a_files_columns(page):
    luck, fitted = random.Random(page), 0
    for _ in range(8):
        derived = tuple(luck.sample(RULES, luck.randrange(3)))
        columns = range(5 + len(derived))
        settings = TOPICS[page].settings().changed(view=luck.choice([*TOPICS[page].views]))
        settings = settings.with_values(
            data=UPLOAD.id, derived=derived, missing=luck.choice(["drop", "fill"]),
            target=luck.choice([None, columns[-1], luck.choice(columns)]),
            features=luck.choice([None, None, tuple(sorted(luck.sample(columns, 2)))]),
            edits=luck.choice([(), (Edit("remove", 7),)]),
        )  # fmt: skip
        try:
            compute(settings, UPLOAD)
        except Refusal:
            continue
        assert_all_agree(Address(settings), UPLOAD)
        fitted += 1
    assert fitted


def test_a_derived_target_never_has_its_parent_as_a_feature():
    link = f"linear?solver=exact&data={UPLOAD.id}&derived=log_3_0&target=5"
    for address, upload in [(address_at(link), UPLOAD), *reopened(address_at(link), UPLOAD)]:
        data = result_of(address.settings, upload).data
        assert (data.target.name, [*data.columns]) == (
            "log(income)",
            ["age", "hours", "town", "moved"],
        )
