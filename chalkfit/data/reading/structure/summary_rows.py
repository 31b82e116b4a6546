"""Find rows that hold totals, means or full marks, and so are not cases.

They are found by their arithmetic. A row is a summary if its numbers equal the sums or means of
other rows, and a case would match that closely only by a very small chance. A label such as
"Total" lowers the evidence that is needed, but never decides alone.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from algorithms.arrays import Array, Indices, Mask

from .summary_evidence import Evidence, RowLabels

#: A match that a case would reach less often than this is a summary.
CERTAIN = 1e-4
#: Up to this chance, the user is asked about a total or about full marks.
POSSIBLE = 5e-3
#: This many rows at the top and at the bottom may summarize the rows between them.
TOP, BOTTOM = 3, 7
MOST_COLUMNS, MOST_ROUNDS, MOST_CHECKED = 12, 1_000, 30


class Summaries(NamedTuple):
    """The summary rows of a table, by their indices."""

    #: Each row's kind: "total", "mean", "full_marks" or "statistic".
    certain: dict[int, str]
    #: The rows that only the user can decide about.
    doubtful: list[int]


def find_summaries(numbers: Sequence[Array], texts: Sequence[pa.Array]) -> Summaries:
    """Find the summary rows, from the columns of numbers and those that may hold a label."""
    if not numbers or len(numbers[0]) < 4:
        return Summaries({}, [])
    values = np.array(numbers[-MOST_COLUMNS:]).T
    labels = RowLabels.of(texts, len(values))
    found = search(Evidence(values, labels))
    # "Max" may be a pupil and "Average" a rating. Then they count in the sums like any case.
    kept = labels.without_unconfirmed([*found.certain])
    if kept.has_word.sum() < labels.has_word.sum():
        found = search(Evidence(values, labels := kept))
    certain = found.certain
    if named := {row for row, kind in certain.items() if labels.may_name_a_case(row, kind)}:
        unproven = named - search(Evidence(values, labels, word_factor=1)).certain.keys()
        certain = {row: kind for row, kind in certain.items() if row not in unproven}
    worded = np.flatnonzero(labels.has_word & ~np.isnan(values).all(axis=1)).tolist()
    return Summaries(certain, sorted({*found.doubtful, *worded} - certain.keys()))


def search(evidence: Evidence) -> Summaries:
    """Search for subtotals first, because they would distort the sums over the whole table."""
    found = find_subtotals(evidence, [])
    ends = np.isin(evidence.rows, [0, len(evidence.values) - 1]) & evidence.is_largest
    if ends.any() and not found:  # A grand total would distort the group beside it.
        found = find_subtotals(evidence, evidence.rows[ends].tolist())
    overall, possible = find_grand_totals(evidence, cases_of(evidence, found))
    found = overall | found
    extremes, dominant = other_statistics(evidence, cases_of(evidence, found), found)
    found = extremes | found
    return Summaries(found, possible + dominant + suspicious_rows(evidence, overall, found))


def suspicious_rows(
    evidence: Evidence, overall: dict[int, str], found: dict[int, str]
) -> list[int]:
    """Return the rows under the table's total or mean, and any above the sum of all others."""
    values, m = evidence.values, len(evidence.values)
    last = min((i for i in overall if i >= max(m - BOTTOM, m * 0.75)), default=m)
    rows = [i for i in range(last, m) if i not in found and np.isfinite(values[i]).any()]
    (sums, counts), cells = evidence.sums_of(cases_of(evidence, found)), evidence.cells
    if len(counts) > 1 and counts.min() > 7 and not (values < 0).any():
        rows += evidence.rows[(2 * cells > sums).all(axis=1)].tolist()
    return rows


def cases_of(evidence: Evidence, found: dict[int, str]) -> Mask:
    """Return which rows count in a sum."""
    cases = ~evidence.labels.has_word
    cases[[*found]] = False
    return cases


def find_subtotals(evidence: Evidence, ignored: list[int]) -> dict[int, str]:
    """Find the rows that summarize the group of cases just above or just below them."""
    found: dict[int, str] = {}
    rows, last = evidence.rows, len(evidence.values) - 1
    for _round in range(MOST_ROUNDS):  # Each row that is found shows where the next group begins.
        cases, new = cases_of(evidence, found), dict[int, str]()
        cases[ignored] = False
        beside_summary = ~cases[np.maximum(rows - 1, 0)] | ~cases[np.minimum(rows + 1, last)]
        for begin, end in groups_beside(rows, cases):
            sums, counts = evidence.sums_between(begin, end)
            as_total, as_mean = evidence.p_values(sums, counts)
            as_mean[~(evidence.stands_out | beside_summary)] = 1
            new |= kinds_of(rows, as_total, as_mean)
        if not new.keys() - found.keys():
            break
        found = new | found
    return found


