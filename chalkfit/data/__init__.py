"""Read files, prepare data for a model, and load the built-in data sets.

A file becomes a `Table` (reading/), then a `Source` with a proposed target and features (uploads/
or builtin/), and then a `Dataset` (preparing/). Only the names in `__all__` are public.
"""

from .reading.tables import read_table
from .table import DataError, Table

__all__ = ["DataError", "Table", "read_table"]
