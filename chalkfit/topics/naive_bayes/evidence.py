"""The product of naive Bayes for one case, factor by factor."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from algorithms.arrays import Array
from algorithms.findings import Finding
from algorithms.lazy import lazy
from chalkfit.data.dataset import Dataset
from chalkfit.drawing import tex
from chalkfit.drawing.scene import Notice, Remedy, Timeline
from chalkfit.i18n import _
from chalkfit.i18n.formatting import from_log, plain, short

MOST_ROWS = 13
#: The axis of the waterfall chart has room for any α between these two.
USUAL_ALPHAS = (0.1, 10)


class Factor(NamedTuple):
    """One factor of the product: its logarithm for each class, and the fractions that give it."""

    label: str
    logs: Array
    workings: Sequence[str] = ()

    def cell(self, k: int, worked: bool = True) -> str:
        """Return the factor's text for class k, as a textbook writes it."""
        value = from_log(self.logs[k], 3)
        return f"{self.workings[k]} = {value}" if self.workings and worked else value


def prior_factor(counts: Array, alpha: float = 0) -> Factor:
    """Return the factor p(y), from the number of rows in each class."""
    total = round(counts.sum()) + len(counts) * alpha
    workings = [fraction(round(n), alpha, total) for n in counts]
    return Factor(_("prior"), np.log((counts + alpha) / total), workings)


def fraction(count: float, alpha: float, total: float) -> str:
    """Return the text of a smoothed count over a total. The total includes the smoothing."""
    top = f"({count:g}+{plain(alpha)})" if alpha else f"{count:g}"
    return f"{top}/{plain(total, 6)}"


def shortened(factors: list[Factor]) -> list[Factor]:
    """Keep the prior and the strongest factors, and multiply all others into one."""
    if len(factors) <= MOST_ROWS:
        return factors
    strength = [np.inf] + [np.ptp(np.maximum(f.logs, -1e9)) for f in factors[1:]]
    kept = set(np.argsort(-np.array(strength), kind="stable")[: MOST_ROWS - 1])
    rest = [f.logs for i, f in enumerate(factors) if i not in kept]
    label = _("{count} weaker factors").format(count=len(rest))
    return [f for i, f in enumerate(factors) if i in kept] + [Factor(label, np.sum(rest, axis=0))]


@dataclass(frozen=True, eq=False)
class Evidence:
    """For each frame, the factors that have been multiplied so far."""

    data: Dataset
    frames: list[list[Factor]]

    @classmethod
    def one_by_one(cls, data: Dataset, factors: list[Factor]) -> "Evidence":
        """Return evidence in which each frame adds one factor."""
        return cls(data, [factors[: i + 1] for i in range(len(factors))])

    @lazy
    def joints(self) -> Array:
        """The logarithm of the product, indexed [frame, class]."""
        return np.array([np.sum([f.logs for f in factors], axis=0) for factors in self.frames])

    @lazy
    def posteriors(self) -> Array:
        """The posteriors, indexed [frame, class]. They are NaN if every product is 0."""
        with np.errstate(invalid="ignore"):
            return softmax(self.joints, axis=1)

    @lazy
    def leaders(self) -> list[int]:
        """The classes that are shown: the three likeliest at the end, in their own order."""
        return sorted(np.argsort(-self.joints[-1], kind="stable")[:3].tolist())

    @lazy
    def rivals(self) -> list[int]:
        """The two classes whose log-odds are drawn."""
        return sorted(np.argsort(-self.joints[-1], kind="stable")[:2].tolist())

    @property
    def rows(self) -> int:
        """The most factors in any frame."""
        return max(map(len, self.frames))

    def share(self, frame: int, k: int) -> str:
        """Return a posterior as text. It is never rounded to 0 or 1 unless it is exactly that."""
        joint, p = self.joints[frame], self.posteriors[frame, k]
        if np.isnan(p):
            return "0/0"
        if p == 0 < np.isfinite(joint[k]):
            return from_log(joint[k] - np.logaddexp.reduce(joint), 3)
        rest = np.logaddexp.reduce(np.delete(joint, k)) - np.logaddexp.reduce(joint)
        if -np.inf < rest < np.log(1e-6):
            return f"1 − {from_log(rest, 3)}"
        return plain(p, 3 if p < 0.9995 or p == 1 else int(1 - rest / np.log(10)))

    def verdict(self, frame: int) -> str:
        """Return the winning class and its posterior at a frame, as text."""
        posterior = self.posteriors[frame]
        if np.isnan(posterior).any():
            return _("0/0: no decision")
        k = int(posterior.argmax())
        if np.isclose(posterior, posterior[k]).sum() > 1:
            return _("a tie")
        return f"“{short(self.data.classes[k], 16)}”, {self.share(frame, k)}"

    @property
    def winner(self) -> int:
        """The class with the largest product in the last frame."""
        return int(self.joints[-1].argmax())

    def formulas(self) -> list[list[str]]:
        """Return Bayes' rule for the winning class, with each frame's products."""
        rule = r"p(y\mid x)=\dfrac{p(y)\prod_jp(x_j\mid y)}{\sum_{y'}p(y')\prod_jp(x_j\mid y')}"
        more = [r"\cdots"] if len(self.leaders) < len(self.data.classes) else []
        frames = []
        for frame, joint in enumerate(self.joints):
            numerator, *all_shown = (
                tex.slot(from_log(joint[k], 3)) for k in (self.winner, *self.leaders)
            )
            total = "+".join(all_shown + more)
            result = tex.slot(self.share(frame, self.winner))
            frames.append([rf"{rule}=\dfrac{{{numerator}}}{{{total}}}={result}"])
        return frames

    def timeline(self) -> Timeline:
        """Return a timeline with one frame for each factor."""
        labels = [
            _("factor {number} of {total}").format(number=i + 1, total=self.rows)
            for i in range(self.rows)
        ]
        labels[-1] += ": " + self.verdict(-1)
        return Timeline.stages("factors", labels, 1.3)

    def captions(self) -> list[str]:
        """Return the captions that say which classes are shown."""
        captions = [_("The formula is for “{name}”.").format(name=self.data.classes[self.winner])]
        if len(self.data.classes) > 2:
            captions.append(_("The likeliest classes are shown."))
        return captions

    def notices(self) -> list[Notice]:
        """Return a notice if a count of zero made a product zero."""
        zeros = [f.label for f in self.frames[-1] if np.isneginf(f.logs).any()]
        if not zeros:
            return []
        finding = Finding(
            "zero_count",
            "The count for {factors} is zero in some class, and that one zero wipes out all "
            "other evidence for it.",
            factors=zeros,
        )
        priors = self.frames[-1][0].logs
        undecided = np.isnan(self.posteriors[-1]).any()
        if undecided and np.isclose(priors, priors.max()).sum() > 1:
            finding = Finding(
                "zero_over_zero",
                "Zero counts for {factors} make every product 0, so the posterior is 0/0. The "
                "priors are tied, so they cannot decide either.",
                factors=zeros,
            )
        elif undecided:
            finding = Finding(
                "zero_over_zero",
                "Zero counts for {factors} make every product 0, so the posterior is 0/0. Only the "
                "prior is left to decide, for {classes}.",
                factors=zeros,
                classes=[self.data.classes[int(priors.argmax())]],
            )
        return [Notice(finding, [Remedy(_("Smooth the counts"), {"alpha": 1.0})])]
