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
    """Return what the app shows at an address, without starting the app.

    Parameters
    ----------
    address : str
        A link, whole or from its page on, such as "linear?solver=exact".
    file : path or DataFrame, optional
        The path of a table or of a saved experiment, or a DataFrame.
    target : str, optional
        The name of the column to predict.
    features : sequence of str, optional
        The names of the columns to predict from.
    reading : mapping, optional
        Options of `read_table`, which answer a question about a table or overrule a guess.

    Returns
    -------
    Shown
        The view's weights, tables, steps, facts and notes, with `predict` and `save`.

    Raises
    ------
    ValueError
        If the page would show a message instead of a picture. The error gives that message.

    Examples
    --------
    >>> view("logistic?data=iris", features=["petal length (cm)"]).rows
    100
    """
    from .export.locating import locate  # Importing the mathematics takes seconds.
    from .shown import Shown

    return Shown(*locate(address, file, target, features, reading), file)
