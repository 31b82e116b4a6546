"""Weigh the evidence that a row is a summary: its label, and how unlikely its numbers are."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.special import comb

from algorithms.arrays import Array, Indices, Mask
from algorithms.lazy import lazy
from chalkfit.data.reading.values.numbers import as_numpy, last_digit

TOTAL = (
    r"\b(sub-?)?totals?\b|\b(sum|summe|gesamt|insgesamt|somme|suma)\b"
    r"|[小合总共累]计|总[分和数]|汇总"
)
MEAN = r"\b(mean|averages?|avg|mittelwert|durchschnitt|moyenne|promedio)\b|平均|均[值分]"
FULL_MARKS = (
    r"\b(points( possible)?|(full|max(imum)?|possible)\.? (marks?|points|score)|out of)\b|满分|分值"
)
#: These labels occur in tables of marks, and no arithmetic can confirm them.
NO_CASE = r"^(weight(s|ing)?|pass rate|权重|占比|及格率|优秀率)$"
OTHER = (
    r"\b(max|min|m(ax|in)imum|highest|lowest|median|sd|std|stdev|standard deviation|variance|count"
    rf"|q[13]|overall|all|possible)\b|最[高低大小]|中位数|标准差|方差|全[部体班]|{NO_CASE}"
)
#: These match a label that is little more than the word. The user is asked about such a row even if
#: its numbers do not agree.
PLAIN_TOTAL = re.compile(rf"(?i)((class|group|team|grand) |\w{{0,6}}(?=[小合总]计))?({TOTAL})\W*")
PLAIN_OTHER = re.compile(
    rf"(?i)((class|group|team) |\w{{0,4}}(?=平均))?({MEAN}|{FULL_MARKS})[值分数]?\W*|{NO_CASE}"
)
PLAIN_STATISTIC = re.compile(rf"(?i)({OTHER})[值分]?\W*")
LONGEST_LABEL = 60
#: In a longer table, only the rows that are unusual in some way are looked at.
MOST_ROWS = 3_000
SAMPLE = 2_000


@dataclass(frozen=True, eq=False)
class RowLabels:
    """The labels of the rows, as the columns of text give them."""

    #: The label of each row whose label has a word such as "total".
    words: dict[int, str]
    #: The rows that lack a label where the others have one.
    lacks_label: Mask

    @classmethod
    def of(cls, texts: Sequence[pa.Array], count: int) -> "RowLabels":
        """Find the labels in columns of text. An empty cell means that a row has no label."""
        words: dict[int, str] = {}
        lacks_label = np.zeros(count, bool)
        for cells in texts:
            labels = cells.unique()
            labels = labels.filter(pc.less(pc.utf8_length(labels), LONGEST_LABEL))
            pattern = f"(?i){TOTAL}|{MEAN}|{FULL_MARKS}|{OTHER}"
            if len(found := labels.filter(pc.match_substring_regex(labels, pattern))):
                rows = np.flatnonzero(as_numpy(pc.is_in(cells, found)))
                words = dict(zip(rows.tolist(), cells.take(rows).to_pylist(), strict=True)) | words
            empty = as_numpy(pc.equal(cells, ""))
            lacks_label |= empty & (empty.mean() < 0.35)
        return cls(words, lacks_label)

    @lazy
    def has_word(self) -> Mask:
        """Return which rows have a label with a word such as "total"."""
        return np.isin(np.arange(len(self.lacks_label)), [*self.words])

    @lazy
    def says_full_marks(self) -> Mask:
        """Return which rows have a label that names an upper limit."""
        pattern = re.compile(rf"(?i){FULL_MARKS}|{TOTAL}|maximum|possible")
        named = {label for label in {*self.words.values()} if pattern.search(label)}
        rows = [i for i, label in self.words.items() if label in named]
        return np.isin(np.arange(len(self.lacks_label)), rows)

    def may_name_a_case(self, row: int, kind: str) -> bool:
        """Return whether a row's label has more than the word, as in "Total Recall"."""
        plain = [PLAIN_TOTAL, PLAIN_OTHER, *[PLAIN_STATISTIC] * (kind == "statistic")]
        return row in self.words and not any(one.fullmatch(self.words[row]) for one in plain)

    def without_unconfirmed(self, confirmed: Sequence[int]) -> "RowLabels":
        """Keep only labels whose rows are mostly confirmed, or that can hardly name a case."""
        counts = Counter(self.words.values())
        hits = Counter(self.words.get(i) for i in confirmed)
        kept = {
            label
            for label, count in counts.items()
            if 4 * hits[label] >= 3 * count
            or PLAIN_TOTAL.fullmatch(label)
            or (count < 3 and PLAIN_OTHER.fullmatch(label))
        }
        return replace(self, words={i: word for i, word in self.words.items() if word in kept})


