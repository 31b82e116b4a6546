"""The steps of the pipeline, one at a time."""

import numpy as np
import pytest

from chalkfit.data.preparing.steps.classes import choose_classes, drop_other_classes
from chalkfit.data.preparing.steps.edits import apply_edits
from chalkfit.data.preparing.steps.encode import encode
from chalkfit.data.preparing.steps.gaps import drop_incomplete_rows, fill_gaps
from chalkfit.data.preparing.steps.select import select_columns
from chalkfit.data.uploads.upload import Upload
from chalkfit.settings.data import DataSettings, Need
from chalkfit.settings.kinds import Edit

CONTENT = b"x,label\n1,a\n,b\n5,c\n2,a\n4,b\n3,\n"
STEPS = choose_classes, fill_gaps, drop_incomplete_rows, apply_edits, drop_other_classes, encode


def snapshot(data):
    columns = {j: (column.values.tobytes(), column.levels) for j, column in data.columns.items()}
    return repr([columns, data.forms, data.rows, data.classes, data.filled, data.notes])


@pytest.mark.parametrize(
    ("rest", "x", "y"),
    [(False, [9, 3, 2, 4], [0, 1, 0, 1]), (True, [9, 3, 5, 2, 4], [0, 1, 0, 0, 1])],
)
def test_no_step_changes_its_input(rest, x, y):
    source = Upload.read("table.csv", CONTENT, {}).source
    settings = DataSettings(missing="fill", rest=rest, edits=(Edit("move", 2, ((0, 9.0),)),))
    data = select_columns(source, settings, Need.TWO_CLASSES)
    for step in STEPS:
        given, before = data, snapshot(data)
        data = step(given)
        assert snapshot(given) == before, step.__name__
    np.testing.assert_array_equal(data.X[:, 0], x)
    np.testing.assert_array_equal(data.y, y)
