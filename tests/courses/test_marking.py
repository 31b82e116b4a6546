import io
import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from chalkfit.courses import answers, files
from chalkfit.courses.archives import zipped
from chalkfit.courses.built_in import built_in
from chalkfit.courses.commands import read_submissions
from chalkfit.courses.course import Course, Lesson
from chalkfit.courses.editing import link_of
from chalkfit.courses.lesson_data import lesson_experiment
from chalkfit.courses.marking import mark
from chalkfit.courses.typed_numbers import possible_values
from chalkfit.data import DataError
from chalkfit.i18n import in_language
from chalkfit.topics.catalog import compute

FILES = Path(__file__).parents[1] / "files"
COURSE = files.read(FILES / "handwritten")
COMMAND = Path(sys.executable).with_name("chalkfit")


def handed(student, **typed):
    given = {"format": "chalkfit-answers", "version": 1, "student": student, "answers": typed}
    return f"{student}.json", json.dumps(given | {"total": 99}).encode()


def table_and_notes(course, given):
    return (marked := mark(course, given)).table, marked.left_out


def marks(course, *given):
    return mark(course, given).table.set_index("student")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *[(text, [0.72]) for text in (0.72, "0,72", "72%", " 72 % ", ".72", "０．７２", "0。72")],
        *[(t, [0.72]) for t in ("7.2e-1", "7,2×10^-1", "18/25", "α = 0.72", "≈0.720", "0,720")],
        ("−1.5", [-1.5]), ("1,234", [1234, 1.234]), ("1.234", [1.234]), ("1.234,5", [1234.5]),
        ("1,234.5", [1234.5]), ("1 234,5", [1234.5]), ("1.234.567", [1234567]),
        *[(text, []) for text in (True, None, [0.72], "", "nan", "1e999")],
        *[(text, []) for text in ("0.7 0.72", "1/0", "1,2,3", "5%%", float("inf"))],
    ],
)  # fmt: skip
def test_a_number_is_read_as_a_person_means_it(typed, meant):
    assert possible_values(typed) == pytest.approx(meant)


@pytest.mark.parametrize(
    ("link", "earned"),
    [
        ("linear?v=1&rate=0.5", 1),
        ("http://school/linear?v=1&rate=0.5&lang=zh&step=3&lesson=fast&course=given", 1),
        ("linear?v=1", 0),
        ("linear?v=1&rate=0.9", 0),
        ("linear?v=1&solver=newton", 0),
        ("linear?v=1&rate=0.5&seed=1", 0),
        ("linear?v=1&rate=0.5&edits=remove_1", 0),
        ("linear?v=1&rate=0.5&standardize=1", 0),
        ("linear?v=1&rate=0.5&nonsense=1", 0),
        ("logistic?v=1", 0),
        ("lessons", 0),
        ("http://[", 0),
        ({"stop": "converged", "steps": 1}, 0),
    ],
)
def test_a_goal_is_recomputed(link, earned):
    assert marks(COURSE, handed("a", fast=link)).loc["a", :"total"].tolist() == [0, earned, earned]


def test_a_goal_on_the_teachers_file_with_free_features():
    lesson = Lesson(
        "g",
        "linear",
        file="rents.csv",
        goal=[["stop", "=", "converged"]],
        free=["solver"],
        target="area",
    )
    course = replace(COURSE, lessons=[lesson])
    start = lesson_experiment(course, lesson).address
    links = [
        link_of(start.changed(solver="exact")),
        "linear?solver=exact",
        link_of(start.changed(solver="exact", target=1)),
        "linear?solver=exact&data=houses",
    ]
    assert marks(course, *(handed(f"s{i}", g=link) for i, link in enumerate(links)))[
        "g"
    ].tolist() == [1, 1, 0, 0]


