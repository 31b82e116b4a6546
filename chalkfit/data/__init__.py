"""Reading files, preparing columns, and the built-in data sets. `__all__` is the public part."""

from .reading.tables import read_table
from .table import DataError, Table

__all__ = ["DataError", "Table", "read_table"]
