"""Courses as people write and save them, and as they should not."""

import io
import json
import tomllib
import zipfile
from pathlib import Path

import pytest

from chalkfit import limits
from chalkfit.courses import editing, files
from chalkfit.courses.archives import Archive, zipped
from chalkfit.courses.course import Course, Lesson
from chalkfit.courses.facts import Facts
from chalkfit.courses.handout import whole_course
from chalkfit.courses.lesson_data import lesson_experiment
from chalkfit.courses.markdown import as_html
from chalkfit.data import DataError
from chalkfit.data.uploads.upload import Upload
from chalkfit.export.experiment import Experiment
from chalkfit.topics.catalog import compute
from devtools.scenes import address_at

FOLDER = Path(__file__).parents[1] / "files" / "handwritten"
TEXT, RENTS = (FOLDER / "course.toml").read_text("utf-8"), (FOLDER / "rents.csv").read_bytes()
HEAD = 'format = "chalkfit-course"\nversion = 1\n'


def loaded(text):
    return files.load(zipped({"course.toml": text.encode(), "rents.csv": RENTS}))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("question = '", "qestion = '", ["rents", "qestion", "“question”"]),
        ("{loss:.1f}", "{los:.1f}", ["rents", "answer", "“loss”"]),
        ("{loss:.1f}", "{loss:>999999999}", ["rents", "answer", ".2f"]),
        ("solver=exact", "solver=exakt", ["rents", "address", "“exact”"]),
        ("solver=exact", "slover=exact", ["rents", "address", "“solver”"]),
        ("solver=exact", "rate=-1", ["rents", "address", "rate=-1"]),
        ("linear?v=1&view", "lineer?v=1&view", ["limit", "address", "“linear”"]),
        ("view=sweep", "view=sweeps", ["limit", "address", "“sweep”"]),
        ("view=sweep", "data=house", ["limit", "address", "“houses”"]),
        ("view=sweep", "data=upload-1", ["limit", "address", "“file”"]),
        ('expect = "limit"', 'expect = "limits"', ["limit", "expect", "“limit”"]),
        ('"converged"', '"convergd"', ["fast", "goal", "“converged”"]),
        ('"<"', '"=<"', ["fast", "goal", "=<"]),
        ("500]", '"500"]', ["fast", "goal", "500"]),
        ('["rate"]', '["rates"]', ["fast", "free", "“rate”"]),
        ('["rate"]', '"rate"', ["fast", "free", "list"]),
        ('free = ["rate"]', "", ["fast", "free", "at least one"]),
        ('id = "fast"', 'id = "limit"', ["limit", "id", "same id"]),
        ('id = "fast"', 'id = "total"', ["Lesson 3", "id"]),
        ('id = "fast"', "", ["Lesson 3", "id", "missing"]),
        ('"rents.csv"', '"rent.csv"', ["rents", "file", "“rents.csv”"]),
        ('"rents.csv"', '"rents.csv"\ntarget = "rnt"', ["rents", "target", "“rent”"]),
        ('"rents.csv"', '"../rents.csv"', ["rents", "file", "inside"]),
        ('"rents.csv"', '"/rents.csv"', ["rents", "file", "inside"]),
        ('"rents.csv"', "'C:\\rents.csv'", ["rents", "file", "inside"]),
        ("version = 1", "version = 2", ["newer"]),
        ("version = 1", "version = ", ["TOML", "line 2"]),
        ("[[lesson]]", "[[lessons]]", ["“lesson”"]),
    ],
)
def test_a_mistake_gets_its_lesson_its_field_and_the_nearest_name(old, new, words):
    assert old in TEXT
    with pytest.raises(DataError) as refusal:
        loaded(TEXT.replace(old, new))
    assert [word for word in words if word not in str(refusal.value)] == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("names", ["utf-8", "gbk"])
def test_a_folder_as_any_system_zips_it(encoding, names):
    text = (
        TEXT.replace("rents.csv", "房租数据.csv")
        .replace("Week 3", "第三周：线性回归")
        .replace("\n", "\r\n")
    )
    raw = "房租数据".encode(names)
    members = {"w/course.toml": text.encode(encoding), "w/" + "x" * len(raw) + ".csv": RENTS}
    content = zipped(members | {"__MACOSX/w/._course.toml": b"\0"}).replace(b"x" * len(raw), raw)
    if encoding == "gbk":  # so few characters are as likely to be Western ones
        with pytest.raises(DataError, match="Save it as UTF-8"):
            files.load(content)
        return
    course = files.load(content)
    assert (course.title, course.files["房租数据.csv"].content) == ("第三周：线性回归", RENTS)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Müller.json", "cp437"), ("données.csv", "cp437"), ("é.csv", "utf-8"), ("张三.json", "gbk")],
)
def test_a_zip_that_does_not_declare_its_encoding_keeps_its_names(name, encoding):
    raw = name.encode(encoding)
    content = zipped({"x" * len(raw): b"content"}).replace(b"x" * len(raw), raw)
    assert Archive(content).read(name, 100) == b"content"