def groups_beside(rows: Indices, cases: Mask) -> list[tuple[Indices, Indices]]:
    """Return where the run of cases above each row begins and ends, and also the run below."""
    places, others = np.flatnonzero(cases), np.r_[-1, np.flatnonzero(~cases), len(cases)]
    above = np.r_[-1, places][places.searchsorted(rows)]
    below = np.r_[places, len(cases)][places.searchsorted(rows, "right")]
    begin = others[np.maximum(others.searchsorted(above) - 1, 0)] + 1
    return [(begin, above + 1), (below, others[others.searchsorted(below)])]


def find_grand_totals(evidence: Evidence, cases: Mask) -> tuple[dict[int, str], list[int]]:
    """Find the rows that summarize all other cases, and the rows that possibly do."""
    rows, places, values = evidence.rows, np.flatnonzero(cases), evidence.values
    whole, count = evidence.sums_of(cases)
    found: dict[int, str] = {}
    possible: list[int] = []
    for top, bottom in product(range(TOP), range(BOTTOM)):
        if 3 * (top + bottom) > len(places):
            continue
        ends = np.r_[places[:top], places[len(places) - bottom :]]
        inside = cases[rows] & ~np.isin(rows, ends)
        tried = ~inside if len(ends) else np.ones(len(rows), bool)
        own = np.where(inside[tried, None], values[rows[tried]], np.nan)
        sums = whole - np.nansum(values[ends], axis=0) - np.nan_to_num(own)
        counts = count - np.isfinite(values[ends]).sum(axis=0) - np.isfinite(own)
        as_total, as_mean = evidence.p_values(sums, counts, tried)
        if len(ends):  # Among so many tries, an ordinary row would match some mean.
            as_mean[~evidence.stands_out[tried]] = 1
        else:
            possible = rows[(as_total < POSSIBLE) & evidence.is_largest].tolist()
        found = kinds_of(rows[tried], as_total, as_mean) | found
    return found, possible


def kinds_of(rows: Indices, as_total: Array, as_mean: Array) -> dict[int, str]:
    """Return "total" or "mean" for each row that certainly is one."""
    means = dict.fromkeys(rows[as_mean < CERTAIN].tolist(), "mean")
    return means | dict.fromkeys(rows[as_total < CERTAIN].tolist(), "total")


def other_statistics(
    evidence: Evidence, cases: Mask, summaries: dict[int, str]
) -> tuple[dict[int, str], list[int]]:
    """Find rows of full marks, maxima, medians and the like, and rows that may be full marks.

    A pupil can have full marks too. So without a label that says otherwise, the user is asked.
    """
    values, labels = evidence.values, evidence.labels
    highest = np.fmax.reduce(values[cases], axis=0, initial=-np.inf)
    on_top = ~(values[evidence.rows] < highest).any(axis=1)
    beside = np.isin(evidence.rows, [i + step for i in summaries for step in (-1, 1)])
    worded = labels.has_word[evidence.rows]
    unlabeled_tops = np.flatnonzero(on_top & ~worded)[:3]
    tried = [*np.flatnonzero(worded), *unlabeled_tops, *np.flatnonzero(beside)]
    found, possible = {}, []
    for c in [c for c in dict.fromkeys(tried) if evidence.rows[c] not in summaries][:MOST_CHECKED]:
        i = int(evidence.rows[c])
        filled = np.isfinite(values[i])
        others = values[cases & (np.arange(len(cases)) != i)][:, filled]
        if not filled.any() or np.isfinite(others).sum(axis=0).min() < 3:
            continue
        above = bool((values[i, filled] > np.nanmax(others, axis=0)).any())
        if on_top[c] and labels.says_full_marks[i]:
            found[i] = "full_marks"
        elif (worded[c] or beside[c]) and any(
            evidence.chance_of_all(c, statistic) < CERTAIN for statistic in statistics(others)
        ):
            found[i] = "statistic"
        elif on_top[c] and above and chance_of_round_numbers(values[i, filled], others) < POSSIBLE:
            if labels.lacks_label[i]:
                found[i] = "full_marks"
            else:
                possible.append(i)
    return found, possible


def statistics(cases: Array) -> list[Array]:
    """Return the quartiles, spreads and counts that people write under a table."""
    spreads = [f(cases, axis=0, ddof=ddof) for f in (np.nanstd, np.nanvar) for ddof in (0, 1)]
    middles = np.nanquantile(cases, [0, 0.25, 0.5, 0.75, 1], axis=0)
    return [*middles, *spreads, np.isfinite(cases).sum(axis=0)]


def chance_of_round_numbers(row: Array, cases: Array) -> float:
    """Return the chance that a case has numbers as round as this row's, such as 10, 20 and 100.

    A sorted column often ends on a round number by design, so it does not count.
    """
    chance = 1.0
    for value, column in zip(row, cases.T, strict=True):
        known = column[np.isfinite(column)]
        is_sorted = (np.diff(known) >= 0).all() or (np.diff(known) <= 0).all()
        step = next((step for step in (100, 50, 10, 5) if value % step == 0), 1)
        if value % 1 or value <= 0:
            return 1
        if not is_sorted:
            chance *= max(1 / step, float(np.mean(known % step == 0)))
    return chance if len(row) > 1 else 1
