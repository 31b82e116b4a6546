"""Chalkfit: a playground for watching classical machine learning work."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pandas import DataFrame

    from .shown import Shown

__all__ = ["view"]


def view(
    address: str = "",
    file: "str | PathLike[str] | DataFrame | None" = None,
    target: str | None = None,
    features: Sequence[str] | None = None,
    reading: Mapping[str, Any] | None = None,
) -> "Shown":
    """What the app shows at an address, without the app.

    address: a link, whole or from its page on, such as "linear?solver=exact".
    file: the path of a table or of a saved experiment, or a DataFrame.
    target, features: the names of columns.
    reading: options of `read_table`, to answer a question about a table or overrule a guess.

    Raises a `ValueError` that names the cause where the page would show a message instead.
    """
    from .export.locating import locate  # the mathematics takes seconds to import
    from .shown import Shown

    return Shown(*locate(address, file, target, features, reading), file)
