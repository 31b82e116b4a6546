"""The narration during play, when frames pass too quickly to read a sentence about each.

The timeline is cut into intervals of a few seconds, and each gets one summary.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from chalkfit.i18n import _
from chalkfit.i18n.formatting import plain, sentences

#: The length of an interval, which is enough to read two short sentences.
SECONDS = 3.5


class Quantity(NamedTuple):
    """Something that has a value in each frame."""

    name: str
    values: ArrayLike
    written: Callable[[float], str] = plain

    def change(self, first: int, last: int) -> str:
        """Describe how the value changes from one frame to another, as part of a sentence."""
        values = np.asarray(self.values, float)[first : last + 1]
        if not len(values := values[~np.isnan(values)]):
            return _("{name} has no value").format(name=self.name)
        start, end, low, high = map(self.written, (values[0], values[-1], min(values), max(values)))
        if low == high:
            phrase = _("{name} stays at {start}")
        elif (start, end) == (high, low):
            phrase = _("{name} falls from {start} to {end}")
        elif (start, end) == (low, high):
            phrase = _("{name} rises from {start} to {end}")
        else:
            phrase = _("{name} goes up and down between {low} and {high}")
        return phrase.format(name=self.name, start=start, end=end, low=low, high=high)


class Trends(NamedTuple):
    """One or two quantities along a timeline."""

    #: What each frame is called in a sentence, such as "step 41".
    moments: Sequence[str]
    quantity: Quantity
    other: Quantity | None = None

    def sentence(self, first: int, last: int) -> str:
        """Describe how the quantities change from the frame `first` to the frame `last`."""
        text = _("From {first} to {last}, {change}.").format(
            first=self.moments[first], last=self.moments[last],
            change=self.quantity.change(first, last),
        )  # fmt: skip
        more = self.other and _("Meanwhile {change}.").format(change=self.other.change(first, last))
        return sentences(text, more or "")


def intervals(seconds: Sequence[float]) -> list[tuple[int, int]]:
    """Cut a timeline into intervals of similar length, and return their first and last frames."""
    begins = np.r_[0, np.cumsum(seconds[:-1])]
    count = max(int(begins[-1] / SECONDS), 1)
    times = np.linspace(0, begins[-1], count + 1)
    cuts = np.unique(begins.searchsorted(times).clip(0, len(begins) - 1))
    return [*pairwise(cuts.tolist())]


def in_play(narration: Trends | str, seconds: Sequence[float]) -> list[tuple[int, str]]:
    """Return the first frame and the sentence of each interval. A text serves all the frames."""
    if isinstance(narration, str):
        return [(0, narration)] if narration else []
    return [(first, narration.sentence(first, last)) for first, last in intervals(seconds)]


def step_names(steps: Sequence[int] | np.ndarray) -> list[str]:
    """Return a name such as "step 41" for each of these steps."""
    return [_("step {count}").format(count=f"{step:,}") for step in steps]
