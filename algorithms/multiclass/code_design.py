"""How good a code is, and how to find a good one."""

import math
from itertools import combinations, product

import numpy as np

from algorithms.arrays import Array, Indices, Mask
from algorithms.findings import Finding, Refusal

#: How many random columns a generated code chooses among.
POOL = 1_500


def leads(code: Indices) -> Array:
    """leads[i, j]: by how much class i surely beats j in Hamming distance, if no answer is wrong.

    For a binary code this is the distance between the rows. Zeros weaken it: a classifier that
    never saw class i may answer anything, so assume that it sides with j.
    """
    return column_leads(code.T).sum(axis=0)


def column_leads(columns: Indices) -> Array:
    """Each column's share of `leads`."""
    own, other = columns[:, :, None], columns[:, None, :]
    return (own * other == -1) + (np.abs(own) - np.abs(other)) / 2


def corrects(code: Indices) -> int:
    """How many wrong answers the code is sure to survive: floor((d - 1) / 2) if it is binary.

    -1 means that a class can tie or lose even when every classifier trained on it is right.
    """
    smallest = leads(code)[~np.eye(len(code), dtype=bool)].min()
    return max(math.ceil(smallest / 2) - 1, -1)


def defects(code: Indices, classes: list[str]) -> list[Finding]:
    """What makes a code unusable: classes that it cannot tell apart, columns with one side."""
    found = [
        Finding(
            "equal_rows",
            "The classes {classes} have the same code word, so no answer can tell them apart.",
            classes=[classes[i], classes[j]],
        )
        for i, j in combinations(range(len(code)), 2)
        if (code[i] == code[j]).all()
    ]
    if (one_sided := np.flatnonzero(~two_sided(code.T))).size:
        found.append(
            Finding(
                "one_sided_column",
                "A classifier needs a class on each side, but there is no +1 or no −1 in "
                "column {columns}.",
                columns=(one_sided + 1).tolist(),
            )
        )
    return found


def require_valid(code: Indices, classes: list[str]) -> None:
    """Refuse a code with a defect."""
    for defect in defects(code, classes):
        raise Refusal(defect.kind, defect.sentence, **defect.fields)


def redundancies(code: Indices) -> list[Finding]:
    """Return findings about columns that train the same classifier, with the same mistakes."""
    twins: dict[tuple[int, ...], list[int]] = {}
    for j, column in enumerate(oriented(code.T).tolist()):
        twins.setdefault(tuple(column), []).append(j)
    found = []
    for group in (group for group in twins.values() if len(group) > 1):
        numbers = [j + 1 for j in group]
        if (code[:, group] == code[:, group[:1]]).all():
            finding = Finding(
                "equal_columns",
                "Columns {columns} are equal: one classifier, counted again with its mistakes.",
                columns=numbers,
            )
        else:
            finding = Finding(
                "complementary_columns",
                "Columns {columns} make the same split with the signs swapped: one classifier, "
                "counted again with its mistakes.",
                columns=numbers,
            )
        found.append(finding)
    return found


def two_sided(columns: Indices) -> Mask:
    """Whether each column has both a positive and a negative class."""
    return (columns == 1).any(axis=1) & (columns == -1).any(axis=1)


def oriented(columns: Indices) -> Indices:
    """Each column with its first nonzero entry made +1: a split, whichever side is called +."""
    first = np.take_along_axis(columns, (columns != 0).argmax(axis=1)[:, None], axis=1)
    return columns * first


def count_splits(k: int, sparse: bool) -> int:
    """How many different columns exist for k classes."""
    return (3**k - 2 ** (k + 1) + 1) // 2 if sparse else 2 ** (k - 1) - 1


def random_code(k: int, n_columns: int | None, sparse: bool, rng: np.random.Generator) -> Indices:
    """A valid code, grown from random columns by taking the one that helps the closest classes."""
    shortest, splits = math.ceil(math.log2(k)), count_splits(k, sparse)
    if n_columns is None:
        n_columns = min(math.ceil((15 if sparse else 10) * math.log2(k)), splits)
    if n_columns < shortest:
        raise Refusal(
            "code_too_short",
            "{columns} columns cannot tell {classes} classes apart: that takes at least {least}.",
            columns=n_columns, classes=k, least=shortest,
        )  # fmt: skip
    if n_columns > splits:
        raise Refusal(
            "code_too_long",
            "{classes} classes can be split in only {splits:,} different ways, "
            "so {columns:,} columns would repeat some.",
            columns=n_columns, classes=k, splits=splits,
        )  # fmt: skip
    pool = candidates(k, max(POOL, 2 * n_columns), sparse, rng)
    code = grown(np.empty((0, k), dtype=int), pool, n_columns)
    if (
        corrects(code) < 0
    ):  # random columns were not enough, so begin by numbering the classes in binary
        numbering = rng.permutation(k) >> np.arange(shortest)[:, None] & 1
        code = grown(oriented(2 * numbering - 1), pool, n_columns)
    return code


def candidates(k: int, size: int, sparse: bool, rng: np.random.Generator) -> Indices:
    """Different two-sided columns in random order: all that exist, or a sample of them."""
    entries = (-1, 0, 0, 1) if sparse else (-1, 1)
    if count_splits(k, sparse) <= 4 * size:
        columns = np.array(list(product(sorted(set(entries)), repeat=k)))
    else:
        columns = rng.choice(entries, size=(2 * size, k))
    return rng.permutation(np.unique(oriented(columns[two_sided(columns)]), axis=0))


def grown(chosen: Indices, pool: Indices, n_columns: int) -> Indices:
    """Add columns one at a time. Summing exp(-lead) gives most weight to the closest classes."""
    k = pool.shape[1]
    pairs = ~np.eye(k, dtype=bool)
    factors = np.exp(-2 * column_leads(pool)[:, pairs])
    taken = (pool[:, None] == chosen).all(axis=2).any(axis=1)
    while len(chosen) < n_columns:
        lead = leads(chosen.T)[pairs]
        best = np.where(taken, np.inf, factors @ np.exp(2 * (lead.min() - lead))).argmin()
        taken[best] = True
        chosen = np.vstack([chosen, pool[best]])
    return chosen.T
