"""What the server imports for its first picture, and what it imports afterwards."""

import ast
import json
import subprocess
import sys

import pytest

from devtools.server import ROOT

STAGES = """
import json, sys
from chalkfit.server import imports
imports.import_interface()
first = list(sys.modules)
imports.import_views_and_libraries()
print(json.dumps([first, list(sys.modules)]))
"""


@pytest.fixture(scope="module")
def stages():
    command = [sys.executable, "-c", STAGES]
    return json.loads(subprocess.run(command, capture_output=True, check=True, cwd=ROOT).stdout)


def test_the_first_picture_needs_no_slow_library(stages):
    assert "chalkfit.topics.start.descent" in stages[0]
    assert {"sklearn", "scipy.stats", "scipy.optimize", "clevercsv"} & {*stages[0]} == set()


def imported_on_use(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.col_offset and not node.level:
            is_package = node.module == "sklearn"
            yield f"sklearn.{node.names[0].name}" if is_package else node.module
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "scipy":
            yield f"scipy.{node.attr}"


def test_the_second_stage_leaves_no_library_for_two_threads_to_import_at_once(stages):
    files = [*(ROOT / "algorithms").rglob("*.py"), *(ROOT / "chalkfit").rglob("*.py")]
    late = {name for file in files for name in imported_on_use(ast.parse(file.read_bytes()))}
    assert {"sklearn.metrics", "scipy.stats"} <= late
    assert late - {*stages[1]} == {"chalkfit.notebook.widget"}  # No server uses that.