def test_a_course_that_chinese_notepad_saved_opens():
    title = "第三周：线性回归与梯度下降，请在课前完成下面的练习并提交答案"
    text = f'format = "chalkfit-course"\nversion = 1\ntitle = "{title}"\n'
    text += '[[lesson]]\nid = "a"\naddress = "linear?v=1"\n'
    assert files.load(text.encode("gbk")).title == title


def test_a_link_out_of_the_folder_is_not_followed(tmp_path):
    (tmp_path / "course.toml").write_text(TEXT)
    (tmp_path / "rents.csv").symlink_to(FOLDER / "rents.csv")
    with pytest.raises(DataError, match="leads out"):
        files.read(tmp_path)


def bomb():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as z:
        z.writestr("course.toml", TEXT)
        z.writestr("rents.csv", bytes(2 * limits.UPLOAD_MB * 2**20))
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: TEXT.encode(), "Zip the course"),
        (lambda: TEXT.encode() + b"#" * 2**20, "1,024 KB"),
        (
            lambda: (
                HEAD + "".join(f'[[lesson]]\nid="a{i}"\naddress="glm"\n' for i in range(101))
            ).encode(),
            "100 lessons",
        ),
        (lambda: (HEAD + "title = " + "[" * 5000).encode(), "TOML"),
        (bomb, "50 MB"),
        (lambda: zipped({f"{i}": b"" for i in range(2001)}), "2,000 files"),
        (lambda: zipped({"course.toml": b""})[:-9], "damaged"),
    ],
)
def test_limits(content, words):
    with pytest.raises(DataError, match=words):
        files.load(content())


def test_a_text_can_hold_tex_and_facts_but_no_markup_image_or_attribute():
    text = r"""<img src=x onerror=f()> ![a](http://x/y.png) [b](javascript:f()) {loss.__class__}
    $\frac{loss}{2} <b>$ `{loss}` \{loss} costs $5 or $6 **{loss:+.1f}** {name}"""
    html = as_html(text, lambda name: ({"loss": -2.25, "name": "<i>*x*"}[name], ""))
    assert not any(part in html for part in ("<img", "<i>", "<em>", 'href="javascript'))
    for part in (
        r'"cf-tex">\frac{loss}{2} &lt;b&gt;<', "<code>{loss}</code> {loss} costs $5 or $6",
        "<b>−2.2</b>", "{loss.", "&lt;i&gt;*x*",
    ):  # fmt: skip
        assert part in html


def test_a_built_course_opens_again_whole():
    content = "área;kind;rent\n" + "".join(
        f"{30 + i},5;{i % 3};{400 + 7 * i + i % 4}\n" for i in range(30)
    )
    upload = Upload.read(
        "../my:rents.toml", content.encode(), {"columns": {"kind": {"type": "category"}}}
    )
    address = address_at(f"linear?data={upload.id}&features=0&edits=remove_4&step=7&zoom=0_1_2_3_4")
    lesson = Lesson(
        "a", "", "T", question='two\nlines with """ and \\alpha', others={"b": "glm?data=sales"}
    )
    course = editing.insert_lesson(
        *editing.set_picture(Course("课"), lesson, Experiment(address, upload))
    )
    course = editing.insert_lesson(course, course.lessons[0])
    again = files.load(files.save(course))
    assert (again.title, again.lessons) == ("课", course.lessons)
    assert [one.id for one in again.lessons] == ["a", "a-2"]
    there, file = lesson_experiment(again, again.lessons[1])
    assert (file.id, file.content) == (upload.id, upload.content)
    assert there == address.with_values(target=2)
    assert not editing.remove_lesson(
        editing.remove_lesson(course, course.lessons[0]), course.lessons[1]
    ).files


def test_the_students_copy_and_the_recording_hold_no_exercises_answer():
    course = loaded(TEXT.replace('expect = "limit"', 'expect = "limit"\nanswer = "SECRET {limit}"'))
    copy = files.load(files.save(files.without_answers(course)))
    text = zipfile.ZipFile(io.BytesIO(files.save(copy))).read("course.toml").decode()
    assert [entry.get("expect") for entry in tomllib.loads(text)["lesson"]] == [None, "?", None]
    assert [lesson.id for lesson in copy.exercises] == ["limit", "fast"]
    page = whole_course(course)
    assert "SECRET" not in text + page
    assert "The least loss is" in page


def test_a_title_cannot_end_the_recordings_script():
    page = whole_course(loaded(TEXT.replace("Rents in our town", "</script><img src=x>")))
    deck = page.partition('id="deck">')[2].partition("</script>")[0]
    assert json.loads(deck)["lessons"][0]["slide"]["title"] == "</script><img src=x>"


def test_a_fact_that_these_settings_lack_is_named():
    course = loaded(TEXT.replace("{loss:.1f}", "{rank}"))
    with pytest.raises(DataError, match=r"rents.*answer.*“rank”.*collinear"):
        Facts(course, course.lessons[0], compute).html("answer")