@pytest.mark.parametrize("file", ["", "rents.csv"])
def test_each_id_has_its_own_data(file):
    lesson = Lesson(
        "slope", "linear?solver=exact", file=file, expect="weight_1", tolerance=1e-7, personal=True
    )
    course, slopes = replace(COURSE, lessons=[lesson]), {}
    for student in ("s17", "张三"):
        address, upload = lesson_experiment(course, lesson, student)
        data = compute(address.settings, upload).data
        slopes[student] = np.polyfit(data.X[:, 0], data.y, 1)[0]
    own = [handed(student, slope=slope) for student, slope in slopes.items()]
    assert marks(course, *own)["total"].tolist() == [1, 1]
    assert marks(course, handed("张三", slope=slopes["s17"]))["total"].tolist() == [0]


def test_a_students_seed_is_the_same_everywhere():
    """The remainder of SHA-256("s17") by a million, from sha256sum and Perl."""
    lesson = Lesson("a", "linear", expect="loss", personal=True)
    assert (
        lesson_experiment(Course("", [lesson]), lesson, "s17").address.settings.data.seed == 979342
    )


def test_bad_files_are_named_and_the_rest_marked():
    good = handed("007", limit="0,72")
    given = [
        ("cut.json", good[1][:-5]), good, ("again.json", handed("００７ ", limit=1)[1]),
        handed("other", unrelated=1), ("list.json", b"[1]"), handed(""),
        ("all.zip", zipped({"a/b.json": handed("b", limit=0.7)[1], "c.txt": b"hello"})),
        ("notepad.json", handed("c", limit="72%")[1].decode().encode("utf-16")),
    ]  # fmt: skip
    table, left_out = table_and_notes(COURSE, given)
    assert table[["student", "total"]].to_numpy().tolist() == [["007", 1], ["b", 0], ["c", 1]]
    assert [f.fields["name"][0] for f in left_out] == [
        "cut.json",
        "again.json",
        "other.json",
        "list.json",
        ".json",
        "all.zip/c.txt",
    ]
    with pytest.raises(DataError, match="students' copy"):
        mark(files.without_answers(COURSE), given)


def test_a_class_costs_its_distinct_fits():
    fitted = []
    given = [handed(f"s{i}", limit=0.72, fast=f"linear?rate=0.{5 + i % 2}") for i in range(120)]
    table = mark(COURSE, given, lambda *asked: (fitted.append(asked), compute(*asked))[1]).table
    assert (len(fitted), table["total"].sum()) == (3, 240)


@pytest.mark.parametrize("student", ["s1", "20260117", "李雷"])
def test_the_built_in_goals_can_be_met_and_are_not_met_at_first(student):
    tries = {
        "momentum": ["&momentum=0.8&rate=0.4"], "penalty": ["&l2=0.001"],
        "by-hand": ["&hand=97_176"],
        "recall": [f"&threshold={t / 100}" for t in range(5, 45, 2)],
        "code": ["&code=edited&matrix=pppppp_pppnnn_nnnppp_nnnnnn"],
    }  # fmt: skip
    for course in (built_in("zhou"), built_in("cs229")):
        for lesson in [one for one in course.lessons if one.goal and not one.asks_for_a_program]:
            earned = (
                marks(course, handed(student, **{lesson.id: lesson.address + more}))["total"].item()
                for more in ["", *tries[lesson.id]]
            )
            assert (next(earned), any(earned)) == (0, True), lesson.id


def run(*arguments):
    return subprocess.run([COMMAND, *arguments], capture_output=True, encoding="utf-8-sig")


def test_the_command(tmp_path):
    assert all(
        word in run("--help").stdout for word in ("export", "mark", "--workers", "streamlit")
    )
    assert run("--version").stdout.startswith("chalkfit 0.")
    for i, (_name, content) in enumerate([handed("=1+1", limit=0.72), handed("007"), ("", b"{")]):
        (tmp_path / f"{i}.json").write_bytes(content)
    done = run("mark", FILES / "handwritten/course.toml", tmp_path)
    rows = [",".join(line.split(",")[:5]) for line in done.stdout.splitlines()]
    assert rows == ["student,limit,fast,total,left blank", "'=1+1,1,0,1,1", "007,0,0,0,2"]
    assert (done.returncode, "2.json” was not marked" in done.stderr) == (0, True)
    failed = run("export", tmp_path / "none.toml")
    assert (failed.returncode, "none.toml” cannot be read" in failed.stderr) == (1, True)


