"""The output code that the settings choose, for a problem with many classes."""

from functools import lru_cache

import numpy as np

from algorithms.arrays import Indices
from algorithms.multiclass import code_design, codes
from chalkfit.data import DataError
from chalkfit.i18n import N_
from chalkfit.settings.models import CodeSettings

CODE_NAMES = {
    "auto": N_("Output code, automatic"),
    "ovr": N_("One-vs-rest"),
    "ovo": N_("One-vs-one"),
    "exhaustive": N_("Exhaustive code"),
    "dense": N_("Dense random code"),
    "sparse": N_("Sparse random code"),
    "zhou": N_("Zhou's binary code"),
    "ternary": N_("Zhou's ternary code"),
    "edited": N_("Your own code"),
}

#: The two examples in section 3.5 of Zhou Zhihua's Machine Learning.
TEXTBOOK = {
    "zhou": ("npnpp", "pnnpn", "nppnp", "nnppn"),
    "ternary": ("nnppnpp", "n000pn0", "ppnnnpn", "np0pn0p"),
}


def code_for(settings: CodeSettings, k: int) -> Indices:
    """Return the code for k classes. It may have defects, which the Design view explains."""
    name = settings.code
    if name in TEXTBOOK or name == "edited":
        rows = TEXTBOOK.get(name, settings.matrix)
        lengths = [len(row) for row in rows]
        usual = max(lengths, key=lengths.count, default=0)
        if odd := [i for i, length in enumerate(lengths) if length != usual]:
            raise DataError(
                "code_shape",
                "Row {row} of the code has {found} entries, where most rows have {usual}.",
                row=odd[0] + 1, found=lengths[odd[0]], usual=usual,
            )  # fmt: skip
        if len(rows) != k:
            raise DataError(
                "code_shape",
                "This code has {rows} rows, but it needs one for each of {classes} classes. Choose "
                "another code.",
                rows=len(rows), classes=k,
            )  # fmt: skip
        return np.array([["n0p".index(letter) - 1 for letter in row] for row in rows])
    if name in ("ovr", "ovo"):
        return codes.one_vs_rest(k) if name == "ovr" else codes.one_vs_one(k)
    if name == "exhaustive" or (name == "auto" and k <= 7):
        return codes.exhaustive(k)
    length = None if name == "auto" else settings.length
    return random_code(k, length, name == "sparse", settings.draw)


@lru_cache(maxsize=32)
def random_code(k: int, length: int | None, sparse: bool, seed: int) -> Indices:
    """Search for a good random code. The search is slow and needs no data, so it is cached."""
    return code_design.random_code(k, length, sparse, np.random.default_rng(seed))


def decoding_for(settings: CodeSettings) -> str:
    """Return the chosen decoding. One-vs-rest and one-vs-one each have a fixed one."""
    return {"ovr": "score", "ovo": "hamming"}.get(settings.code, settings.decoding)
