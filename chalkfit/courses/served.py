"""The course that `chalkfit --course FILE` gives to everyone on this server."""

import os
from functools import cache
from pathlib import Path

from . import files
from .course import Course
from .students_copy import students_copy

#: The value of the `course` parameter in its links.
SERVED = "class"


@cache
def served_course() -> Course | None:
    """Return the students' copy, if there is such a course. The teacher's copy is not kept."""
    path = os.environ.get("CHALKFIT_COURSE")
    return students_copy(files.read(Path(path))) if path else None
