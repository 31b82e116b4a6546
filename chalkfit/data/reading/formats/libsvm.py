"""Convert LIBSVM's sparse format, such as `+1 1:0.35 4:-2`, to CSV."""

import io
import re

import numpy as np
import pandas as pd

from chalkfit.data.reading.grid import check_size
from chalkfit.data.table import DataError

#: This value of the option `separator` selects the format.
LIBSVM = "libsvm"

LINE = re.compile(r"[-+]?[\d.,]+([eE][-+]?\d+)?(\s+qid:\d+)?((\s+\d+:[-+]?[\d.]+([eE][-+]?\d+)?)*)")


def is_libsvm(text: str) -> bool:
    """Return whether each of the first lines is a label and index:value pairs in rising order."""
    lines = [line.partition("#")[0].strip() for line in text[:100_000].splitlines()[:21][:-1]]
    found = [LINE.fullmatch(line) for line in lines if line]
    indexes = [[int(i) for i in re.findall(r"(\d+):", line[3])] for line in found if line]
    rising = all(row == sorted({*row}) for row in indexes)
    like_times = all(re.fullmatch(r"(\s+\d\d?:[0-5]\d)*", line[3]) for line in found if line)
    return sum(map(bool, indexes)) > 1 and all(found) and rising and not like_times


def as_csv(text: str) -> str:
    """Return CSV with a column for each index and for the label. An unlisted value is 0."""
    from sklearn.datasets import load_svmlight_file  # slow to import

    try:
        X, y = load_svmlight_file(io.BytesIO(text.encode()), zero_based=True)
    except (ValueError, OverflowError) as error:
        raise DataError(
            "format",
            "This looks like a LIBSVM file, but not every line is one label followed by "
            "index:value pairs in rising order.",
        ) from error
    used = np.unique(X.indices)
    check_size(len(y), len(used) + 1)
    columns = np.zeros((len(y), len(used)))
    columns[np.repeat(np.arange(len(y)), np.diff(X.indptr)), used.searchsorted(X.indices)] = X.data
    table = pd.DataFrame(columns, columns=[f"x{index}" for index in used]).assign(label=y)
    return table.to_csv(index=False, float_format="%.15g", lineterminator="\n")
