"""A course as a file: TOML with its data beside it, or a zip of that folder."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path, PurePosixPath
from unicodedata import normalize

from chalkfit import limits
from chalkfit.data import DataError
from chalkfit.data.reading.formats.text import decode

from .archives import Archive, is_zip, zipped
from .checking import check
from .course import WITHHELD, Attachment, Course, Lesson, blaming, unknown
from .facts import split_name
from .prose import quoted
from .schema import FORMAT, parse, written

TEXT_BYTES, DATA_BYTES = limits.COURSE_KB * 2**10, limits.UPLOAD_MB * 2**20
#: Takes a file's name and the most bytes wanted, and gives at most one more.
Fetch = Callable[[str, int], bytes]


def is_course(name: str, content: bytes) -> bool:
    """Whether a file that could be anything is meant as one."""
    if is_zip(content):
        return b".toml" in content
    return name.lower().endswith(".toml") or FORMAT.encode() in content[:2_000]


def head_of(path: Path, most: int) -> bytes:
    """A file's content, up to just past a size."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise DataError(
            "unreadable", "{name} cannot be read: {why}.", name=[str(path)], why=error.strerror
        ) from error


def read(path: Path) -> Course:
    """The course in a file, or in a folder with one TOML file."""
    if path.is_dir():
        path /= only_course([file.name for file in path.iterdir()])
    folder = path.parent.resolve()

    def beside(name: str, most: int) -> bytes:
        if not (folder / name).is_file():
            raise unknown(name, [file.name for file in folder.iterdir() if file.is_file()])
        if not (folder / name).resolve().is_relative_to(folder):
            raise DataError("outside", "{name} leads out of the course's folder.", name=[name])
        return head_of(folder / name, most)

    return load(head_of(path, limits.EXPERIMENT_MB * 2**20), beside)


def alone(name: str, _most: int) -> bytes:
    """For a TOML file that came by itself."""
    raise DataError(
        "no_data_file",
        "{name} did not come along. Zip the course with its data, and open the zip.",
        name=[name],
    )


def load(content: bytes, fetch: Fetch = alone) -> Course:
    """The whole course, checked, or a `DataError`."""
    if is_zip(content):
        if len(content) > limits.EXPERIMENT_MB * 2**20:
            raise too_much_data()
        content, fetch = unzipped(Archive(content))
    check_text(len(content))
    return check(with_files(parse(text_of(content)), fetch))


def only_course(names: Iterable[str]) -> str:
    """The one TOML file among these."""
    found = [name for name in names if name.lower().endswith(".toml")]
    if len(found) != 1:
        raise DataError(
            "no_course", "A course has one .toml file, and this has {count}.", count=len(found)
        )
    return found[0]


def unzipped(archive: Archive) -> tuple[bytes, Fetch]:
    """The course's text, at any depth of a zip, and the way to the files beside it."""
    path = only_course(archive.members)
    folder = path[: path.rfind("/") + 1]

    def beside(name: str, most: int) -> bytes:
        if (member := folder + normalize("NFC", str(PurePosixPath(name)))) not in archive.members:
            raise unknown(name, [one.removeprefix(folder) for one in archive.members])
        return archive.read(member, most)

    return archive.read(path, TEXT_BYTES), beside


def with_files(course: Course, fetch: Fetch) -> Course:
    """With the files that its lessons name, and no others."""
    files: dict[str, Attachment] = {}
    room = DATA_BYTES
    for lesson in course.lessons:
        for field, name in (("file", lesson.file), ("reading", lesson.reading)):
            if name and name not in files:
                with blaming(lesson.id, field):
                    files[name] = Attachment(fetch(name, room))
                if (room := room - len(files[name].content)) < 0:
                    raise too_much_data()
    return replace(course, files=files)


def check_text(size: int) -> None:
    """Refuse too many bytes of it."""
    if size > TEXT_BYTES:
        raise DataError(
            "too_large", "A course's text can have {most:,} KB. Split it.", most=limits.COURSE_KB
        )


def too_much_data() -> DataError:
    """The refusal of files that are too large together."""
    return DataError(
        "too_large",
        "A course's data can take {most} MB in all. Use a sample of the rows.",
        most=limits.UPLOAD_MB,
    )


def save(course: Course) -> bytes:
    """TOML or, with data, a zip."""
    text = written(course).encode()
    files = {name: file.content for name, file in course.files.items()}
    return zipped({"course.toml": text} | files) if files else text


def for_students(course: Course) -> Course:
    """The same, without what would tell an exercise's answer."""

    def unanswered(lesson: Lesson) -> Lesson:
        asked = [*quoted(lesson.question), *(str(part) for goal in lesson.goal for part in goal)]
        needed = {split_name(lesson, name)[0] for name in asked}
        others = {name: link for name, link in lesson.others.items() if name in needed}
        return replace(
            lesson,
            answer="",
            attempt="",
            claims=(),
            others=others,
            expect=WITHHELD * bool(lesson.expect),
        )

    lessons = [unanswered(lesson) if lesson.is_exercise else lesson for lesson in course.lessons]
    return replace(course, lessons=lessons, for_students=True)


def text_of(content: bytes) -> str:
    """Any bytes pass for Windows-1252, and a course has no selector to correct that guess."""
    text, encoding = decode(content, None) if content else ("", "")
    if encoding == "cp1252" and not text.isascii():
        raise DataError("encoding", "This course's encoding is in doubt. Save it as UTF-8.")
    return text