def test_the_command_knows_the_built_in_courses_by_name(tmp_path):
    (tmp_path / "a.json").write_bytes(handed("a", laplace=0.602)[1])
    done = run("mark", "zhou", tmp_path)
    assert pd.read_csv(io.StringIO(done.stdout))["laplace"].tolist() == [1]


def test_the_stored_examples_of_version_1():
    folder = FILES / "course-1"
    done = run("mark", folder / "course.zip", *sorted(folder.glob("answers-*.json")))
    table = pd.read_csv(io.StringIO(done.stdout), dtype=str).loc[:, :"total"]
    assert table.to_numpy().tolist() == [["007", "1", "1", "2"], ["张三", "0", "0", "0"]]
    for name in ("course.zip", "course-for-students.zip"):
        course = files.read(folder / name)
        address, upload = lesson_experiment(course, course.lessons[0])
        result = compute(address.settings, upload)
        rents = pd.read_csv(FILES / "handwritten/rents.csv")
        slope = np.polyfit(rents["area"], rents["rent"], 1)[0]
        assert result.facts_at(address)["weight_1"] == pytest.approx(slope)
        assert (len(course.lessons), address.frame.value) == (3, 2)


def test_a_zip_in_a_folder_of_answers_is_handed_in_too(tmp_path):
    for name in ("a.json", "b.zip", "notes.txt"):
        (tmp_path / name).write_text(name)
    assert [content for _name, content in read_submissions([tmp_path])] == [b"a.json", b"b.zip"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_students_latest_file_is_marked(order):
    def at(time, limit):
        content = json.loads(handed("a", limit=limit)[1]) | {"saved": time}
        return f"{limit}.json", json.dumps(content).encode()

    given = [at("2026-03-01T09:00:00Z", 9), at("2026-03-02T08:00:00Z", 0.72)][::order]
    table, [left_out] = table_and_notes(COURSE, given)
    assert (table["limit"].tolist(), left_out.fields["name"]) == ([1], ["9.json"])


def test_no_separator_uncovers_a_formula_in_the_marks(tmp_path):
    (tmp_path / "a.json").write_bytes(handed("x;=1+1;")[1])
    run("mark", FILES / "handwritten/course.toml", tmp_path / "a.json", "-o", tmp_path / "m.csv")
    text = (tmp_path / "m.csv").read_text("utf-8-sig")
    assert "x;'=1+1;" in text


def from_the_app(course, saved, **given):
    own = answers.Answers("a", given, saved, course.title, answers.fingerprints(course))
    return f"{course.title}-{saved}.json", answers.save(own)


def test_a_file_for_another_homework_or_an_empty_one_displaces_nothing():
    full, moved = (
        from_the_app(COURSE, "1", limit=0.72),
        [replace(one, address=f"{one.address}&seed=9") for one in COURSE.lessons],
    )
    for other in (
        from_the_app(replace(COURSE, title="Week 4"), "2", limit=5),
        from_the_app(replace(COURSE, lessons=moved), "2", limit=5),
        from_the_app(COURSE, "2"),
        ("version-1.json", json.dumps(json.loads(handed("a")[1]) | {"saved": "2"}).encode()),
    ):
        table, [left_out] = table_and_notes(COURSE, [full, other])
        assert (table["total"].tolist(), left_out.fields["name"]) == ([1], [other[0]])


def test_a_built_in_homework_is_marked_whatever_its_language():
    with in_language("zh"):
        given = from_the_app(built_in("cs229"), "1", slope=1)
    assert mark(built_in("cs229"), [given]).left_out == []