class Evidence:
    """The chances that an ordinary case would match given numbers as well as each row does."""

    def __init__(self, values: Array, labels: RowLabels, word_factor: float = 1e-5) -> None:
        """`word_factor` multiplies the chance of a row whose label has a word such as "total"."""
        self.values, self.labels = values, labels
        sample = np.sort(values[:: 1 + len(values) // SAMPLE], axis=0)
        #: Each column's values in order, and the place of the last digit that its cases have.
        self.known = [column[np.isfinite(column)] for column in sample.T]
        self.digits = np.array([usual_digit(column) for column in self.known])
        self.rows = self.unusual_rows()
        self.cells = values[self.rows]
        digits = last_digit(self.cells)
        self.tolerance = digits / 2
        self.by_chance = np.column_stack([*map(self.chance_in, range(values.shape[1]))])
        self.by_chance[self.continues_a_count()] = 1

        #: The middle row of a column such as 1, 2, 3 is its mean by design.
        self.mean_by_design = self.symmetric_columns() & (digits >= self.digits)

        worded, lacks_label = labels.has_word[self.rows], labels.lacks_label[self.rows]
        has_more_digits = 2 * (digits < self.digits).sum(axis=1) >= np.isfinite(self.cells).sum(1)
        self.stands_out = worded | lacks_label | has_more_digits
        #: A correction for multiple tests: how many rows could have matched a total in this way.
        #: A label such as "Total" makes it far less than 1.
        at_an_end = np.isin(self.rows, [0, len(values) - 1])
        self.tries = np.select(
            [worded, lacks_label, at_an_end],
            [word_factor, 0.02 * lacks_label.sum(), 1],
            len(values),
        )
        #: A mean usually has more digits than its cases, and few rows have.
        self.tries_as_mean = np.where(
            has_more_digits, np.minimum(self.tries, has_more_digits.sum()), self.tries
        )

    def unusual_rows(self) -> Indices:
        """Return the rows to examine: in a long table, only the labeled, largest and outer."""
        m = len(self.values)
        if m <= MOST_ROWS:
            return np.arange(m)
        sizes = sum(
            np.nan_to_num(np.abs(column)) / (np.abs(known).mean() or 1)
            for column, known in zip(self.values.T, self.known, strict=True)
            if len(known)
        )
        largest = np.argpartition(sizes, -MOST_ROWS)[-MOST_ROWS:]
        odd, ends = np.flatnonzero(self.labels.lacks_label)[:MOST_ROWS], np.r_[:10, m - 10 : m]
        return np.unique(np.r_[largest, odd, ends, np.flatnonzero(self.labels.has_word)])

    def chance_in(self, j: int) -> Array:
        """Return the chance that a case has each row's value in column j, to the digits given."""
        known, cells, width = self.known[j], self.cells[:, j], 2 * self.tolerance[:, j]
        if len(known) < 3:
            return np.ones(len(cells))
        below, not_above = known.searchsorted([cells - width / 2, cells + width / 2])
        low, middle, high = np.quantile(known, [0.25, 0.5, 0.75])
        farther = np.maximum(np.minimum(not_above, len(known) - below), 1) / len(known)
        spread = np.maximum(2 * (high - low), np.abs(cells - middle) / farther)
        return np.maximum((not_above - below - 1) / len(known), width / (spread + width))

    def continues_a_count(self) -> Mask:
        """Return which cells lie in a run of even steps. In 1, 2, 3, 4, the 3 is not a sum."""
        m = len(self.values)
        starts = np.clip(self.rows[:, None] - np.arange(4), 0, m - 4)
        steps = np.diff(self.values[starts[..., None] + np.arange(4)], axis=2)
        slack = np.minimum(1.01 * self.digits, 0.1 * np.abs(steps).min(axis=2))
        return (np.ptp(steps, axis=2) <= slack).any(axis=1)

    @lazy
    def is_largest(self) -> Mask:
        """Return which rows no other row exceeds in any column."""
        return ~(self.cells < np.fmax.reduce(self.values, axis=0)).any(axis=1)

    def symmetric_columns(self) -> Mask:
        """Return which columns have values that are symmetric around their middle."""
        ends = [known + known[::-1] for known in self.known]
        return np.array(
            [len(e) and np.ptp(e) <= 2.1 * d for e, d in zip(ends, self.digits, strict=True)], bool
        )

    @lazy
    def running(self) -> tuple[Array, Array]:
        """Return each column's running sum and running count of the values above each row."""
        known = np.isfinite(self.values)
        sums, counts = np.zeros((2, len(known) + 1, known.shape[1]))
        np.cumsum(np.where(known, self.values, 0), axis=0, out=sums[1:])
        np.cumsum(known, axis=0, out=counts[1:])
        return sums, counts

    def sums_between(self, begin: Indices, end: Indices) -> tuple[Array, Array]:
        """Return each column's sum and count over the ranges of rows from `begin` to `end`."""
        sums, counts = self.running
        return sums[end] - sums[begin], counts[end] - counts[begin]

    def sums_of(self, chosen: Mask) -> tuple[Array, Array]:
        """Return each column's sum and count over the chosen rows."""
        (sums, counts), rest = self.running, self.values[~chosen]
        return sums[-1] - np.nansum(rest, axis=0), counts[-1] - np.isfinite(rest).sum(axis=0)

    def p_values(
        self, sums: Array, counts: Array, tried: Mask | slice = slice(None)
    ) -> tuple[Array, Array]:
        """Return the chances that a case would match the sums, and the means, as each row does."""
        worded, tries = self.labels.has_word[self.rows[tried]], self.tries[tried]
        sums = np.where(counts >= np.where(worded, 1, 2)[:, None], sums, np.nan)
        # The cases may be rounded for display, while the total is of their exact values.
        rounded = ((self.digits < 1) & (counts > 4)) | worded[:, None]
        totals = self.matching(tried, sums, rounded * self.digits * np.sqrt(counts) * 0.7)
        means = self.matching(tried, sums / np.maximum(counts, 1), 0)
        # A sum of zeros is no evidence.
        idle = (self.cells[tried] == 0) & np.isfinite(totals)
        totals[idle] = means[idle] = np.nan
        filled = (np.isfinite(self.cells[tried]) & ~idle).sum(axis=1)
        # A row of totals often has the mean where a sum would make no sense.
        either = np.where(np.isnan(totals), means, totals)
        averaged, matched = (np.isfinite(c).sum(axis=1) for c in (means, either))
        as_total, as_mean = np.nanprod(totals, axis=1), np.nanprod(means, axis=1)
        telling = np.where(self.mean_by_design[tried], 1, means)
        as_mean = np.where(worded, as_mean, np.nanprod(telling, axis=1))
        is_total = np.where(
            worded, (2 * matched >= filled) | (as_total < 1e-3), 2 * matched > filled
        )
        is_mean = np.where(worded, (2 * averaged > filled) | (as_mean < 1e-3), averaged == filled)
        # The columns that match could have been any of the filled ones.
        tries = tries * np.where(worded, 1, comb(filled, np.isfinite(totals).sum(axis=1)))
        return (
            np.where(is_total & (as_total < np.minimum(as_mean, 1)), as_total * tries, 1),
            np.where(is_mean & (averaged > 0), as_mean * self.tries_as_mean[tried], 1),
        )

    def chance_of_all(self, c: int, expected: Array) -> float:
        """Return the chance that a case would match `expected` as the c-th examined row does."""
        filled, whole = np.isfinite(self.cells[c]), np.full(self.cells.shape[1], np.nan)
        whole[filled] = expected
        chances = self.matching(slice(c, c + 1), whole, 0)[0, filled]
        return float(np.nan_to_num(chances.prod() * min(self.tries[c], 1), nan=1))

    def matching(self, tried: Mask | slice, expected: Array, slack: Array | float) -> Array:
        """Return the chance of so close a match for each cell, or NaN where it does not match."""
        miss, tolerance = np.abs(self.cells[tried] - expected), self.tolerance[tried]
        chances = np.minimum(self.by_chance[tried] * np.maximum(miss / tolerance, 1), 1)
        return np.where(miss <= tolerance * (1 + 1e-6) + slack, chances, np.nan)


def usual_digit(column: Array) -> float:
    """Return the place value of the last digit that most cases have, such as 0.1."""
    return float(np.quantile(last_digit(column), 0.3, method="higher")) if len(column) else 1
