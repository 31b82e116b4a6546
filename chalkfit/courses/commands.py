"""What `chalkfit export` and `chalkfit mark` do."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from threadpoolctl import threadpool_limits

from algorithms.findings import Refusal
from chalkfit import limits
from chalkfit.data import DataError
from chalkfit.export.tables import as_csv
from chalkfit.i18n import _, speaking, worded
from chalkfit.models.progress import watched_by

from . import files, marking
from .answers import Handed
from .built_in import NAMES, built_in
from .course import Course
from .handout import whole_course

#: Seconds between two reports of progress.
PULSE = 2


@contextmanager
def running(language: str) -> Iterator[None]:
    """Progress and refusals go to standard error. Small matrices gain nothing from threads."""
    due = time.monotonic() + PULSE

    def show(share: float) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + PULSE
            print(f"{_('Fitting')}: {share:.0%}", file=sys.stderr)

    with speaking(language), watched_by(show), threadpool_limits(1):
        try:
            yield
        except Refusal as refusal:
            raise SystemExit(worded(refusal.finding)) from None
        except OSError as error:
            raise SystemExit(f"{error.filename}: {error.strerror}") from None


def course_named(name: str) -> Course:
    """A file, or else a built-in course."""
    known = {stem: key for key, stem in NAMES.items()}
    return (
        built_in(known[name])
        if name in known and not Path(name).is_file()
        else files.read(Path(name))
    )


def export(course: str, output: Path, language: str) -> None:
    """Write a course as one HTML file."""
    with running(language):
        output.write_text(whole_course(course_named(course)), "utf-8")


def handed_in(paths: Sequence[Path]) -> Iterator[Handed]:
    """These files, and the answers in these folders."""
    for given in paths:
        inside = (path for kind in ("json", "zip") for path in given.rglob(f"[!.]*.{kind}"))
        for path in sorted(inside) if given.is_dir() else [given]:
            try:
                yield str(path), files.head_of(path, limits.EXPERIMENT_MB * 2**20)
            except DataError as error:
                yield str(path), error


def mark(course: str, answers: Sequence[Path], output: Path | None, language: str) -> None:
    """Write the marks as CSV, or else print them. It fails only if no file could be marked."""
    with running(language):
        table, left_out = marking.mark(course_named(course), handed_in(answers))
        for finding in left_out:
            print(worded(finding), file=sys.stderr)
        if table.empty:
            raise DataError("none_marked", "No file could be marked.")
        (output.write_bytes if output else sys.stdout.buffer.write)(as_csv(table))
