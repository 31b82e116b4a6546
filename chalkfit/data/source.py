"""A table together with a first idea of what to predict from what."""

import re
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from algorithms.arrays import Array
from algorithms.findings import Finding
from algorithms.lazy import lazy
from chalkfit import limits
from chalkfit.i18n import _

from .memo import Memo
from .table import DataError, Table

TARGET_NAME = re.compile(
    r"(?i)y|target|label|class|outcome|response|survived|species|diagnosis|admit|好瓜|标签|类别"
)


@dataclass(frozen=True, eq=False)
class Source:
    """Columns are given by their place in the table."""

    table: Table
    target: int
    features: tuple[int, ...]
    #: The two classes to take out of many, unless the user chooses.
    pair: tuple[int, int] = (0, 1)
    #: Built-in names are translated; a user's own never are.
    built_in: bool = False
    #: Whether the units are such that descent works without standardizing.
    friendly_units: bool = False
    #: Why columns were not proposed as features.
    left_out: list[Finding] = field(default_factory=list)
    usable: tuple[int, ...] = ()
    #: What has lately been computed from this table. A user's own table has a memo of its own.
    memo: Memo = field(default_factory=lambda: Memo(limits.OWN_CACHE_MB))

    #: What `categories` has found so far.
    sorted_columns: dict[int, tuple[Array, list[Any]]] = field(default_factory=dict)

    @lazy
    def columns(self) -> list[pd.Series]:
        """By their places."""
        return [column for _name, column in self.table.frame.items()]

    def categories(self, j: int) -> tuple[Array, list[Any]]:
        """Each row's place among a column's sorted values, or NaN; and those values."""
        if j not in self.sorted_columns:
            codes, values = pd.factorize(self.columns[j], sort=True)
            self.sorted_columns[j] = np.where(codes < 0, np.nan, codes), values.tolist()
        return self.sorted_columns[j]

    @lazy
    def texts(self) -> tuple[int, ...]:
        """The columns of messages, the longest first."""
        frame = self.table.frame
        found = [j for j, name in enumerate(frame) if is_prose(frame[name])]
        return tuple(sorted(found, key=lambda j: -frame.iloc[:500, j].str.len().sum()))


def propose(table: Table) -> Source:
    """A column with a target's name, or else the last one, from all the usable others."""
    frame = table.frame
    reasons = {name: unusable(frame[name], name in table.ids) for name in frame}
    usable = [j for j, name in enumerate(frame) if not reasons[name]]
    texts = [j for j, name in enumerate(frame) if is_prose(frame[name])]
    left_out = []
    if names := [name for name in frame if reasons[name] == "id"]:
        left_out.append(Finding("ids", "Left out as row numbers or ids: {names}.", names=names))
    if names := [name for name in frame if reasons[name] == "constant"]:
        left_out.append(Finding("constants", "Left out as constant: {names}.", names=names))
    if names := [name for name in frame if reasons[name] == "sparse"]:
        left_out.append(Finding("sparse", "Left out as mostly missing: {names}.", names=names))
    if names := [name for name in frame if reasons[name] == "names"]:
        left_out.append(
            Finding(
                "names", "Left out as text with too many different values: {names}.", names=names
            )
        )
    if frame.shape[1] < 2 or not usable:
        raise DataError(
            "too_few_columns",
            "A model needs a target and a feature that vary, but the file gives only {names}. "
            "If it has more columns, choose its separator.",
            names=[name[:60] for name in frame],
        )
    named = [j for j in usable if TARGET_NAME.fullmatch(frame.columns[j])]
    target = (named or usable)[-1]
    features = tuple(j for j in usable if j != target)
    if not features and not texts and not table.notes:
        raise DataError(
            "too_few_columns",
            "Only {target} can be used, and a model needs a feature too. {reason}",
            target=[frame.columns[target]],
            reason=left_out[0],
        )
    return Source(table, target, features, left_out=left_out, usable=tuple(usable))


def unusable(column: pd.Series, is_id: bool) -> str | None:
    """Why a column would only mislead a model, if it would."""
    distinct, present = column.nunique(), column.count()
    if is_id:
        return "id"
    if distinct < 2:
        return "constant"
    if 2 * present < len(column):
        return "sparse"
    many = distinct > limits.CLASSES or (distinct > 5 and distinct > 0.8 * present)
    return "names" if column.dtype != float and many else None


def is_prose(column: pd.Series) -> bool:
    """Whether a column holds messages rather than categories."""
    if column.dtype == float or not column.count():
        return False
    sample = column.dropna()[:500]
    return bool(
        2 * sample.nunique() > len(sample) and sample.str.len().mean() > 5 and len(sample) > 3
    )


def can_be_classes(column: pd.Series) -> bool:
    """Text, two values of any sort, or a few whole numbers."""
    values = column.unique()
    values = values[~pd.isna(values)]
    whole = column.dtype != float or len(values) == 2 or bool((values % 1 == 0).all())
    return whole and len(values) <= limits.CLASSES


def looks_like_classes(column: pd.Series) -> bool:
    """The likelier task for this target. Numbers count as classes only if they are very few."""
    return column.dtype != float or (can_be_classes(column) and column.nunique() <= 3)


def reading_notes(source: Source) -> list[Finding]:
    """What was assumed or is in doubt. The separator is worth saying even when nothing else is."""
    said = [*source.table.notes, *source.left_out]
    if separator := source.table.options.get("separator"):
        name = {"\t": _("tab"), "whitespace": _("spaces")}.get(separator, separator)
        said.insert(
            0, Finding("separator", "Cells are separated by {separator}.", separator=[name])
        )
    return said
