"""A short, seeded run on each parser. `make fuzz` sets CHALKFIT_FUZZ for a long one."""

import json
import os
import subprocess
import sys

import pytest

from devtools.server import ROOT

INPUTS, SEED = os.environ.get("CHALKFIT_FUZZ", "150"), os.environ.get("CHALKFIT_SEED", "0")
NAMES = (
    "tables",
    "links",
    "codes",
    "typed-answers",
    "experiments",
    "courses",
    "answers",
    "messages",
)


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.parametrize("name", NAMES)
def test_any_input_gives_a_value_or_our_own_error(name):
    command = [sys.executable, "-m", "tests.fuzzing.parsers", name, INPUTS, SEED]
    found = json.loads(subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout)
    assert found["faults"] == {}
    assert min(found["values"], found["refusals"]) >= 3
