"""Load and save a course: a TOML file with its data beside it, or a zip of that folder."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path, PurePosixPath
from unicodedata import normalize

from chalkfit import limits
from chalkfit.data import DataError
from chalkfit.data.reading.formats.text import decode

from .archives import Archive, is_zip, zipped
from .checking import check
from .course import WITHHELD, Attachment, Course, Lesson, errors_in, unknown_name_error
from .facts import split_name, with_sources
from .markdown import quoted_facts
from .schema import FORMAT, as_toml, parse

TEXT_BYTES, DATA_BYTES = limits.COURSE_KB * 2**10, limits.UPLOAD_MB * 2**20
#: Such a function takes a file's name and a limit, and returns at most limit + 1 bytes.
Fetch = Callable[[str, int], bytes]


def is_course(name: str, content: bytes) -> bool:
    """Return whether a file of unknown kind is meant as a course."""
    if is_zip(content):
        return b".toml" in content
    return name.lower().endswith(".toml") or FORMAT.encode() in content[:2_000]


def read_at_most(path: Path, most: int) -> bytes:
    """Return at most `most` + 1 bytes of a file, so that the caller can see if it is too long."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise DataError(
            "unreadable", "{name} cannot be read: {why}.", name=[str(path)], why=error.strerror
        ) from error


def read(path: Path) -> Course:
    """Load the course in a file, or in a folder that has one TOML file."""
    if path.is_dir():
        path /= course_file_in([file.name for file in path.iterdir()])
    folder = path.parent.resolve()

    def beside(name: str, most: int) -> bytes:
        if not (folder / name).is_file():
            raise unknown_name_error(
                name, [file.name for file in folder.iterdir() if file.is_file()]
            )
        if not (folder / name).resolve().is_relative_to(folder):
            raise DataError("outside", "{name} leads out of the course's folder.", name=[name])
        return read_at_most(folder / name, most)

    return load(read_at_most(path, limits.EXPERIMENT_MB * 2**20), beside)


def refuse_data_file(name: str, _most: int) -> bytes:
    """Refuse to fetch a data file, for a TOML file that came without its folder."""
    raise DataError(
        "no_data_file",
        "{name} did not come along. Zip the course with its data, and open the zip.",
        name=[name],
    )


def load(content: bytes, fetch: Fetch = refuse_data_file) -> Course:
    """Load and check a course from TOML or from a zip, or raise a `DataError`."""
    if is_zip(content):
        if len(content) > limits.EXPERIMENT_MB * 2**20:
            raise too_much_data_error()
        content, fetch = open_zipped_course(Archive(content))
    check_text_size(len(content))
    return check(with_files(parse(text_of(content)), fetch))


def course_file_in(names: Iterable[str]) -> str:
    """Return the only TOML file among these names."""
    found = [name for name in names if name.lower().endswith(".toml")]
    if len(found) != 1:
        raise DataError(
            "no_course", "A course has one .toml file, and this has {count}.", count=len(found)
        )
    return found[0]


def open_zipped_course(archive: Archive) -> tuple[bytes, Fetch]:
    """Return the course's text from any folder of a zip, and a function to fetch its files."""
    path = course_file_in(archive.members)
    folder = path[: path.rfind("/") + 1]

    def beside(name: str, most: int) -> bytes:
        if (member := folder + normalize("NFC", str(PurePosixPath(name)))) not in archive.members:
            raise unknown_name_error(name, [one.removeprefix(folder) for one in archive.members])
        return archive.read(member, most)

    return archive.read(path, TEXT_BYTES), beside


def with_files(course: Course, fetch: Fetch) -> Course:
    """Return the course with the files that its lessons name."""
    files: dict[str, Attachment] = {}
    room = DATA_BYTES
    for lesson in course.lessons:
        for field, name in (("file", lesson.file), ("reading", lesson.reading)):
            if name and name not in files:
                with errors_in(lesson.id, field):
                    files[name] = Attachment(fetch(name, room))
                if (room := room - len(files[name].content)) < 0:
                    raise too_much_data_error()
    return replace(course, files=files)


def check_text_size(size: int) -> None:
    """Refuse a course whose text has too many bytes."""
    if size > TEXT_BYTES:
        raise DataError(
            "too_large", "A course's text can have {most:,} KB. Split it.", most=limits.COURSE_KB
        )


def too_much_data_error() -> DataError:
    """Return the error for data files that are too large together."""
    return DataError(
        "too_large",
        "A course's data can take {most} MB in all. Use a sample of the rows.",
        most=limits.UPLOAD_MB,
    )


def save(course: Course) -> bytes:
    """Return a course as TOML or, if it has data files, as a zip."""
    text = as_toml(course).encode()
    files = {name: file.content for name, file in course.files.items()}
    return zipped({"course.toml": text} | files) if files else text


def without_answers(course: Course) -> Course:
    """Return the course without anything that reveals the answer to an exercise."""

    def unanswered(lesson: Lesson) -> Lesson:
        asked = [name for _field, text in lesson.asked_texts for name in quoted_facts(text)]
        names = with_sources(
            lesson, [*asked, *(str(part) for goal in lesson.goal for part in goal)]
        )
        needed = {split_name(lesson, name)[0] for name in names}
        return replace(
            lesson, answer="", attempt="", claims=(), slips=(), correct=0,
            expect=WITHHELD if lesson.expect else "",
            others={name: link for name, link in lesson.others.items() if name in needed},
            values={name: value for name, value in lesson.values.items() if name in names},
        )  # fmt: skip

    lessons = [unanswered(lesson) if lesson.is_exercise else lesson for lesson in course.lessons]
    return replace(course, lessons=lessons, for_students=True)


def text_of(content: bytes) -> str:
    """Decode a course that a teacher may have typed and saved in any editor."""
    text, encoding = decode(content, None) if content else ("", "")
    if encoding == "cp1252" and not text.isascii():  # any bytes are valid in this encoding
        raise DataError("encoding", "This course's encoding is in doubt. Save it as UTF-8.")
    return text
