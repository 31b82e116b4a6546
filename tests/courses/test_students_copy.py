"""Students get the data that the lessons use, and nothing else of the teacher's file."""

import io
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from chalkfit.courses import editing, files
from chalkfit.courses.course import Attachment, Course, Lesson
from chalkfit.courses.exercises import mark_answer
from chalkfit.courses.facts import Facts
from chalkfit.courses.lesson_data import lesson_experiment, upload_of
from chalkfit.courses.served import served_course
from chalkfit.courses.students_copy import students_copy
from chalkfit.data import DataError
from chalkfit.data.uploads.hiding import with_only_columns
from chalkfit.data.uploads.upload import Upload
from chalkfit.export.experiment import Experiment
from chalkfit.topics.catalog import compute
from devtools.scenes import address_at

FILES = Path(__file__).parents[1] / "files"
rng = np.random.default_rng(0)
GRADES = pd.DataFrame({
    "Student ID": [f"S9{i:03}" for i in range(40)],
    "Name": [f"Pupil {chr(65 + i % 26)}{chr(97 + i // 26)}" for i in range(40)],
    "Income": rng.integers(100, 999, 40) + 0.125,
    "Hours": (hours := rng.uniform(1, 9, 40).round(1)),
    "Score": (40 + 5 * hours + rng.normal(size=40)).round(1),
})  # fmt: skip


def workbook():
    with pd.ExcelWriter(content := io.BytesIO()) as book:
        GRADES.to_excel(book, sheet_name="Grades", index=False, startrow=2)
        book.sheets["Grades"]["A1"] = "Confidential"
        pd.DataFrame({"Phone": ["555 0100"]}).to_excel(book, sheet_name="Contacts")
    return Upload.read("grades.xlsx", content.getvalue(), {})


def course_of(query="features=3", **fields):
    upload = workbook()
    shown = Experiment(address_at(f"linear?data={upload.id}&rate=auto&{query}"), upload)
    return editing.insert_lesson(*editing.set_picture(Course("T"), Lesson("a", **fields), shown))


def handed_out(course):
    """The copy as a student opens it, and all the text in its zip."""
    archive = zipfile.ZipFile(io.BytesIO(content := files.save(students_copy(course))))
    return files.load(content), "".join(archive.read(n).decode() for n in archive.namelist())


def test_names_ids_unused_columns_titles_and_other_sheets_stay_with_the_teacher():
    copy, text = handed_out(course_of(expect="weight_1"))
    secrets = ["S90", "Pupil", ".125", "Confidential", "0100", "Contacts"]
    assert [secret for secret in secrets if secret in text] == []
    slope = Facts(copy, copy.lessons[0], compute)["weight_1"]
    assert slope == pytest.approx(np.polyfit(GRADES["Hours"], GRADES["Score"], 1)[0])


def test_a_served_course_hides_them_too(tmp_path, monkeypatch):
    (path := tmp_path / "course.zip").write_bytes(files.save(course_of()))
    monkeypatch.setenv("CHALKFIT_COURSE", str(path))
    served = served_course.__wrapped__()
    assert {*upload_of(served, served.lessons[0]).source.table.frame["Name"]} == {"*"}


@pytest.mark.parametrize(
    ("query", "fields"),
    [
        ("features=3", {"goal": [["loss", "<", 0.1]], "free": ["features"]}),
        ("features=3", {"others": {"rich": "linear?v=2&features=2&rate=auto"}}),
        (
            "features=3",
            {"others": {"rich": "linear?v=2&features=2&rate=auto"}, "expect": "rich_loss"},
        ),
        ("features=3", {"controls": ["features"]}),
        ("features=3&roles=2_time", {}),
        ("features=5&derived=log_2_0", {}),
    ],
)
def test_a_column_that_a_lesson_needs_in_any_way_is_kept(query, fields):
    copy, text = handed_out(course_of(query, **fields))
    assert ".125" in text
    assert "Pupil" not in text
    assert Facts(copy, copy.lessons[0], compute)["loss"] > 0


def test_a_hidden_column_cannot_be_chosen():
    copy = handed_out(course_of())[0]
    address, upload = lesson_experiment(copy, copy.lessons[0])
    with pytest.raises(DataError, match="does not include “Income”"):
        compute(address.changed(features=(2, 3)).settings, upload)


def test_a_picture_without_data_hands_out_no_column():
    upload = workbook()
    shown = Experiment(address_at(f"optimizers?view=tangents&data={upload.id}"), upload)
    course = editing.insert_lesson(*editing.set_picture(Course("T"), Lesson("a"), shown))
    copy, text = handed_out(course)
    assert ".125" not in text
    address, hidden = lesson_experiment(copy, copy.lessons[0])
    assert compute(address.settings, hidden).scene.panels


def test_a_lesson_whose_guessed_features_would_change_is_refused():
    table = GRADES[["Hours", "Score"]].assign(Kids=[*range(8), "8+", 0] * 4)[
        ["Kids", "Hours", "Score"]
    ]
    lessons = [
        Lesson("a", "linear", file="k.csv"),
        Lesson("b", "linear", file="k.csv", features=["Kids"]),
    ]
    course = Course("T", lessons, {"k.csv": Attachment(table.to_csv(index=False).encode())})
    with pytest.raises(DataError, match=r"Lesson “a”.*Name its target and features"):
        students_copy(course)


def test_a_goal_that_is_met_on_personal_data_in_the_copy_gets_the_mark():
    course = course_of(goal=[["steps", "=", 1]], free=["solver"], personal=True)
    copy = handed_out(course)[0]
    mine = lesson_experiment(copy, copy.lessons[0], "s1").address
    assert mine.settings.data.edits
    link = editing.link_of(mine.changed(solver="newton"))
    assert mark_answer(Facts(course, course.lessons[0], compute, "s1"), link).is_right


def test_a_course_that_is_written_by_hand_keeps_its_numbers():
    course = files.read(FILES / "handwritten")
    copy = handed_out(replace(course, lessons=course.lessons[:1]))[0]
    own, copied = (Facts(one, one.lessons[0], compute)["loss"] for one in (course, copy))
    assert own == copied


@pytest.mark.parametrize("path", sorted((FILES / "untidy").iterdir()), ids=lambda path: path.name)
def test_the_kept_columns_of_an_untidy_file_keep_their_values_and_row_numbers(path):
    upload = Upload.read(path.name, path.read_bytes(), {})
    kept = [upload.source.target, upload.source.features[0]]
    before, after = upload.source.table, with_only_columns(upload, kept).source.table
    pd.testing.assert_frame_equal(before.frame.iloc[:, kept], after.frame.iloc[:, kept])
    assert before.rows.tolist() == after.rows.tolist()
