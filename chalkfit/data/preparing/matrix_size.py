"""How large the matrix of a fit will be, before anything is prepared."""

from chalkfit import limits
from chalkfit.data.source import Source
from chalkfit.settings.page import Settings

from .selection import chosen_columns


def matrix_bytes(source: Source, settings: Settings) -> int:
    """A column for each level of a category, and for each product of numbers. At most the limit."""
    features = chosen_columns(source, settings.data, settings.need)[1]
    labeled = [
        j for j in features if source.columns[j].dtype != float or j in settings.data.categorical
    ]
    levels = sum(len(source.categories(j)[1]) for j in labeled)
    width = levels + settings.most_terms(len(features) - len(labeled))
    return 8 * min(len(source.table.rows) * width, limits.ENCODED)
